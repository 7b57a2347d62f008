import { basename } from 'node:path';
import { listFolder, watchFolder } from '../exchange/files.ts';
import { readProgress } from '../exchange/progress.ts';
import { cancelRequest, isUnfinished, type Submission } from '../exchange/submit.ts';
import { type Failure, SightbridgeError, toFailure } from '../protocol/errors.ts';
import type { JobStatus } from '../protocol/ipc-state.ts';
import { type Result, wasCancelled } from '../protocol/result.ts';
import { send, wait } from '../supervisor/client.ts';
import type { Connection } from '../supervisor/connection.ts';

/** A job shows its progress and can be cancelled, so it is waited for however long it takes. */
const PATIENCE_MS = 7 * 24 * 60 * 60 * 1000;

export interface StartedJob {
  id: string;
  finished: Promise<Result>;
}

function nameOf({ name, source, engine }: Submission): string {
  return name ?? (source && ('path' in source ? basename(source.path) : source.name)) ?? engine ?? '';
}

/** Keeps what succeeded apart from what failed, so that one bad file does not spoil the rest. */
export async function settle<Value>(attempts: Promise<Value>[]): Promise<{ values: Value[]; failures: Failure[] }> {
  const outcomes = await Promise.allSettled(attempts);
  return {
    values: outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])),
    failures: outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [toFailure(outcome.reason)] : [])),
  };
}

/** The requests that are under way. */
export class Jobs {
  readonly #running = new Map<string, JobStatus>();
  readonly #finishedAfterCancel = new WeakSet<Result>();
  readonly #connection: Connection;
  readonly #onChange: () => void;

  constructor(connection: Connection, onChange: () => void) {
    this.#connection = connection;
    this.#onChange = onChange;
  }

  list(): JobStatus[] {
    return [...this.#running.values()];
  }

  async start(submission: Submission): Promise<StartedJob> {
    const id = await send(this.#connection, submission);
    return { id, finished: this.#follow(id, nameOf(submission), submission.password) };
  }

  /** Takes in the readings of agents, the command and an earlier run of the app as well. Gives the function that stops it. */
  watchOthers(): () => void {
    const { home } = this.#connection;
    const adopt = (): void => {
      for (const id of listFolder(home.progress).map((file) => basename(file, '.json'))) {
        const progress = !this.#running.has(id) && isUnfinished(home, id) && readProgress(home, id);
        // Whoever asked is told of a failure.
        if (progress) this.#follow(id, progress.name).catch(() => {});
      }
    };
    adopt();
    return watchFolder(home.progress, adopt);
  }

  async run(submission: Submission): Promise<Result> {
    return (await this.start(submission)).finished;
  }

  cancel(id: string): void {
    if (!this.#running.has(id)) return;
    cancelRequest(this.#connection.home, id);
    this.#update(id, { cancelled: true });
  }

  /** True also where the cancel came too late to stop the work. */
  wasCancelled(result: Result): boolean {
    return wasCancelled(result) || this.#finishedAfterCancel.has(result);
  }

  #update(id: string, change: Partial<JobStatus>): void {
    const job = this.#running.get(id);
    if (!job) return;
    this.#running.set(id, { ...job, ...change });
    this.#onChange();
  }

  async #follow(id: string, name: string, password?: string): Promise<Result> {
    this.#running.set(id, { id, name, cancelled: false, startedAt: Date.now() });
    this.#onChange();
    try {
      const outcome = await wait(this.#connection, id, {
        timeoutMs: PATIENCE_MS,
        password,
        onProgress: ({ pagesDone, pagesTotal, secondsLeft, waitingFor }) => {
          this.#update(id, { progress: { pagesDone, pagesTotal, secondsLeft, waitingFor } });
        },
      });
      if ('result' in outcome) {
        if (this.#running.get(id)?.cancelled) this.#finishedAfterCancel.add(outcome.result);
        return outcome.result;
      }
      const fix = 'It will appear in the history once the bridge has finished it.';
      throw new SightbridgeError('unfinished', 'The reading is not finished.', fix);
    } finally {
      this.#running.delete(id);
      this.#onChange();
    }
  }
}
