/** Reads a hook's images against the clock. Whatever happens, each image has an answer by the deadline. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Submission } from '../../exchange/submit.ts';
import { type Failure, toFailure } from '../../protocol/errors.ts';
import { formatFailure } from '../../protocol/result-text.ts';
import type { Settings } from '../../protocol/settings.ts';
import { formatOutcome, type Outcome, send, wait } from '../../supervisor/client.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { agentDepth, PAGE_RULES } from '../policy.ts';

const MOST_IMAGES = 20;
/** Kept back from the hook's timeout, for starting and answering on a busy machine. */
const MARGIN_MS = 3000;
const LAST_LOOK_MS = 1000;

const OUT_OF_TIME: Failure = {
  code: 'timeout',
  message: 'Sightbridge did not get to it in time.',
  fix: 'Read it with the `look` tool or `sightbridge look`, or ask the user to send it again.',
};
const TOO_MANY: Failure = {
  code: 'too_many_images',
  message: `Only ${MOST_IMAGES} images are read at once.`,
  fix: 'Read the others with the `look` tool or `sightbridge look`, or ask the user to send fewer.',
};
const NO_FILE: Failure = {
  code: 'image_missing',
  message: 'The agent client kept no copy of the image.',
  fix: 'Ask the user to paste it again, or to save it and give its path.',
};

export type Wanted = Pick<Submission, 'source' | 'pages' | 'focus'> & { name: string };
export type NamedOutcome = { name: string } & (Outcome | { failure: Failure });

export function fromBase64(name: string, data: string | undefined): Wanted {
  return { name, source: data ? { bytes: Buffer.from(data, 'base64'), name } : undefined };
}

export function formatSighting(sighting: NamedOutcome, limit: number): string {
  return 'failure' in sighting ? formatFailure(sighting.name, sighting.failure) : formatOutcome(sighting, limit);
}

export class Reader {
  readonly #connection: Connection;
  readonly settings: Settings;
  readonly #timeoutMs: number;

  constructor(connection: Connection, settings: Settings, timeoutMs: number) {
    this.#connection = connection;
    this.settings = settings;
    this.#timeoutMs = timeoutMs;
  }

  async read(wanted: Wanted[]): Promise<NamedOutcome[]> {
    const sightings = wanted.map(({ name }, index): NamedOutcome => ({
      name,
      failure: index < MOST_IMAGES ? OUT_OF_TIME : TOO_MANY,
    }));
    const deadline = sleep(this.#msLeft() + LAST_LOOK_MS, undefined, { ref: false });
    await Promise.race([this.#fillIn(sightings, wanted.slice(0, MOST_IMAGES)), deadline]);
    return sightings;
  }

  /** The readings as an agent receives them. */
  async texts(wanted: Wanted[]): Promise<string[]> {
    return (await this.read(wanted)).map((sighting) => formatSighting(sighting, this.settings.handOverCharacters));
  }

  /** The client's clock started with this process, as `performance.now()` did. */
  #msLeft(): number {
    return Math.max(0, this.#timeoutMs - MARGIN_MS - performance.now());
  }

  async #fillIn(sightings: NamedOutcome[], wanted: Wanted[]): Promise<void> {
    const ids = new Map<number, string>();
    const fail = (index: number, failure: Failure): void => {
      sightings[index] = { name: wanted[index].name, failure };
    };
    for (const [index, item] of wanted.entries()) {
      const submission: Submission = { ...item, ...PAGE_RULES, ...agentDepth(this.settings), priority: 'high' };
      if (!item.source) fail(index, NO_FILE);
      else
        await send(this.#connection, submission).then(
          (id) => ids.set(index, id),
          (error) => fail(index, toFailure(error)),
        );
    }
    const patientUntil = performance.now() + Math.min(this.#msLeft(), this.settings.timeoutSeconds * 1000);
    for (const [index, id] of ids) {
      try {
        const outcome = await wait(this.#connection, id, { timeoutMs: Math.max(1, patientUntil - performance.now()) });
        sightings[index] = { name: wanted[index].name, ...outcome };
      } catch (error) {
        fail(index, toFailure(error));
      }
    }
  }
}
