/** What the scene network takes a piece of ink for. */
import { centreY, type Rect, widthOf } from '../../page/rect.ts';
import { eachStretchOver } from '../image/rows.ts';
import type { Stretch } from '../ink/stretches.ts';
import { INK_KINDS, type InkKind, type SceneMaps, valueAt } from '../scene/maps.ts';

export type InkShares = Record<InkKind | 'text', number>;

const SAMPLES = 300;
const LIKELY = 128;

/** Each from 0 to 1. What is neither text nor other ink, such as a fill, counts for none. */
export function inkSharesOf(maps: SceneMaps, points: { x: number; y: number }[]): InkShares {
  const shares = Object.fromEntries([...INK_KINDS, 'text'].map((kind) => [kind, 0])) as InkShares;
  const count = Math.min(SAMPLES, points.length);
  for (let sample = 0; sample < count; sample++) {
    const { x, y } = points[Math.floor((sample * points.length) / count)];
    if (valueAt(maps.other, x, y) >= LIKELY) shares[INK_KINDS[valueAt(maps.kind, x, y)]] += 1 / count;
    else if (valueAt(maps.text, x, y) >= LIKELY) shares.text += 1 / count;
  }
  return shares;
}

/** The stretches of an area that are other ink of one kind, from the top. */
export function inkOfKind({ other, kind }: SceneMaps, area: Rect, name: InkKind): Stretch[] {
  const stretches: Stretch[] = [];
  const wanted = INK_KINDS.indexOf(name);
  const inside = {
    left: Math.max(0, Math.round(area.left)),
    top: Math.max(0, Math.round(area.top)),
    right: Math.min(other.width, Math.ceil(area.right)),
    bottom: Math.min(other.height, area.bottom),
  };
  eachStretchOver(other, LIKELY - 1, inside, (y, left, right) => {
    for (let x = left; x < right; x++) {
      const start = x;
      while (x < right && valueAt(kind, x, y) === wanted) x++;
      if (x > start) stretches.push({ y, left: start, right: x });
    }
  });
  return stretches;
}

export const pointsOf = (stretches: Stretch[]): { x: number; y: number }[] =>
  stretches.flatMap(({ y, left, right }) => Array.from({ length: right - left }, (_, step) => ({ x: left + step, y })));

/** It looks like text that a person typed over the picture. A form's error message may too. */
export function looksTyped({ note, other }: SceneMaps, line: Rect): boolean {
  const y = Math.min(other.height - 1, centreY(line));
  const along = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => Math.min(other.width - 1, line.left + share * widthOf(line)));
  return along.filter((x) => valueAt(note, x, y) >= LIKELY).length >= 3;
}
