/** The relation of height to value, fitted so that a misread number is outvoted. */
import { bestOf, sumOf } from '../../page/statistics.ts';

/** A value, and how far down the frame it stands. */
export interface Anchor {
  at: number;
  value: number;
}

/** The value at `y`, or its logarithm, is `offset + slope * y`. */
export interface Scale {
  slope: number;
  offset: number;
  logarithmic: boolean;
}

export function valueOnScale({ slope, offset, logarithmic }: Scale, y: number): number {
  return logarithmic ? 10 ** (offset + slope * y) : offset + slope * y;
}

export function placeOnScale({ slope, offset, logarithmic }: Scale, value: number): number {
  return ((logarithmic ? Math.log10(value) : value) - offset) / slope;
}

/** By least squares. */
export function lineThrough(points: [x: number, y: number][]): { slope: number; offset: number } {
  const [meanX, meanY] = [0, 1].map((axis) => sumOf(points, (point) => point[axis]) / points.length);
  const slope = sumOf(points, ([x, y]) => (x - meanX) * (y - meanY)) / sumOf(points, ([x]) => (x - meanX) ** 2);
  return { slope, offset: meanY - slope * meanX };
}

export function scaleThrough(anchors: Anchor[], logarithmic: boolean): Scale {
  return { ...lineThrough(anchors.map(({ at, value }) => [at, logarithmic ? Math.log10(value) : value])), logarithmic };
}

export function agreeing<One extends Anchor>(anchors: One[], scale: Scale, tolerance: number): One[] {
  return anchors.filter(({ at, value }) => Math.abs(placeOnScale(scale, value) - at) <= tolerance);
}

const MOST_SEEDS = 16;

/** The most anchors that lie on one rising scale, to within so many pixels. */
export function largestAgreement<One extends Anchor>(anchors: One[], logarithmic: boolean, tolerance: number): One[] {
  const seeds = anchors.slice(0, MOST_SEEDS);
  const scales = seeds.flatMap((one, index) =>
    seeds.slice(0, index).map((other) => scaleThrough([one, other], logarithmic)),
  );
  const groups = scales.filter(({ slope }) => slope < 0).map((scale) => agreeing(anchors, scale, tolerance));
  return bestOf(groups, ({ length }) => length) ?? [];
}
