/** Takes requests from the inbox and from dead bridges, runs them, and publishes exactly one result for each. */
import { setTimeout as sleep } from 'node:timers/promises';
import { claim, closeClaim, listClaims } from '../exchange/claims.ts';
import { listFolder } from '../exchange/files.ts';
import { withdrawPassword } from '../exchange/passwords.ts';
import { publishResult } from '../exchange/results.ts';
import { hasResult } from '../exchange/stored-result.ts';
import { holdsRequest } from '../exchange/typed-files.ts';
import type { OnBehalfOf } from './attribution.ts';
import { clearBlame, clearBlameOfWaiting } from './crash-record.ts';
import { Intake } from './intake.ts';
import { Job, type JobServices } from './job.ts';
import { log, logFault } from './log.ts';
import { refuse } from './refusal.ts';

const PUBLISH_RETRY_MS = 2000;

export interface QueueHooks {
  /** Ends the process if another has become the bridge. */
  checkLease(): void;
  onAnswered(): void;
  onBehalfOf: OnBehalfOf;
}

export class Queue {
  readonly #services: JobServices;
  readonly #hooks: QueueHooks;
  readonly #intake: Intake;
  readonly #jobs = new Map<string, Job>();
  #arrivals = 0;

  constructor(services: JobServices, hooks: QueueHooks) {
    this.#services = services;
    this.#hooks = hooks;
    this.#intake = new Intake(services.home);
    clearBlameOfWaiting(services.home);
  }

  get isEmpty(): boolean {
    return this.#jobs.size === 0;
  }

  /** Gives the time after which a request that is still being written should be looked at again. */
  takeRequests(): number | undefined {
    const { home } = this.#services;
    const { ready, nextInMs } = this.#intake.look();
    for (const id of listClaims(home)) if (!this.#jobs.has(id)) this.#start(id);
    for (const arrival of ready) {
      try {
        if (holdsRequest(arrival.path)) this.#start(claim(home, arrival));
        else refuse(home, arrival);
      } catch (error) {
        logFault(home, 'cannot claim', error);
      }
    }
    for (const id of listFolder(home.cancel)) this.#jobs.get(id)?.cancel();
    return nextInMs;
  }

  clearAllBlame(): void {
    for (const id of this.#jobs.keys()) clearBlame(this.#services.home, id);
  }

  #start(id: string): void {
    void this.#hooks.onBehalfOf(id, () => this.#run(id));
  }

  async #run(id: string): Promise<void> {
    const { home } = this.#services;
    const job = new Job(this.#services, id, this.#arrivals++);
    this.#jobs.set(id, job);
    const startedAt = performance.now();
    const result = hasResult(home, id) ? undefined : await job.run();
    await this.#persist(() => {
      // First, since whoever sees the result may at once write a password for another try under the same ID.
      if (!hasResult(home, id)) withdrawPassword(home, id);
      if (result) publishResult(home, result);
      closeClaim(home, id);
    });
    this.#jobs.delete(id);
    if (!result) return;
    log(home, 'answered', {
      id,
      status: result.status,
      error: result.error?.code,
      ms: Math.round(performance.now() - startedAt),
    });
    this.#hooks.onAnswered();
  }

  /** On a full or read-only disk the answer waits in memory until it can be written. */
  async #persist(write: () => void): Promise<void> {
    for (let tries = 0; ; tries++) {
      this.#hooks.checkLease();
      try {
        this.#services.home.prepare();
        return write();
      } catch (error) {
        if (tries === 0) logFault(this.#services.home, 'cannot publish', error);
        await sleep(PUBLISH_RETRY_MS);
      }
    }
  }
}
