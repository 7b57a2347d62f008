/** Records which step of which request was at fault when a bridge died, so that one bad page fails alone. */
import { unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listClaims } from '../exchange/claims.ts';
import { attempt, makeFolder, readJson, readText, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { tagOf } from './attribution.ts';

const MOST_TRIES_OF_A_STEP = 4;
/** Higher, because a request that only waits for its turn or a model is seldom to blame. */
const MOST_TRIES_BETWEEN_STEPS = 12;
const BETWEEN_STEPS = '';
const CURRENT_STEP = 'step';
const STALLED_STEP = 'stalled';
const READ_A_PART = 'Read a part of it with --region or --pages';

const stepFile = (home: Home, id: string): string => join(home.workFolder(id), CURRENT_STEP);
const hasStepUnderWay = (home: Home, id: string): boolean => Boolean(attempt(() => readText(stepFile(home, id))));

/** If the bridge ends now, that is not counted as a crash of this request. */
export function clearBlame(home: Home, id: string): void {
  attempt(() => unlinkSync(stepFile(home, id)));
}

/** A step that hung would hang again, so it gets no second try. */
function blameStall(home: Home, isAtFault: (id: string) => boolean): void {
  const ids = listClaims(home);
  const culprit = ids.find(isAtFault);
  if (culprit === undefined) return;
  makeFolder(home.workFolder(culprit));
  writeAtomically(join(home.workFolder(culprit), STALLED_STEP), readText(stepFile(home, culprit)) ?? BETWEEN_STEPS);
  for (const id of ids) clearBlame(home, id);
}

export function blameRunningCode(home: Home, tag: number): void {
  blameStall(home, (id) => tagOf(id) === tag);
}

export function blameStepUnderWay(home: Home): void {
  blameStall(home, (id) => hasStepUnderWay(home, id));
}

/** For a new bridge. Where the last one died in a request's step, those that only waited had no part in it. */
export function clearBlameOfWaiting(home: Home): void {
  const ids = listClaims(home);
  const waiting = ids.filter((id) => !hasStepUnderWay(home, id));
  if (waiting.length < ids.length) for (const id of waiting) clearBlame(home, id);
}

export class CrashRecord {
  readonly #folder: string;
  readonly #crashes: Record<string, number | 'stalled'>;
  #step = BETWEEN_STEPS;

  /** Counts a crash or a hang against the step that the last bridge had under way. */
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
    this.#step = step;
    attempt(() => {
      makeFolder(this.#folder);
      writeFileSync(this.#file(CURRENT_STEP), step);
    });
  }

  #refuseIfAtFault(step: string, mostTries: number): void {
    const crashes = this.#crashes[step] ?? 0;
    if (crashes === 'stalled') {
      const fix = `${READ_A_PART}, or allow more time with \`sightbridge config set stallSeconds\`.`;
      throw new SightbridgeError('reader_stalled', 'The reader stopped making progress on it.', fix);
    }
    if (crashes < mostTries) return;
    const message = `The reader crashed on it ${crashes} times, as it does where memory runs out.`;
    throw new SightbridgeError('reader_crashed', message, `${READ_A_PART}, or take a screenshot of it.`);
  }

  async #noting<Value>(step: string, work: () => Promise<Value>): Promise<Value> {
    const before = this.#step;
    this.#note(step);
    try {
      return await work();
    } finally {
      this.#note(before);
    }
  }

  async during<Value>(step: string, work: () => Promise<Value>): Promise<Value> {
    this.#refuseIfAtFault(BETWEEN_STEPS, MOST_TRIES_BETWEEN_STEPS);
    this.#refuseIfAtFault(step, MOST_TRIES_OF_A_STEP);
    return this.#noting(step, work);
  }

  /** For the time in which a step lets other requests work. */
  whileWaiting(wait: () => Promise<void>): Promise<void> {
    return this.#noting(BETWEEN_STEPS, wait);
  }
}
