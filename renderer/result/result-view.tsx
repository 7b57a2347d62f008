import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Box } from '../../main/page/box.ts';
import { needsPassword } from '../../main/protocol/errors.ts';
import type { JobStatus } from '../../main/protocol/ipc-state.ts';
import type { Overview, ResultView as View } from '../../main/protocol/result-view.ts';
import { wasCancelled } from '../../main/protocol/result.ts';
import { call } from '../api.ts';
import { JobProgress } from '../controls/job-progress.tsx';
import { ProblemCard } from '../controls/problem.tsx';
import { firstRegionOn } from '../regions.ts';
import { useShell } from '../shell.ts';
import { useStored } from '../use-stored.ts';
import { Notices } from './notices.tsx';
import { Panes } from './panes.tsx';
import { PasswordDialog, PasswordForm } from './password-form.tsx';
import { QuestionBox } from './question-box.tsx';
import type { ReadAgain } from './read-again.ts';
import { ResultHeader } from './result-header.tsx';
import { type Paging, usePaging } from './use-paging.ts';
import { type KnownPassword, useUnlocking } from './use-unlocking.ts';

/** Faults of the file, which a second try would meet again. */
const LASTING_FAULT = /^(?:unsupported|corrupt|truncated|empty|too_many|bad)_|_too_large$/;
/** Faults of the pages or the region that were asked for. */
const WRONG_PART = /^bad_(?:pages|request)$|_out_of_range$/;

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

function Retry({ result, readAgain }: { result: Overview; readAgain: ReadAgain }): VNode | null {
  const { words } = useShell();
  const { error, source, pageRange, region } = result;
  if (!error || !source) return null;
  const isOfPart = WRONG_PART.test(error.code) && Boolean(pageRange ?? region);
  if (!isOfPart && LASTING_FAULT.test(error.code)) return null;
  return (
    <button class="button" onClick={() => readAgain(isOfPart ? { pages: undefined, region: undefined } : {})}>
      {isOfPart ? words.reading.readWhole : words.result.tryAgain}
    </button>
  );
}

interface Props {
  id: string;
  /** What the history was searched for. */
  search?: string;
  password: KnownPassword;
}

function Finished({ view, paging, search, password }: Props & { view: View; paging: Paging }): VNode {
  const { follow } = useShell();
  const { overview: result, page } = view;
  const { id, depth, focus, region, pageRange, error } = result;
  const [picked, setPicked] = useState<Box>();
  const unlocking = useUnlocking(result.key, password);
  const readAgain: ReadAgain = ({ password: typed, ...changes } = {}) =>
    unlocking.run(async (known) => {
      const asked = { id, depth, focus, region, pages: pageRange, ...changes, password: known };
      follow(Promise.resolve(await call('readAgain', asked)));
    }, typed);
  const retry = <Retry result={result} readAgain={readAgain} />;
  const pickWords = (): void => setPicked(firstRegionOn({ width: page?.width ?? 0, height: page?.height ?? 0 }));
  const header = <ResultHeader view={view} unlocking={unlocking} onPickWords={pickWords} />;

  if (error && result.status === 'failed' && !result.hasText) {
    const wasWrong = unlocking.question?.wasWrong ?? error.code === 'wrong_password';
    return (
      <article class="result">
        {header}
        {(needsPassword(error) || unlocking.question) && result.source ? (
          <PasswordForm
            wasWrong={wasWrong}
            onSubmit={unlocking.question?.answer ?? ((typed) => readAgain({ password: typed }))}
          />
        ) : (
          <ProblemCard failure={error} isFault={!wasCancelled(result)}>
            {retry}
          </ProblemCard>
        )}
      </article>
    );
  }
  return (
    <article class="result">
      {header}
      <Notices result={result}>{retry}</Notices>
      <Panes view={view} paging={paging} search={search} region={picked} onRegion={setPicked} readAgain={readAgain} />
      {result.source && <QuestionBox id={id} unlocking={unlocking} />}
      {unlocking.question && <PasswordDialog unlocking={unlocking} />}
    </article>
  );
}

function Stored(props: Props): VNode | null {
  const { words } = useShell();
  const paging = usePaging();
  const { page, characters } = paging;
  const stored = useStored(() => call('getResult', { id: props.id, page, characters }), [page, characters]);
  if (!stored) return null;
  return stored.value ? (
    <Finished {...props} view={stored.value} paging={paging} />
  ) : (
    <div class="centred">
      <h1 class="nothing">{words.result.gone}</h1>
    </div>
  );
}

/** A request, from its progress to its answer. It stays in place from one reading to the next, with the password. */
export function ResultView({ id, search }: Omit<Props, 'password'>): VNode {
  const job = useShell().state.jobs.find((running) => running.id === id);
  const password: KnownPassword = useRef(undefined);
  return job ? <Running job={job} /> : <Stored key={`${id} ${search}`} id={id} search={search} password={password} />;
}
