/** One tool call's dealings with the bridge: progress, cancellation, and an answer before the client gives up. */
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult, ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import { latestResult, readResult } from '../../exchange/results.ts';
import { hasResult } from '../../exchange/stored-result.ts';
import { loadSettings } from '../../exchange/settings-file.ts';
import { cancelRequest, isUnfinished, type Submission, unknownId } from '../../exchange/submit.ts';
import { SightbridgeError } from '../../protocol/errors.ts';
import type { Progress, Result } from '../../protocol/result.ts';
import type { Settings } from '../../protocol/settings.ts';
import { formatOutcome, type Outcome, send, wait } from '../../supervisor/client.ts';
import { type Compared, prepareComparison } from '../../supervisor/comparison.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { agentDepth, PAGE_RULES } from '../policy.ts';

/** Many clients drop a call after 60 seconds. By then the agent should hold an ID to come back with. */
const LONGEST_WAIT_SECONDS = 50;

export type CallExtra = RequestHandlerExtra<ServerRequest, ServerNotification>;

export function textReply(text: string, isError: boolean = false): CallToolResult {
  return { content: [{ type: 'text', text }], isError };
}

function hasFailed(outcome: Outcome): boolean {
  return 'result' in outcome && outcome.result.status === 'failed';
}

export class Call {
  readonly settings: Settings;
  readonly #deadline: number;
  #pagesReported = -1;
  readonly #connection: Connection;
  readonly #extra: CallExtra;

  constructor(connection: Connection, extra: CallExtra) {
    this.#connection = connection;
    this.#extra = extra;
    this.settings = loadSettings(connection.home).settings;
    this.#deadline = performance.now() + Math.min(this.settings.timeoutSeconds, LONGEST_WAIT_SECONDS) * 1000;
  }

  async read(submission: Submission): Promise<Outcome> {
    this.#extra.signal.throwIfAborted();
    const depth = submission.depth ? {} : agentDepth(this.settings);
    const id = await send(this.#connection, { ...submission, ...PAGE_RULES, ...depth });
    const outcome = await this.#waitFor(id, submission.password);
    if (this.#extra.signal.aborted) cancelRequest(this.#connection.home, id);
    return outcome;
  }

  async compare(before: Compared, after: Compared): Promise<Outcome> {
    return this.read(await prepareComparison(this.#connection, before, after));
  }

  /** An earlier request's outcome. Cancelling this call ends only the waiting, as the work is not its own. */
  async fetch(id: string): Promise<Outcome> {
    const { home } = this.#connection;
    const wasUnfinished = isUnfinished(home, id);
    const result = readResult(home, id);
    if (result) return { result };
    if (!wasUnfinished) throw unknownId(id);
    return this.#waitFor(id);
  }

  latestId(): string {
    const latest = latestResult(this.#connection.home);
    if (!latest)
      throw new SightbridgeError(
        'no_results',
        'Nothing has been read yet.',
        'Read a file or the clipboard with `look`.',
      );
    return latest.id;
  }

  /** The result that a text names, if it is an ID and not a path. */
  earlier(pathOrId: string): Result | undefined {
    const { home } = this.#connection;
    return !/[/\\]/.test(pathOrId) && hasResult(home, pathOrId) ? readResult(home, pathOrId) : undefined;
  }

  reply(outcomes: Outcome[], limit: number = this.settings.handOverCharacters): CallToolResult {
    return textReply(outcomes.map((outcome) => formatOutcome(outcome, limit)).join('\n\n'), outcomes.every(hasFailed));
  }

  #waitFor(id: string, password?: string): Promise<Outcome> {
    const timeoutMs = this.#deadline - performance.now();
    return wait(this.#connection, id, {
      timeoutMs,
      password,
      signal: this.#extra.signal,
      onProgress: (progress) => this.#report(progress),
    });
  }

  #report({ pagesDone, pagesTotal, waitingFor }: Progress): void {
    const progressToken = this.#extra._meta?.progressToken;
    // The protocol wants each figure to be higher than the last.
    if (progressToken === undefined || pagesDone <= this.#pagesReported) return;
    this.#pagesReported = pagesDone;
    const message = waitingFor ? `Waiting for ${waitingFor}` : `${pagesDone} of ${pagesTotal} pages read`;
    const params = { progressToken, progress: pagesDone, total: pagesTotal, message };
    // A client that has gone has no use for progress.
    this.#extra.sendNotification({ method: 'notifications/progress', params }).catch(() => {});
  }
}
