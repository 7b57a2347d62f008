/** The main thread's side of the heartbeat. A thread of its own beats, since a heavy page blocks this one. */
import { Worker } from 'node:worker_threads';
import type { Home } from '../exchange/home.ts';
import type { Lease } from '../exchange/lease.ts';

export const PULSE_TICK_MS = 1000;

/** Slots of the memory that the two threads share. */
export const VITALS = { loopRounds: 0, steps: 1, stallSeconds: 2, running: 3 } as const;

export interface PulseData {
  root: string;
  lease: Lease;
  vitals: Int32Array;
}

export class Pulse {
  readonly #vitals = new Int32Array(new SharedArrayBuffer(Object.keys(VITALS).length * Int32Array.BYTES_PER_ELEMENT));

  constructor(home: Home, lease: Lease) {
    const workerData: PulseData = { root: home.root, lease, vitals: this.#vitals };
    void new Worker(new URL('./pulse.js', import.meta.url), { workerData });
  }

  /** The event loop is turning. */
  loopTurned(stallSeconds: number): void {
    Atomics.add(this.#vitals, VITALS.loopRounds, 1);
    Atomics.store(this.#vitals, VITALS.stallSeconds, stallSeconds);
  }

  /** The main thread now runs the code of the request with this tag. */
  running(tag: number): void {
    Atomics.store(this.#vitals, VITALS.running, tag);
  }

  /** No step is stuck: one has just started, advanced or ended, or there is none. */
  stepped(): void {
    Atomics.add(this.#vitals, VITALS.steps, 1);
  }
}
