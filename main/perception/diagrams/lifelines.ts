/** Finds the participants of a sequence diagram: a row of names, each with a long line down from it. */
import { byLeft, byTop, centreX, overlapY } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Label } from './labels.ts';
import type { Sheet } from './sheet.ts';

export interface Lifeline {
  name: Label;
  x: number;
  top: number;
  bottom: number;
}

const SHORTEST = 5;
/** Under the name, and where a label hides the line. */
const WIDEST_GAP = { first: 4, later: 2.6 };
/** An activation bar takes the line's place, and is at most this wide to each side. */
export const BAR = 0.9;

function lifelineUnder({ size, width, height, borders }: Sheet, name: Label): Lifeline | undefined {
  const [middle, reach] = [Math.round(centreX(name)), Math.round(BAR * size)];
  const top = name.bottom + 2;
  const counts = new Int32Array(2 * reach + 1);
  let [bottom, thinRows] = [top, 0];
  for (let y = top; y < height && y - bottom < WIDEST_GAP[bottom === top ? 'first' : 'later'] * size; y++) {
    let drawn = 0;
    for (let at = 0; at < counts.length; at++) {
      if (!borders[y * width + middle - reach + at]) continue;
      counts[at]++;
      drawn++;
    }
    if (drawn > 0) bottom = y;
    if (drawn > 0 && drawn < 1.3 * reach) thinRows++;
  }
  const column = bestOf(counts.keys(), (at) => counts[at] * (1 - Math.abs(at - reach) / (2 * reach))) as number;
  const isLine =
    bottom - top > SHORTEST * size && thinRows > 0.3 * (bottom - top) && counts[column] > 0.3 * (bottom - top);
  return isLine ? { name, x: middle - reach + column, top, bottom } : undefined;
}

/** The rows that may be one, from the top. */
export function rowsOfLifelines(sheet: Sheet, names: Label[]): Lifeline[][] {
  let lines = names.toSorted(byTop).flatMap((name) => lifelineUnder(sheet, name) ?? []);
  const rows: Lifeline[][] = [];
  while (lines.length > 1) {
    const [first] = lines;
    // An actor's name stands under its figure, lower than a name in a box.
    const row = lines.filter(({ name }) => overlapY(name, first.name) > -2.2 * sheet.size);
    lines = lines.filter((line) => !row.includes(line));
    const apart = row.filter((line, at) => row.slice(0, at).every(({ x }) => Math.abs(x - line.x) > 3 * sheet.size));
    if (apart.length > 1) rows.push(apart.sort((a, b) => byLeft(a.name, b.name)));
  }
  return rows;
}
