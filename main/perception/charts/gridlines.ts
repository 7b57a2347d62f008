/** The lines that belong to an axis: they place its ticks to a part of a pixel, and show how far its plot reaches. */
import { colourDistance } from '../../page/colour.ts';
import { bestOf, quantile, shareOf, sumOf } from '../../page/statistics.ts';
import type { Axis } from './axes.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { type Anchor, largestAgreement, placeOnScale, type Scale, scaleThrough } from './scale.ts';

/** 1 where the plot lies to the right of the labels, and -1 where to the left. */
export type AxisSide = 1 | -1;

/** Gridlines on a dark theme are hardly brighter than this. */
const FAINTEST = 4;
/** In heights of the text: from the labels to their plot, and the least length of a plot. */
const FARTHEST_START = 3;
const SHORTEST_PLOT = 6;

const edgeOf = (axis: Axis, side: AxisSide): number => (side > 0 ? axis.right : axis.left - 1);
const clearanceOf = ({ size }: Axis): number => Math.max(2, Math.round(size / 4));

/** How much a pixel stands out from both of its neighbours at a distance. */
function ridge({ at }: Frame, x: number, y: number, across: number, down: number): number {
  const colour = at(x, y);
  return Math.min(colourDistance(colour, at(x - across, y - down)), colourDistance(colour, at(x + across, y + down)));
}

/** The middle of the clearest level line between two heights. */
function lineBetween(
  frame: Frame,
  columns: number[],
  top: number,
  bottom: number,
  clearance: number,
): number | undefined {
  const strengthAt = (y: number): number =>
    quantile(
      columns.map((x) => ridge(frame, x, y, 0, clearance)),
      0.7,
    );
  const rows = Array.from({ length: Math.ceil(bottom - top) + 1 }, (_, index) => Math.floor(top) + index);
  const measured = rows.map((y) => ({ y, strength: strengthAt(y) }));
  const peak = bestOf(measured, ({ strength }) => strength);
  if (!peak || peak.strength < FAINTEST) return undefined;
  const near = measured.filter(({ y, strength }) => Math.abs(y - peak.y) < clearance && strength > peak.strength / 4);
  return sumOf(near, ({ y, strength }) => (y + 0.5) * strength) / sumOf(near, ({ strength }) => strength);
}

/** To be crisp, a line that falls between two rows of pixels is drawn in the second. Even steps show that all did. */
function unshifted(lines: Anchor[], { turned }: Frame): Anchor[] {
  const paces = lines.slice(1).map(({ at, value }, index) => (at - lines[index].at) / (value - lines[index].value));
  const isCrisp = lines.every(({ at }) => Math.abs((at % 1) - 0.5) < 0.05);
  const isShifted = isCrisp && paces.length >= 3 && paces.every((pace) => Math.abs(pace / paces[0] - 1) < 1e-3);
  return isShifted ? lines.map(({ at, value }) => ({ at: at + (turned ? 0.5 : -0.5), value })) : lines;
}

/** The scale through the gridlines or tick marks, where most ticks have one. */
export function snappedScale(axis: Axis, frame: Frame, side: AxisSide, length: number): Scale | undefined {
  const { size, ticks, scale } = axis;
  const edge = edgeOf(axis, side);
  const grid = evenlySpaced(edge + side * size, edge + side * length, 40);
  const marks = evenlySpaced(edge + side * 0.3 * size, edge + side * 1.3 * size, 10);
  // A label is level with its line, or in some styles sits on it.
  const places: [columns: number[], from: number, to: number][] = [
    [grid, -0.5, 0.5],
    [marks, -0.5, 0.5],
    [grid, 0.5, 1.3],
  ];
  for (const [columns, from, to] of places) {
    const anchors = ticks.flatMap(({ at, value }): Anchor[] => {
      const line = lineBetween(frame, columns, at + from * size, at + to * size, clearanceOf(axis));
      return line === undefined ? [] : [{ at: line, value }];
    });
    const agreed = largestAgreement(anchors, scale.logarithmic, 1.2);
    if (agreed.length >= Math.max(2, 0.6 * ticks.length))
      return scaleThrough(unshifted(agreed, frame), scale.logarithmic);
  }
  return undefined;
}

/** How far up and down the axis's own line goes, or the tinted ground of its plot. Otherwise its outer ticks. */
export function heightsOf(axis: Axis, frame: Frame, side: AxisSide, paper: number): { top: number; floor: number } {
  const { size, ticks } = axis;
  const edge = edgeOf(axis, side);
  // A lone 0 is the label that is most often lost. Its line is there all the same.
  const [top, lowest, zero] = [ticks[0].at, ticks[ticks.length - 1].at, placeOnScale(axis.scale, 0)];
  const isNext = zero > lowest + size && zero - lowest < 1.1 * (lowest - ticks[ticks.length - 2].at);
  const along = evenlySpaced(edge + side * size, edge + side * 2 * SHORTEST_PLOT * size, 20);
  const floor =
    (isNext ? lineBetween(frame, along, zero - size / 2, zero + size / 2, clearanceOf(axis)) : undefined) ?? lowest;
  const isDrawn = (x: number, y: number): boolean => colourDistance(frame.at(x, y), paper) > 2 * FAINTEST;
  const rows = evenlySpaced(top, floor, 24);
  const columns = evenlySpaced(edge, edge + side * FARTHEST_START * size, Math.ceil(FARTHEST_START * size));
  const spine = columns.find((x) => shareOf(rows, (y) => isDrawn(x, y)) > 0.85);
  if (spine === undefined) return { top, floor };
  const follow = (from: number, way: number): number => {
    let y = from;
    // A white gridline may cross a tinted ground.
    const goesOn = (): boolean =>
      [1, 2, 4].some((step) => isDrawn(spine, y + way * step) || isDrawn(spine + side, y + way * step));
    while (Math.abs(y - from) < floor - top && goesOn()) y += way;
    return y;
  };
  return { top: follow(top, -1), floor: follow(floor, 1) };
}

export interface Reach {
  start: number;
  end: number;
}

/** Follows a level line away from the labels, under whatever is painted over it. */
function followLine(
  axis: Axis,
  frame: Frame,
  side: AxisSide,
  y: number,
  limit: number,
  paper: number,
): Reach | undefined {
  const clearance = clearanceOf(axis);
  const edge = edgeOf(axis, side) + side;
  let [start, end, lined] = [NaN, edge, 0];
  for (let x = edge; side * (limit - x) > 0; x += side) {
    if (Math.abs(x - end) > (Math.abs(end - edge) < axis.size ? FARTHEST_START : 1) * axis.size) break;
    const isLine = [-1, 0, 1].some((off) => ridge(frame, x, y + off, 0, clearance) >= FAINTEST);
    if (!isLine && colourDistance(frame.at(x, y), paper) <= 2 * FAINTEST) continue;
    if (isLine) lined++;
    if (Number.isNaN(start)) start = x;
    end = x;
  }
  const length = Math.abs(end - start);
  return length >= SHORTEST_PLOT * axis.size && lined >= 0.3 * length ? { start, end } : undefined;
}

/** The longest of the lines at the ticks and at the foot of the plot. */
export function reachOf(axis: Axis, frame: Frame, side: AxisSide, limit: number, paper: number): Reach | undefined {
  const { floor } = heightsOf(axis, frame, side, paper);
  const rows = [...axis.ticks.map(({ at }) => at), ...evenlySpaced(floor - axis.size, floor + 2, 4)];
  const reaches = rows.flatMap((y) => followLine(axis, frame, side, y, limit, paper) ?? []);
  return bestOf(reaches, ({ start, end }) => Math.abs(end - start));
}
