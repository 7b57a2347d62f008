/** Finds ink that the scene network takes for text but gave no line, so that no text can vanish unseen. */
import {
  boundsOf,
  centreX,
  centreY,
  extend,
  heightOf,
  type Rect,
  RowIndex,
  wholeRectOf,
  widthOf,
} from '../../page/rect.ts';
import { weightedQuantile } from '../../page/statistics.ts';
import { eachStretchOver } from '../image/rows.ts';
import type { Plane, SceneMaps } from '../scene/maps.ts';
import { findBlobs } from './blobs.ts';
import { lengthOf, type Ribbon, type SizedCore } from './ribbons.ts';

/** Out of 255. */
const SURELY_TEXT = 170;
/** In ems from a ribbon: the ink that is its own. */
const COVERED = { across: 0.75, ends: 0.1 };
/** Pixels are looked at in squares of this side. */
const STEP = 2;
const LEAST_SQUARES = 5;
/** The height of the ink of a few letters, in ems. */
const INK_HEIGHT = 0.8;
/** In usual ems: a short piece that is no higher than this is of the usual type. */
const TALLEST_SIGN = 1.5;
const SMALLEST_EM = 9;

function squaresOfText(text: Plane, columns: number): Uint8Array {
  const mask = new Uint8Array(columns * Math.ceil(text.height / STEP));
  eachStretchOver(text, SURELY_TEXT, wholeRectOf(text), (y, left, right) => {
    for (let x = Math.floor(left / STEP); x * STEP < right; x++) mask[Math.floor(y / STEP) * columns + x] = 1;
  });
  return mask;
}

function cover(mask: Uint8Array, columns: number, { left, right, em, middleAt }: Ribbon): void {
  const last = Math.min(columns - 1, (right + COVERED.ends * em) / STEP);
  for (let x = Math.max(0, Math.floor((left - COVERED.ends * em) / STEP)); x <= last; x++) {
    const middle = middleAt(x * STEP);
    for (
      let y = Math.max(0, Math.floor((middle - COVERED.across * em) / STEP));
      y <= (middle + COVERED.across * em) / STEP;
      y++
    )
      mask[y * columns + x] = 0;
  }
}

/** The strokes of 二 and = lie one over the other, within the height of one character. */
function stackStrokes(rects: Rect[], em: number): Rect[] {
  const stacks = new RowIndex<Rect>();
  return rects.filter((rect) => {
    const isSquare = (both: Rect): boolean =>
      heightOf(both) <= 1.1 * Math.max(em, Math.min(widthOf(both), TALLEST_SIGN * em));
    const host = stacks.near(rect, 0, em).find((other) => isSquare(boundsOf([rect, other])));
    if (host) extend(host, rect);
    stacks.add(host ?? rect);
    return !host;
  });
}

/** A faint core for each piece of such ink. */
export function findLeftovers({ text }: SceneMaps, level: Ribbon[]): SizedCore[] {
  const columns = Math.ceil(text.width / STEP);
  const mask = squaresOfText(text, columns);
  for (const ribbon of level) cover(mask, columns, ribbon);
  // The strokes of a character, and the letters of a word, are one piece.
  const joined = mask.slice();
  for (let at = mask.indexOf(1); at >= 0; at = mask.indexOf(1, at + 1))
    joined[at + columns] = joined[(at + 1) % columns ? at + 1 : at] = 1;
  const rects = findBlobs(joined, columns)
    .blobs.filter(({ mass }) => mass >= LEAST_SQUARES)
    .map(({ left, top, right, bottom }) => ({
      left: left * STEP,
      top: top * STEP,
      right: (right - 1) * STEP,
      bottom: (bottom - 1) * STEP,
    }));
  const usual = weightedQuantile(level, ({ em }) => em, lengthOf) || SMALLEST_EM;
  return stackStrokes(rects, usual).map((rect) => {
    const em =
      heightOf(rect) < TALLEST_SIGN * usual && widthOf(rect) < 3 * usual
        ? usual
        : Math.max(SMALLEST_EM, heightOf(rect) / INK_HEIGHT);
    return {
      left: rect.left,
      right: rect.right,
      em,
      thickness: 0,
      middles: [[centreX(rect), centreY(rect)]],
      faint: true,
    };
  });
}
