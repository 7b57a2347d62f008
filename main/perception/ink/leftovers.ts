/** Finds ink that the scene network takes for text but gave no line, so that no text can vanish unseen. */
import type { Plane, SceneMaps } from '../scene/maps.ts';
import { findBlobs } from './blobs.ts';
import type { Ribbon, SizedCore } from './ribbons.ts';

/** Out of 255. */
const SURELY_TEXT = 170;
/** In ems from a ribbon: the ink that is its own. */
const COVERED = { across: 0.75, ends: 0.1 };
/** Pixels are looked at in squares of this side. */
const STEP = 2;
const LEAST_SQUARES = 7;
/** The height of the ink of a few letters, in ems. */
const INK_HEIGHT = 0.8;
const SMALLEST_EM = 9;

function squaresOfText({ data, width, height }: Plane, columns: number): Uint8Array {
  const mask = new Uint8Array(columns * Math.ceil(height / STEP));
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor(y / STEP) * columns;
    for (let x = 0; x < width; x++, at++) if (data[at] > SURELY_TEXT) mask[row + Math.floor(x / STEP)] = 1;
  }
  return mask;
}

function cover(mask: Uint8Array, columns: number, { left, right, em, middleAt }: Ribbon, upright: boolean): void {
  const rows = mask.length / columns;
  const [along, across] = upright ? [rows, columns] : [columns, rows];
  const last = Math.min(along - 1, (right + COVERED.ends * em) / STEP);
  for (let x = Math.max(0, Math.floor((left - COVERED.ends * em) / STEP)); x <= last; x++) {
    const middle = middleAt(x * STEP);
    const bottom = Math.min(across - 1, (middle + COVERED.across * em) / STEP);
    for (let y = Math.max(0, Math.floor((middle - COVERED.across * em) / STEP)); y <= bottom; y++)
      mask[upright ? x * columns + y : y * columns + x] = 0;
  }
}

/** A faint core for each piece of such ink. */
export function findLeftovers({ text }: SceneMaps, level: Ribbon[], upright: Ribbon[]): SizedCore[] {
  const columns = Math.ceil(text.width / STEP);
  const mask = squaresOfText(text, columns);
  for (const ribbon of level) cover(mask, columns, ribbon, false);
  for (const ribbon of upright) cover(mask, columns, ribbon, true);
  // The strokes of a character, and the letters of a word, are one piece.
  const joined = mask.slice();
  for (let at = mask.indexOf(1); at >= 0; at = mask.indexOf(1, at + 1))
    joined[at + columns] = joined[(at + 1) % columns ? at + 1 : at] = 1;
  return findBlobs(joined, columns)
    .blobs.filter(({ mass }) => mass >= LEAST_SQUARES)
    .map((blob) => {
      const [left, right, top, bottom] = [blob.left, blob.right - 1, blob.top, blob.bottom - 1].map(
        (edge) => edge * STEP,
      );
      const em = Math.max(SMALLEST_EM, (bottom - top) / INK_HEIGHT);
      return { left, right, em, thickness: 0, middles: [[(left + right) / 2, (top + bottom) / 2]], faint: true };
    });
}
