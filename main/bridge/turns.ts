/** Heavy work goes one step at a time, so that a screenshot can go between the pages of a long scan. */
import { PRIORITIES, type Priority } from '../protocol/request.ts';

/** A request's steps have small gaps between them. Without this, every gap would let a whole page of another's in. */
const HOLD_MS = 150;
/** A request's first step lets new requests in at its pauses once it has run this long. Its later steps always do. */
const LONG_STEP_MS = 1000;
/** A step that has made way goes on after the new requests, and before all others. */
const INTERRUPTED: Contender = { priority: 'high', partsDone: 0.5, arrival: 0 };

export interface Contender {
  priority: Priority;
  /** How many of its pages or pictures are read. */
  partsDone: number;
  arrival: number;
}

/** Requests with nothing read yet come first; long documents then share the time by parts done. */
function rankOf({ priority, partsDone, arrival }: Contender): number[] {
  return [Math.sign(partsDone), PRIORITIES.indexOf(priority), partsDone, arrival];
}

function goesBefore(a: Contender, b: Contender): boolean {
  const other = rankOf(b);
  return (
    (rankOf(a)
      .map((value, index) => value - other[index])
      .find((difference) => difference !== 0) ?? 0) < 0
  );
}

interface Waiter {
  contender: Contender;
  admit(): void;
}

export class Turns {
  readonly #onChange: () => void;
  readonly #waiting = new Set<Waiter>();
  #isBusy = false;
  /** From when the step under way makes way. */
  #yieldsFrom = 0;
  /** The step that has paused for new requests. One at most, since it keeps its pixels in memory meanwhile. */
  #hasInterruptedStep = false;
  #held?: { contender: Contender; timer: NodeJS.Timeout };

  /** `onChange` hears of each step that starts, advances or ends. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isBusy(): boolean {
    return this.#isBusy;
  }

  async take<Value>(contender: Contender, work: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
    await this.#queueUp(contender, signal);
    this.#yieldsFrom = contender.partsDone > 0 ? 0 : performance.now() + LONG_STEP_MS;
    try {
      return await work();
    } finally {
      this.#isBusy = false;
      this.#held = { contender, timer: setTimeout(() => this.leave(contender), HOLD_MS) };
      this.#onChange();
      this.#admitSoon();
    }
  }

  /** For the step under way. Gives whether it should make way. */
  noteAdvance(): boolean {
    this.#onChange();
    if (this.#hasInterruptedStep || performance.now() < this.#yieldsFrom) return false;
    return [...this.#waiting].some(({ contender }) => contender.partsDone === 0 && contender.priority !== 'ahead');
  }

  /** Lets the new requests have their turns, and returns when the step under way may go on. */
  async makeWay(): Promise<void> {
    const yieldsFrom = this.#yieldsFrom;
    this.#hasInterruptedStep = true;
    this.#isBusy = false;
    await this.#queueUp(INTERRUPTED);
    this.#hasInterruptedStep = false;
    this.#yieldsFrom = yieldsFrom;
  }

  /** The contender wants no further turn for now. */
  leave(contender: Contender): void {
    if (this.#held?.contender !== contender) return;
    this.#dropHold();
    this.#admitSoon();
  }

  #queueUp(contender: Contender, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const withdraw = (): void => {
        this.#waiting.delete(waiter);
        reject(signal?.reason);
      };
      const waiter: Waiter = {
        contender,
        admit: () => {
          signal?.removeEventListener('abort', withdraw);
          resolve();
        },
      };
      signal?.addEventListener('abort', withdraw, { once: true });
      this.#waiting.add(waiter);
      this.#admitSoon();
    });
  }

  #dropHold(): void {
    clearTimeout(this.#held?.timer);
    this.#held = undefined;
  }

  /** After the event loop has had a round, so that new requests and cancels are seen between steps. */
  #admitSoon(): void {
    setImmediate(() => {
      if (this.#isBusy || this.#waiting.size === 0) return;
      const next = [...this.#waiting].reduce((best, waiter) =>
        goesBefore(waiter.contender, best.contender) ? waiter : best,
      );
      if (this.#held && goesBefore(this.#held.contender, next.contender)) return;
      this.#dropHold();
      this.#waiting.delete(next);
      this.#isBusy = true;
      this.#onChange();
      next.admit();
    });
  }
}
