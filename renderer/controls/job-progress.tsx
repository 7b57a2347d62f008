import type { VNode } from 'preact';
import type { JobStatus } from '../../main/protocol/ipc-state.ts';
import type { Messages } from '../../main/protocol/messages/messages.ts';
import { useShell } from '../shell.ts';
import { Elapsed } from './elapsed.tsx';

function stageOf({ cancelled, progress }: JobStatus, { job: words }: Messages): string {
  if (cancelled) return words.cancelling;
  if (progress?.waitingFor) return words.waitingFor(progress.waitingFor);
  if (!progress || progress.pagesTotal < 2) return words.waiting;
  const pages = words.pages(progress.pagesDone, progress.pagesTotal);
  return progress.secondsLeft ? `${pages} · ${words.left(Math.ceil(progress.secondsLeft))}` : pages;
}

/** The bridge starts requests in their order, and lets a new one in once those before it have a page. */
function isQueued(job: JobStatus, jobs: JobStatus[]): boolean {
  const hasNothingYet = ({ progress, cancelled }: JobStatus): boolean =>
    !cancelled && !progress?.pagesDone && !progress?.waitingFor;
  return hasNothingYet(job) && jobs.find(hasNothingYet)?.id !== job.id;
}

export function JobProgress({ job }: { job: JobStatus }): VNode {
  const { words, state } = useShell();
  const { pagesDone = 0, pagesTotal = 1, waitingFor } = job.progress ?? {};
  return (
    <span class="job-progress">
      {pagesTotal > 1 && !waitingFor ? (
        <progress key="pages" aria-label={job.name} value={pagesDone} max={pagesTotal} />
      ) : (
        <progress key="unknown" aria-label={job.name} />
      )}
      <span class="quiet">
        {isQueued(job, state.jobs) ? words.reading.queued : stageOf(job, words)}{' '}
        {waitingFor && <Elapsed since={job.startedAt} />}
      </span>
    </span>
  );
}
