/** Finds the straight lines among the ink that the scene network takes for rules and borders. */
import { eachStretchOver } from '../image/rows.ts';
import { extend, heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import type { Pause } from '../contract.ts';
import { INK_KINDS, type SceneMaps, valueAt } from '../scene/maps.ts';

interface Stroke extends Rect {
  mass: number;
}

/** In ems: a rule that stands alone, and the branch of a tree, which counts only where it meets such a rule. */
const LEAST_LENGTH = { level: 1.6, upright: 0.9, branch: 0.55 };
/** A shorter stroke is the breadth of one that runs the other way, or a step of a slanted line. */
const LEAST_ELONGATION = 3;
/** Out of 255. */
const LIKELY = 110;
const RULE = INK_KINDS.indexOf('rule');
const ROWS_BETWEEN_PAUSES = 512;

const lengthOf = (rect: Rect): number => Math.max(widthOf(rect), heightOf(rect));

/** Stretches of single rows, or of single columns, that lie side by side are one stroke. */
function merge(stretches: Rect[]): Stroke[] {
  const index = new RowIndex<Stroke>();
  const strokes: Stroke[] = [];
  for (const stretch of stretches) {
    const [stroke = { ...stretch, mass: 0 }] = index.near(stretch, 0, 0);
    if (stroke.mass === 0) strokes.push(stroke);
    extend(stroke, stretch);
    stroke.mass += lengthOf(stretch);
    index.add(stroke);
  }
  return strokes.filter((stroke) => lengthOf(stroke) ** 2 >= LEAST_ELONGATION * stroke.mass);
}

export async function findRules({ other, kind }: SceneMaps, em: number, pause: Pause): Promise<Rect[]> {
  const { width, height } = other;
  const shortest = Math.max(6, LEAST_LENGTH.branch * em);
  const [across, down]: Rect[][] = [[], []];
  // For each column, the rows where its last stretch of a rule starts and ends.
  const [tops, bottoms] = [new Int32Array(width), new Int32Array(width)];
  const endColumn = (x: number): void => {
    if (bottoms[x] - tops[x] >= shortest) down.push({ left: x, right: x + 1, top: tops[x], bottom: bottoms[x] });
  };
  const follow = (y: number, left: number, right: number): void => {
    for (let x = left, start = left; x <= right; x++) {
      if (x < right && valueAt(kind, x, y) === RULE) {
        if (bottoms[x] < y) {
          endColumn(x);
          tops[x] = y;
        }
        bottoms[x] = y + 1;
        continue;
      }
      if (x - start >= shortest) across.push({ left: start, right: x, top: y, bottom: y + 1 });
      start = x + 1;
    }
  };
  for (let top = 0; top < height; top += ROWS_BETWEEN_PAUSES) {
    await pause();
    eachStretchOver(
      other,
      LIKELY,
      { left: 0, right: width, top, bottom: Math.min(height, top + ROWS_BETWEEN_PAUSES) },
      follow,
    );
  }
  for (let x = 0; x < width; x++) endColumn(x);
  const strokes = [...merge(across), ...merge(down.sort((a, b) => a.left - b.left))];
  const isLong = (stroke: Rect): boolean =>
    widthOf(stroke) >= LEAST_LENGTH.level * em ||
    heightOf(stroke) >= Math.max(widthOf(stroke), LEAST_LENGTH.upright * em);
  const long = new RowIndex(strokes.filter(isLong));
  return strokes
    .filter((stroke) => isLong(stroke) || long.near(stroke, 1, 1).length > 0)
    .map(({ left, top, right, bottom }) => ({ left, top, right, bottom }));
}
