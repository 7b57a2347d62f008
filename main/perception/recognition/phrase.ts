/** Asks PP-OCR about parts of runs. Parts with equal pixels are read once. */
import { createHash } from 'node:crypto';

import type { LineImage, Pause } from '../contract.ts';
import type { Errand, NetworkPool } from '../networks/pool.ts';
import type { PhrasePicture, Sighting } from './sighting.ts';

/** The part of a run between two places on the page. */
export interface RunPart {
  line: LineImage;
  left: number;
  right: number;
}

function cutPhrase({ line: { box, picture, cuts }, left, right }: RunPart): { phrase: PhrasePicture; x: number } {
  const start = Math.max(0, Math.round(left - box.x));
  const width = Math.max(0, Math.min(box.width, Math.round(right - box.x)) - start);
  const rows = box.height + 2 * picture.margin;
  const colours = new Int32Array(width * rows);
  for (let y = 0, at = start; y < rows; y++, at += box.width)
    colours.set(picture.colours.subarray(at, at + width), y * width);
  return {
    phrase: { ...picture, colours, width, height: box.height, isCutInto: cuts.some((x) => x >= left && x <= right) },
    x: box.x + start,
  };
}

function keyOf({ colours, ...rest }: PhrasePicture): string {
  return createHash('sha256').update(JSON.stringify(rest)).update(colours).digest('base64');
}

/** Answers in the same order, with places on the page. */
export async function sight(parts: RunPart[], networks: NetworkPool, pause: Pause): Promise<Sighting[][]> {
  const [known, keys]: [Map<string, Sighting[]>, { key: string; x: number }[]] = [new Map(), []];
  function* errands(): Generator<Errand<'ppOcr'>> {
    for (const part of parts) {
      const { phrase, x } = cutPhrase(part);
      const key = keyOf(phrase);
      keys.push({ key, x });
      if (known.has(key)) continue;
      known.set(key, []);
      yield { asked: phrase, take: (sightings) => known.set(key, sightings) };
    }
  }
  await networks.run('ppOcr', errands(), pause);
  return keys.map(({ key, x }) => (known.get(key) ?? []).map((one) => ({ ...one, centre: x + one.centre })));
}
