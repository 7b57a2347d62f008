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

export function JobProgress({ job }: { job: JobStatus }): VNode {
  const { words } = useShell();
  const { pagesDone = 0, pagesTotal = 1, waitingFor } = job.progress ?? {};
  return (
    <span class="job-progress">
      {pagesTotal > 1 && !waitingFor ? (
        <progress key="pages" aria-label={job.name} value={pagesDone} max={pagesTotal} />
      ) : (
        <progress key="unknown" aria-label={job.name} />
      )}
      <span class="quiet">
        {stageOf(job, words)} {waitingFor && <Elapsed since={job.startedAt} />}
      </span>
    </span>
  );
}
