import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call } from '../api.ts';
import { IconButton } from '../controls/icon.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { useStored } from '../use-stored.ts';
import type { Unlocking } from './use-unlocking.ts';

function StoredAnswer({ id }: { id: string }): VNode | null {
  const answer = useStored(() => call('getAnswer', id), [id])?.value;
  if (!answer) return null;
  const { text, error, notices } = answer;
  return (
    <>
      {text && <p class="answer-text">{text}</p>}
      {[...(error ? [error] : []), ...notices].map((notice, index) => (
        <Problem key={index} failure={notice} tone="caution" />
      ))}
    </>
  );
}

/** A question about the reading `id`, or the region that it is of. The answer appears in place. */
export function QuestionBox({ id, unlocking }: { id: string; unlocking: Unlocking }): VNode {
  const {
    state,
    words: { vision: words, common },
    report,
  } = useShell();
  const [question, setQuestion] = useState('');
  const [answerId, setAnswerId] = useState<string>();
  const job = state.jobs.find((running) => running.id === answerId);
  return (
    <section class="question">
      <div class="answer" role="region" aria-label={words.answer} aria-live="polite" tabIndex={answerId ? 0 : -1}>
        {job ? <p class="quiet">{words.waiting}</p> : answerId && <StoredAnswer id={answerId} />}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!job && question.trim())
            unlocking.run((password) => call('askQuestion', { id, question, password }).then(setAnswerId));
        }}
      >
        <input
          aria-label={words.question}
          placeholder={words.question}
          maxLength={2000}
          value={question}
          onInput={(event) => setQuestion(event.currentTarget.value)}
        />
        {job ? (
          <button key="cancel" type="button" class="button" onClick={() => report(call('cancelJob', job.id))}>
            {common.cancel}
          </button>
        ) : (
          <button class="button" disabled={!question.trim()}>
            {words.ask}
          </button>
        )}
        {answerId && !job && (
          <IconButton icon="close" label={words.hideAnswer} onClick={() => setAnswerId(undefined)} />
        )}
      </form>
    </section>
  );
}
