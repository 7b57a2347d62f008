/** The patches of strong, even colour on a page, from a coarse grid of its pixels. Most pages have few. */
import { apart, chromaOf } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import type { Rect } from '../../page/rect.ts';
import type { Pause } from '../contract.ts';
import { SAME_PAINT } from './paint.ts';

/** Its edges are those of its outermost samples. */
export interface PaintPatch extends Rect {
  colour: number;
  /** One of its samples. */
  seed: [x: number, y: number];
  /** In pixels, as its samples suggest. */
  area: number;
  /** The share of the samples in its rectangle that are its own. */
  fill: number;
  stride: number;
}

const SAMPLES = 50_000;
const STRIDES = { least: 3, most: 10 };
const LEAST_CHROMA = 24;
const FEWEST_SAMPLES = 8;
const SAMPLES_A_TURN = 400_000;

export async function findPaintPatches(pixels: Pixels, pause: Pause): Promise<PaintPatch[]> {
  const stride = Math.min(
    STRIDES.most,
    Math.max(STRIDES.least, Math.round(Math.sqrt((pixels.width * pixels.height) / SAMPLES))),
  );
  const [columns, rows] = [Math.ceil(pixels.width / stride), Math.ceil(pixels.height / stride)];
  const seen = new Uint8Array(columns * rows);
  const sample = (column: number, row: number): number => colourAt(pixels, stride * (row * pixels.width + column));

  function flood(start: number, colour: number): PaintPatch | undefined {
    let [left, top, right, bottom, count] = [columns, rows, 0, 0, 0];
    const waiting = [start];
    seen[start] = 1;
    const visit = (column: number, row: number): void => {
      const at = row * columns + column;
      if (
        column < 0 ||
        column >= columns ||
        row < 0 ||
        row >= rows ||
        seen[at] ||
        apart(sample(column, row), colour) > SAME_PAINT
      )
        return;
      seen[at] = 1;
      waiting.push(at);
    };
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop(), count++) {
      const column = at % columns;
      const row = (at - column) / columns;
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
      visit(column - 1, row);
      visit(column + 1, row);
      visit(column, row - 1);
      visit(column, row + 1);
    }
    if (count < FEWEST_SAMPLES) return undefined;
    const rect = { left: left * stride, top: top * stride, right: right * stride + 1, bottom: bottom * stride + 1 };
    const seed: PaintPatch['seed'] = [(start % columns) * stride, Math.floor(start / columns) * stride];
    return {
      ...rect,
      colour,
      seed,
      stride,
      area: count * stride ** 2,
      fill: count / (right - left + 1) / (bottom - top + 1),
    };
  }

  const patches: PaintPatch[] = [];
  for (let row = 0; row + 1 < rows; row++) {
    if (row % Math.ceil(SAMPLES_A_TURN / columns) === 0) await pause();
    for (let column = 0; column + 1 < columns; column++) {
      if (seen[row * columns + column]) continue;
      const colour = sample(column, row);
      // A patch starts where the colour is even, not on a letter or an edge.
      if (chromaOf(colour) < LEAST_CHROMA || apart(colour, sample(column + 1, row + 1)) > SAME_PAINT / 2) continue;
      const patch = flood(row * columns + column, colour);
      if (patch) patches.push(patch);
    }
  }
  return patches;
}
