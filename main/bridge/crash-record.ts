/** Counts how often each step of a request was under way when a bridge died, so that one bad page fails alone. */
import { unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, listFolder, makeFolder, move, readJson, readText, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { SightbridgeError } from '../protocol/errors.ts';

const MOST_TRIES_OF_A_STEP = 4;
/** Higher, because a request that only waits for its turn or a model is seldom to blame. */
const MOST_TRIES_BETWEEN_STEPS = 12;
const BETWEEN_STEPS = '';
const CURRENT_STEP = 'step';
const STALLED_STEP = 'stalled';
const FIX = 'The file may be damaged. Export it again, or read the other pages with --pages.';

/** A stall is never chance, so its step gets no second try. */
export function blameStall(home: Home): void {
  for (const folder of listFolder(home.work).map((name) => join(home.work, name))) {
    if (readText(join(folder, CURRENT_STEP))) attempt(() => move(join(folder, CURRENT_STEP), join(folder, STALLED_STEP)));
  }
}

export class CrashRecord {
  readonly #folder: string;
  readonly #crashes: Record<string, number | 'stalled'>;

  /** Takes account of what the last bridge left behind. */
  constructor(home: Home, id: string) {
    this.#folder = home.workFolder(id);
    this.#crashes = readJson(this.#file('crashes.json')) ?? {};
    const stalled = readText(this.#file(STALLED_STEP));
    const interrupted = readText(this.#file(CURRENT_STEP));
    if (stalled !== undefined) this.#crashes[stalled] = 'stalled';
    else if (interrupted !== undefined) this.#crashes[interrupted] = Number(this.#crashes[interrupted] ?? 0) + 1;
    else return;
    attempt(() => writeAtomically(this.#file('crashes.json'), JSON.stringify(this.#crashes)));
    for (const name of [STALLED_STEP, CURRENT_STEP]) attempt(() => unlinkSync(this.#file(name)));
  }

  #file(name: string): string {
    return join(this.#folder, name);
  }

  #note(step: string): void {
    attempt(() => {
      makeFolder(this.#folder);
      writeFileSync(this.#file(CURRENT_STEP), step);
    });
  }

  async during<Value>(step: string, work: () => Promise<Value>): Promise<Value> {
    const crashes = this.#crashes[step] ?? 0;
    const between = Number(this.#crashes[BETWEEN_STEPS] ?? 0);
    if (crashes === 'stalled') throw new SightbridgeError('reader_stalled', 'The reader hung on it.', FIX);
    if (crashes >= MOST_TRIES_OF_A_STEP || between >= MOST_TRIES_BETWEEN_STEPS) {
      throw new SightbridgeError('reader_crashed', `The reader crashed on it ${Math.max(crashes, between)} times.`, FIX);
    }
    this.#note(step);
    try {
      return await work();
    } finally {
      this.#note(BETWEEN_STEPS);
    }
  }

  /** The bridge is leaving on purpose, which is not this request's fault. */
  excuse(): void {
    attempt(() => unlinkSync(this.#file(CURRENT_STEP)));
  }
}
