import type { VNode } from 'preact';
import type { JobStatus } from '../../main/protocol/ipc-state.ts';
import { pagesAskedFor, type Result } from '../../main/protocol/result.ts';
import { call } from '../api.ts';
import { JobProgress } from '../controls/job-progress.tsx';
import { Problem, ProblemCard } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { useStored } from '../use-stored.ts';
import { Panes } from './panes.tsx';
import { PASSWORD_CODES, PasswordForm } from './password-form.tsx';
import type { ReadAgain } from './read-again.ts';
import { ResultHeader } from './result-header.tsx';

/** Faults of the file or the request, which a second try would meet again. */
const LASTING_FAULT = /^(?:unsupported|corrupt|truncated|empty|too_many|bad)_|_(?:too_large|out_of_range)$/;

function Running({ job }: { job: JobStatus }): VNode {
  const { words, report } = useShell();
  return (
    <div class="centred">
      <section class="card">
        <h1>{job.name}</h1>
        <JobProgress job={job} />
        <button class="button" disabled={job.cancelled} onClick={() => report(call('cancelJob', job.id))}>
          {words.common.cancel}
        </button>
        <p class="hint">{words.job.cancelHint}</p>
      </section>
    </div>
  );
}

function Finished({ result }: { result: Result }): VNode {
  const { words, follow } = useShell();
  const { id, depth, focus, region, error, notices } = result;
  const readAgain: ReadAgain = (changes) =>
    follow(call('readAgain', { id, depth, focus, region, pages: pagesAskedFor(result), ...changes }));
  const retry = error && result.source && !LASTING_FAULT.test(error.code) && (
    <button class="button" onClick={() => readAgain()}>
      {words.result.tryAgain}
    </button>
  );

  if (error && result.status === 'failed' && !result.text) {
    return (
      <article class="result">
        <ResultHeader result={result} />
        {PASSWORD_CODES.includes(error.code) && result.source ? (
          <PasswordForm wasWrong={error.code === 'wrong_password'} onSubmit={(password) => readAgain({ password })} />
        ) : (
          <ProblemCard failure={error}>{retry}</ProblemCard>
        )}
      </article>
    );
  }
  return (
    <article class="result">
      <ResultHeader result={result} />
      {(error || notices.length > 0) && (
        <section class="notices" aria-label={words.result.notices} tabIndex={0}>
          {error && (
            <Problem failure={error} tone={result.status === 'failed' ? 'fault' : 'caution'}>
              {retry}
            </Problem>
          )}
          {notices.map((notice, index) => (
            <Problem key={index} failure={notice} tone="caution" />
          ))}
        </section>
      )}
      <Panes result={result} readAgain={readAgain} />
    </article>
  );
}

function Stored({ id }: { id: string }): VNode | null {
  const { words } = useShell();
  const stored = useStored(() => call('getResult', id), [id]);
  if (!stored) return null;
  return stored.value ? (
    <Finished result={stored.value} />
  ) : (
    <div class="centred">
      <h1 class="nothing">{words.result.gone}</h1>
    </div>
  );
}

/** A request, from its progress to its answer. */
export function ResultView({ id }: { id: string }): VNode {
  const job = useShell().state.jobs.find((running) => running.id === id);
  return job ? <Running job={job} /> : <Stored id={id} />;
}
