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

/** The source samples under a triangle filter, and their weights. It widens when shrinking, so thin strokes survive. */
function taps(centre: number, scale: number, size: number): { first: number; weights: number[] } {
  const reach = Math.max(1, 1 / scale);
  const first = Math.ceil(centre - reach);
  const weights: number[] = [];
  let total = 0;
  for (let at = first; at <= centre + reach; at++) {
    const weight = 1 - Math.abs(at - centre) / reach;
    total += weight;
    if (at >= 0 && at < size) weights.push(weight);
  }
  for (let i = 0; i < weights.length; i++) weights[i] /= total;
  return { first: Math.max(0, first), weights };
}

/** The part of the run from `left` to `right` on the page; by default, all of it. `ink` may have a margin of rows above and below the box. */
export function toStrip(
  { ink, box, margin = 0 }: { ink: ArrayLike<number>; box: Box; margin?: number },
  shape: StripShape,
  left = box.x,
  right = box.x + box.width,
): Strip {
  const scale = (shape.height - 2 * shape.border) / Math.max(box.height, LEAST_HEIGHT);
  const start = Math.max(0, Math.round(left - box.x));
  const span = Math.max(0, Math.min(box.width, Math.round(right - box.x)) - start);
  const width = Math.ceil((span * scale + 2 * shape.margin) / shape.step) * shape.step;

  const rows = new Float32Array(shape.height * span);
  for (let y = 0; y < shape.height; y++) {
    const { first, weights } = taps(
      (y + 0.5 - shape.height / 2) / scale + box.height / 2 + margin - 0.5,
      scale,
      box.height + 2 * margin,
    );
    for (let i = 0; i < weights.length; i++) {
      const source = (first + i) * box.width + start;
      const weight = weights[i] / 255;
      for (let x = 0; x < span; x++) rows[y * span + x] += weight * ink[source + x];
    }
  }

  const values = new Float32Array(shape.height * width);
  for (let x = 0; x < width; x++) {
    const { first, weights } = taps((x + 0.5 - shape.margin) / scale - 0.5, scale, span);
    for (let i = 0; i < weights.length; i++) {
      const weight = weights[i];
      for (let y = 0; y < shape.height; y++) values[y * width + x] += weight * rows[y * span + first + i];
    }
  }
  return { values, width, origin: box.x + start - shape.margin / scale, scale };
}
