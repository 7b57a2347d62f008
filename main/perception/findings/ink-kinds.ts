/** What the scene network takes a piece of ink for. */
import { centreY, type Rect, widthOf } from '../../page/rect.ts';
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

/** The pixels of an area that are other ink of one kind. */
export function inkOfKind(maps: SceneMaps, area: Rect, kind: InkKind): { x: number; y: number }[] {
  const points: { x: number; y: number }[] = [];
  const wanted = INK_KINDS.indexOf(kind);
  for (let y = Math.max(0, Math.round(area.top)); y < Math.min(area.bottom, maps.other.height); y++) {
    for (let x = Math.max(0, Math.round(area.left)); x < Math.min(area.right, maps.other.width); x++)
      if (valueAt(maps.other, x, y) >= LIKELY && valueAt(maps.kind, x, y) === wanted) points.push({ x, y });
  }
  return points;
}

/** It looks like text that a person typed over the picture. A form's error message may too. */
export function looksTyped({ note, other }: SceneMaps, line: Rect): boolean {
  const y = Math.min(other.height - 1, centreY(line));
  const along = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => Math.min(other.width - 1, line.left + share * widthOf(line)));
  return along.filter((x) => valueAt(note, x, y) >= LIKELY).length >= 3;
}
