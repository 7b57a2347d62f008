/** Scales a run's ink to the fixed height that a network expects. */
import type { Box } from '../../page/box.ts';

export interface StripShape {
  height: number;
  /** Blank rows above and below the ink. */
  border: number;
  /** Blank columns before and after the ink. */
  margin: number;
  /** The width is a multiple of this. */
  step: number;
}

export interface Strip {
  /** Row by row, from 0 (background) to 1 (ink). */
  values: Float32Array;
  width: number;
  /** Column n begins at `origin + n / scale` on the page. */
  origin: number;
  scale: number;
}

/** A lone dash or dot is not blown up to the height of a letter. */
const LEAST_HEIGHT = 10;

/** For each place of the output, its first source sample and the weights of `count` samples from there. */
interface Taps {
  firsts: Int32Array;
  weights: Float32Array;
  count: number;
}

/** A triangle filter. It widens when shrinking, so thin strokes survive. Place 0 has its centre at sample `start`. */
function tapsOf(places: number, start: number, scale: number, samples: number): Taps {
  const reach = Math.max(1, 1 / scale);
  const count = Math.min(samples, Math.ceil(2 * reach));
  const [firsts, weights] = [new Int32Array(places), new Float32Array(places * count)];
  for (let place = 0; place < places; place++) {
    const centre = start + place / scale;
    const lowest = Math.floor(centre - reach) + 1;
    const first = (firsts[place] = Math.max(0, Math.min(samples - count, lowest)));
    let total = 0;
    for (let at = lowest; at < centre + reach; at++) total += reach - Math.abs(at - centre);
    for (let tap = 0; tap < count; tap++)
      weights[place * count + tap] = Math.max(0, reach - Math.abs(first + tap - centre)) / total;
  }
  return { firsts, weights, count };
}

function resampleDown(ink: ArrayLike<number>, width: number, { firsts, weights, count }: Taps): Float32Array {
  const rows = new Float32Array(firsts.length * width);
  for (let y = 0; y < firsts.length; y++) {
    for (let tap = 0; tap < count; tap++) {
      const weight = weights[y * count + tap] / 255;
      const [source, target] = [(firsts[y] + tap) * width, y * width];
      for (let x = 0; weight > 0 && x < width; x++) rows[target + x] += weight * ink[source + x];
    }
  }
  return rows;
}

function resampleAcross(rows: Float32Array, height: number, { firsts, weights, count }: Taps): Float32Array {
  const values = new Float32Array(height * firsts.length);
  for (let y = 0, to = 0; y < height; y++) {
    const row = (y * rows.length) / height;
    for (let x = 0, weight = 0; x < firsts.length; x++) {
      let value = 0;
      for (let at = row + firsts[x], end = at + count; at < end; at++) value += weights[weight++] * rows[at];
      values[to++] = value;
    }
  }
  return values;
}

/** `ink` may have a margin of rows above and below the box. */
export function toStrip(
  { ink, box, margin = 0 }: { ink: ArrayLike<number>; box: Box; margin?: number },
  shape: StripShape,
): Strip {
  const scale = (shape.height - 2 * shape.border) / Math.max(box.height, LEAST_HEIGHT);
  const width = Math.ceil((box.width * scale + 2 * shape.margin) / shape.step) * shape.step;
  const top = (0.5 - shape.height / 2) / scale + box.height / 2 + margin - 0.5;
  const rows = resampleDown(ink, box.width, tapsOf(shape.height, top, scale, box.height + 2 * margin));
  const values = resampleAcross(
    rows,
    shape.height,
    tapsOf(width, (0.5 - shape.margin) / scale - 0.5, scale, box.width),
  );
  return { values, width, origin: box.x - shape.margin / scale, scale };
}
