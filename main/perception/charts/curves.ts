/** Follows one pen across a plot, and gives its height at any place. */
import { widthOf } from '../../page/rect.ts';
import { bestOf, median, shareOf, sumOf } from '../../page/statistics.ts';
import type { ChartPen, PenStroke } from './pens.ts';
import type { Plot } from './plot.ts';
import { lineThrough } from './scale.ts';

export interface Sample {
  x: number;
  y: number;
  /** The line's extremes in this column, which lie far apart where it is steep. */
  high: number;
  low: number;
}

export interface Curve extends ChartPen {
  /** From left to right. None where it is hidden or dashed. */
  samples: Sample[];
  filled: boolean;
  /** The lower edge of its fill at each sample. */
  underside: number[];
}

interface Link {
  stroke: PenStroke;
  score: number;
  before?: Link;
}

/** More stretches in a column are a cloud of dots or a photo. */
const MOST_STROKES = 8;
const REMEMBERED = 30;
/** Each column that a path takes in is worth 1, and each pixel that it leaps costs this. */
const LEAP = 0.12;
/** The share of its columns in which a dashed line has paint, and a filled one. */
const COVERED = { line: 0.45, area: 0.85 };

const leapBetween = (a: PenStroke, b: PenStroke): number => Math.max(0, a.top - b.bottom, b.top - a.bottom);

/** The path with the most columns and the fewest leaps, which passes over labels and other stray paint. */
function bestPath(columns: PenStroke[][]): PenStroke[] {
  let recent: Link[] = [];
  let best: Link | undefined;
  for (const strokes of columns) {
    const earlier = best ? [...recent, best] : recent;
    const links = strokes.slice(0, MOST_STROKES).map((stroke): Link => {
      const scoreVia = ({ score, stroke: other }: Link): number =>
        score - LEAP * leapBetween(stroke, other) - 0.002 * Math.abs(stroke.top - other.top);
      const before = bestOf(earlier, scoreVia);
      return before && scoreVia(before) > 0 ? { stroke, before, score: scoreVia(before) + 1 } : { stroke, score: 1 };
    });
    best = bestOf(best ? [best, ...links] : links, ({ score }) => score);
    recent = [...recent, ...links].slice(-REMEMBERED);
  }
  const path: PenStroke[] = [];
  for (let link = best; link; link = link.before) path.push(link.stroke);
  return path.reverse();
}

/** Longer than the slope of a line would make it. */
function isFill(path: PenStroke[], index: number, size: number): boolean {
  const [before, { top, bottom }, after] = [
    path[Math.max(0, index - 1)],
    path[index],
    path[Math.min(path.length - 1, index + 1)],
  ];
  return bottom - top > size + 3 * (Math.abs(top - before.top) + Math.abs(after.top - top));
}

/** Undefined unless the pen draws one connected line. `zero` is the height from which an area is filled. */
export function follow(pen: ChartPen, columns: PenStroke[][], plot: Plot, zero: number): Curve | undefined {
  const path = bestPath(columns);
  if (path.length < 2) return undefined;
  const span = path[path.length - 1].x - path[0].x;
  const spanned = (span * columns.length) / widthOf(plot);
  const filled = shareOf(path, (_, index) => isFill(path, index, plot.size)) > 0.4;
  const leaps = sumOf(
    path.slice(1).map((stroke, index) => leapBetween(stroke, path[index])),
    (leap) => Math.max(0, leap - 2 * plot.size),
  );
  const isAlone = sumOf(columns, ({ length }) => length) < (filled ? 3 : 1.8) * path.length;
  const isConnected = path.length > COVERED[filled ? 'area' : 'line'] * spanned && leaps < 0.6 * span;
  if (span < Math.max(6 * plot.size, 0.15 * widthOf(plot)) || !isAlone || !isConnected) return undefined;
  const half = filled ? 0.5 : Math.min(median(path.map(({ top, bottom }) => bottom - top)), plot.size / 2) / 2;
  const samples = path.map(({ x, top, bottom, middle }, index): Sample => {
    const edge = top > zero - 2 && bottom > zero + 2 ? bottom - half : top + half;
    if (filled || isFill(path, index, plot.size)) return { x: x + 0.5, y: edge, high: edge, low: edge };
    return { x: x + 0.5, y: middle, high: Math.min(middle, top + half), low: Math.max(middle, bottom - half) };
  });
  return { ...pen, samples, filled, underside: path.map(({ bottom }) => bottom) };
}

/** Where a straight stretch of the curve, to one side of a place, would meet it. */
function projected(
  samples: Sample[],
  x: number,
  way: 1 | -1,
  { near, far }: { near: number; far: number },
): number | undefined {
  const points = samples
    .filter((sample) => way * (sample.x - x) > near && way * (sample.x - x) < far)
    .map(({ x: at, y }): [number, number] => [at - x, y]);
  if (points.length < 6) return undefined;
  const rough = lineThrough(points);
  const tolerance = 0.7 * Math.hypot(1, rough.slope);
  const straight = points.filter(([at, y]) => Math.abs(rough.offset + rough.slope * at - y) < tolerance);
  return straight.length >= 0.8 * points.length ? lineThrough(straight).offset : undefined;
}

/**
 * Markers, crossings and sharp bends spoil the very column that matters, so the stretches on either side are asked first.
 * Undefined where the curve is not there, or is too steep to have one height.
 */
export function heightAt({ samples }: Curve, x: number, pitch: number, size: number): number | undefined {
  if (x < samples[0].x - size || x > samples[samples.length - 1].x + size) return undefined;
  const windows = [
    { near: 0.7 * size, far: Math.min(0.8 * pitch, 4 * size) },
    { near: 2 * size, far: 0.8 * pitch },
  ];
  const [before, after] = ([-1, 1] as const).map((way) => projected(samples, x, way, windows[0]));
  const nearest = bestOf(samples, (sample) => -Math.abs(sample.x - x)) as Sample;
  const seen = Math.abs(nearest.x - x) <= 1.5 && nearest.low - nearest.high < 4 * size ? nearest.y : undefined;
  const sides = [before, after].filter((y) => y !== undefined);
  const meeting =
    sides.length > 0 && Math.max(...sides) - Math.min(...sides) < size / 2
      ? sumOf(sides, (y) => y) / sides.length
      : undefined;
  if (seen !== undefined) return meeting !== undefined && Math.abs(meeting - seen) < 0.8 * size ? meeting : seen;
  if (meeting !== undefined) return meeting;
  // A dash's gap, or another line on top of it.
  const [left, right] = [samples.findLast((sample) => sample.x < x), samples.find((sample) => sample.x > x)];
  if (left && right && right.x - left.x < 1.5 * size)
    return left.y + ((right.y - left.y) * (x - left.x)) / (right.x - left.x);
  const far = ([-1, 1] as const).flatMap((way) => projected(samples, x, way, windows[1]) ?? []);
  return far.length === 2 && Math.abs(far[0] - far[1]) < size / 2 ? (far[0] + far[1]) / 2 : undefined;
}
