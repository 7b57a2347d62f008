/** The area in which an axis's values are drawn. */
import { colourDistance } from '../../page/colour.ts';
import { boundsOf, centreX, heightOf, overlapY, type Rect } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Axis } from './axes.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { type AxisSide, heightsOf, type Reach, reachOf, snappedScale } from './gridlines.ts';
import { isPaint, LEAST_TINT, tintOf, usualColour } from './paint.ts';
import type { Scale } from './scale.ts';

/** A scale, and how well it is known. */
export interface Gauge {
  scale: Scale;
  unit: string;
  /** In pixels. */
  doubt: number;
}

/** In the coordinates of its frame. Marks may go a little beyond its top and bottom. */
export interface Plot extends Rect {
  frame: Frame;
  /** The height of the type around it, in which distances are judged. */
  size: number;
  /** The colour behind the marks, and the one behind the labels. */
  ground: number;
  paper: number;
  /** The first is the main one. None where only marks and categories were found. */
  axes: (Axis & Gauge)[];
  /** Lines show where it ends. */
  ruled: boolean;
  /** Where its bars stand, if it was found by them. */
  base?: number;
}

/** Two grounds that differ by more are told apart. */
const SAME_GROUND = 6;
/** Old spreadsheets drew on silver, which is this far from white. */
const FARTHEST_GROUND = 70;
/** In heights of the text: from the end of a plot to the labels of its second axis. */
const SECOND_AXIS_GAP = 3.5;
/** In heights of the text: small type across a wide screen. */
const LONGEST_PLOT = 300;

export const isPaintIn = ({ ground, paper }: Plot, colour: number): boolean =>
  isPaint(colour, ground) && isPaint(colour, paper);

export function paperBehind(labels: Rect[], frame: Frame): number {
  const around = labels.flatMap((label) => [
    frame.at(centreX(label), label.top - 3),
    frame.at(centreX(label), label.bottom + 2),
  ]);
  return usualColour(around, SAME_GROUND);
}

/** Marks are fewest at the top. */
export function groundIn(rect: Rect, frame: Frame, paper: number): number {
  const rows = evenlySpaced(rect.top, rect.top + heightOf(rect) / 3, 7);
  const samples = rows.flatMap((y) => evenlySpaced(rect.left, rect.right, 19).map((x) => frame.at(x, y)));
  const isGround = (colour: number): boolean =>
    colourDistance(colour, paper) < FARTHEST_GROUND && tintOf(colour, paper) < LEAST_TINT;
  return usualColour([paper, ...samples.filter(isGround)], SAME_GROUND);
}

interface Facing {
  axis: Axis;
  paper: number;
  side: AxisSide;
  /** The next axis on that side, or the edge of the page. */
  limit: number;
  reach?: Reach;
}

function facingOf(axis: Axis, all: Axis[], frame: Frame): Facing {
  const paper = paperBehind(
    axis.ticks.map(({ label }) => label),
    frame,
  );
  const beside = all.filter((other) => overlapY(other, axis) > 0.5 * Math.min(heightOf(axis), heightOf(other)));
  const farthest = LONGEST_PLOT * axis.size;
  const limits = {
    [-1]: Math.max(
      0,
      axis.left - farthest,
      ...beside.filter(({ right }) => right < axis.left).map(({ right }) => right + 1),
    ),
    [1]: Math.min(
      frame.width,
      axis.right + farthest,
      ...beside.filter(({ left }) => left > axis.right).map(({ left }) => left - 1),
    ),
  };
  const sides: AxisSide[] = frame.turned ? [-1, 1] : [1, -1];
  const facings = sides.map((side) => ({
    axis,
    paper,
    side,
    limit: limits[side],
    reach: reachOf(axis, frame, side, limits[side], paper),
  }));
  // Its own lines start nearer to it than those of a neighbour end.
  return bestOf(facings, ({ reach }) => (reach ? -Math.abs(reach.start - centreX(axis)) : -Infinity)) ?? facings[0];
}

function gauged(axis: Axis, frame: Frame, side: AxisSide, length: number): Axis & Gauge {
  const snapped = snappedScale(axis, frame, side, length);
  return { ...axis, scale: snapped ?? axis.scale, doubt: snapped ? 1 : Math.max(2, axis.size / 4) };
}

function plotOf({ axis, paper, side, limit, reach }: Facing, frame: Frame): Plot {
  const ends = reach ? [reach.start, reach.end] : [side > 0 ? axis.right + 2 : axis.left - 2, limit];
  const { top, floor } = heightsOf(axis, frame, side, paper);
  const rect = { left: Math.floor(Math.min(...ends)), right: Math.ceil(Math.max(...ends)), top, bottom: floor };
  const axes = [gauged(axis, frame, side, rect.right - rect.left)];
  return {
    ...rect,
    frame,
    size: axis.size,
    ground: groundIn(rect, frame, paper),
    paper,
    axes,
    ruled: reach !== undefined,
  };
}

/** A plot for each axis, except that one which closes the plot of another is its second axis. */
export function plotsOf(axes: Axis[], frame: Frame): Plot[] {
  const facings = axes.map((axis) => facingOf(axis, axes, frame)).sort((a, b) => a.axis.left - b.axis.left);
  const seconds = new Set<Facing>();
  return facings.flatMap((facing) => {
    if (seconds.has(facing)) return [];
    const plot = plotOf(facing, frame);
    const second = facings.find(
      ({ axis, side, reach }) =>
        facing.side > 0 &&
        !(side > 0 && reach) &&
        Math.abs(axis.left - plot.right) < SECOND_AXIS_GAP * plot.size &&
        overlapY(axis, boundsOf([plot, facing.axis])) > 0.8 * heightOf(axis),
    );
    if (second) {
      seconds.add(second);
      // The gridlines are the first axis's, so only its own tick marks can place it.
      plot.axes.push(gauged(second.axis, frame, -1, plot.size));
    }
    return [plot];
  });
}
