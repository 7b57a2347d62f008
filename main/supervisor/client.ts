/** What every entry point does: submit a request, and wait for its answer. */
import { basename, join } from 'node:path';
import { remove, temporaryBeside, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { offerPassword, withdrawPassword } from '../exchange/passwords.ts';
import { readProgress } from '../exchange/progress.ts';
import { readResult } from '../exchange/results.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { lowerSign } from '../exchange/signs.ts';
import { checkSubmission, isUnfinished, type Submission, submit } from '../exchange/submit.ts';
import { SightbridgeError, toFailure } from '../protocol/errors.ts';
import { formatPending, formatResult, type Pending } from '../protocol/result-text.ts';
import type { Progress, Result } from '../protocol/result.ts';
import type { Connection } from './connection.ts';
import { HealthWatch, isStopped } from './health.ts';
import { tendBridge } from './lifecycle.ts';
import { waitWhileAlive } from './waiting.ts';

const CHECKS_BETWEEN_DISK_PROBES = 15;
/** How long a cancelled request is given to end. */
export const CANCEL_WAIT_MS = 30_000;

export type Outcome = { result: Result } | { pending: Pending };

export interface WaitOptions {
  /** The `timeoutSeconds` setting by default. */
  timeoutMs?: number;
  /** Ends the waiting, not the work. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Offered again to a bridge that takes over, since no bridge stores it. */
  password?: string;
}

function explained(error: unknown, addition: string = ''): SightbridgeError {
  const { code, message, fix } = toFailure(error);
  return new SightbridgeError(code, message, `${fix} ${addition}`.trim());
}

/** Starts a bridge where there is none, puts the request in the inbox, and gives its ID. */
export async function send(connection: Connection, submission: Submission): Promise<string> {
  const { home } = connection;
  checkSubmission(submission);
  try {
    home.prepare();
    // Nobody asked for a read-ahead, so it is not the request that lifts `stop`.
    if (submission.priority !== 'ahead') lowerSign(home, 'stopped');
    if (!isStopped(home)) await tendBridge(connection, new HealthWatch(home).look());
    return await submit(home, submission);
  } catch (error) {
    throw explained(error);
  }
}

/** A bridge that cannot write cannot say so either, so the waiter finds out for itself. */
function probeDisk(home: Home): void {
  const probe = temporaryBeside(join(home.results, 'probe'));
  writeAtomically(probe, 'probe');
  remove(probe);
}

function resultOrLoss(home: Home, id: string): Result | undefined {
  const wasUnfinished = isUnfinished(home, id);
  const result = readResult(home, id);
  if (result || wasUnfinished) return result;
  throw new SightbridgeError(
    'request_lost',
    `The request ${id} was deleted from ${home.root} before it was answered.`,
    'Send it again.',
  );
}

export async function wait(connection: Connection, id: string, options: WaitOptions = {}): Promise<Outcome> {
  const { home } = connection;
  const { signal, onProgress, password } = options;
  let checks = 0;
  let reported = '';
  let offeredTo: number | undefined;
  try {
    const result = await waitWhileAlive(connection, {
      folder: home.results,
      fileName: basename(home.resultFile(id, 'json')),
      timeoutMs: options.timeoutMs ?? loadSettings(home).settings.timeoutSeconds * 1000,
      signal,
      check({ generation }) {
        const finished = resultOrLoss(home, id);
        if (finished) return finished;
        if (password && generation !== (offeredTo ?? generation)) offerPassword(home, id, password);
        offeredTo = generation;
        if (++checks % CHECKS_BETWEEN_DISK_PROBES === 0) probeDisk(home);
        const progress = onProgress && readProgress(home, id);
        const stage = progress ? `${progress.pagesDone} ${progress.pagesTotal} ${progress.waitingFor}` : reported;
        if (progress && stage !== reported) onProgress(progress);
        reported = stage;
        return undefined;
      },
    });
    if (result && password) withdrawPassword(home, id);
    if (result) return { result };
    return {
      pending: { id, path: home.resultFile(id, 'md'), progress: readProgress(home, id), stopped: isStopped(home) },
    };
  } catch (error) {
    throw explained(
      error,
      isUnfinished(home, id) ? `The request is kept: collect it with \`sightbridge result ${id}\`.` : '',
    );
  }
}

export async function submitAndWait(
  connection: Connection,
  submission: Submission,
  options: Omit<WaitOptions, 'password'> & { onSubmitted?(id: string): void } = {},
): Promise<Outcome> {
  const startedAt = performance.now();
  const id = await send(connection, submission);
  options.onSubmitted?.(id);
  const timeoutMs = options.timeoutMs === undefined ? undefined : options.timeoutMs - (performance.now() - startedAt);
  return wait(connection, id, { ...options, timeoutMs, password: submission.password });
}

export function formatOutcome(outcome: Outcome, limit?: number): string {
  return 'result' in outcome ? formatResult(outcome.result, limit) : formatPending(outcome.pending, limit);
}
