/** Measures the bars of a plot: finds where each stands on the base, and climbs it part by part. */
import { apart, colourDistance } from '../../page/colour.ts';
import { areaOf, boundsOf, heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { shareOf, sumOf, weightedQuantile } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { evenlySpaced } from './frame.ts';
import {
  alike,
  coverage,
  hueOn,
  LEAST_TINT,
  meanColour,
  SAME_PAINT,
  tintOf,
  turnBetween,
  usualColour,
} from './paint.ts';
import { isPaintIn, type Plot } from './plot.ts';
import { placeOnScale } from './scale.ts';

/** A bar, or one colour of a stacked one. */
export interface BarPart extends Rect {
  colour: number;
  /** The height of the end that gives its value. */
  end: number;
  /** The end of the part that it stands on. */
  start?: number;
}

interface Foot {
  left: number;
  right: number;
  colour: number;
}

/** Up the frame is -1. */
type Way = 1 | -1;

/** In pixels. */
const NARROWEST = 3;
const BLEED = 5;
/** The share of a row that keeps a bar going past a label on it, and the share that starts one. */
const GOES_ON = 0.34;
const SOLID = 0.7;

/** Clear of the axis line. */
const insetOf = ({ size }: Plot): number => Math.max(2, Math.round(size / 4));

function feetAlong(plot: Plot, y: number): Foot[] {
  const { at } = plot.frame;
  const feet: Foot[] = [];
  for (let x = plot.left; x < plot.right; x++) {
    if (!isPaintIn(plot, at(x, y))) continue;
    const colours = [at(x, y)];
    const left = x;
    // Compared with a pixel a little behind, so that a gradient goes on and a blurred edge does not.
    while (
      x + 1 < plot.right &&
      isPaintIn(plot, at(x + 1, y)) &&
      apart(at(x + 1, y), at(Math.max(left, x - 2), y)) <= SAME_PAINT
    )
      colours.push(at(++x, y));
    if (colours.length < NARROWEST) continue;
    const [colour, before] = [usualColour(colours), feet.at(-1)];
    const isCrossed =
      before && left - before.right <= insetOf(plot) && isPaintIn(plot, at((left + before.right - 1) / 2, y));
    if (isCrossed && apart(before.colour, colour) <= SAME_PAINT) before.right = x + 1;
    else feet.push({ left, right: x + 1, colour });
  }
  return feet;
}

/** The colours across a bar at any height. */
function rowsOf(plot: Plot, { left, right }: Foot): (y: number) => number[] {
  const rim = right - left > 6 ? 1 : 0;
  const columns = evenlySpaced(left + rim, right - rim, Math.min(15, right - left));
  return (y) => columns.map((x) => plot.frame.at(x, y));
}

/** The first row past the paint. Labels, markers and gridlines that lie across the bar are passed. */
function climb(
  plot: Plot,
  foot: Foot,
  from: number,
  way: Way,
  start: number,
): { y: number; colour: number; last: number } {
  const rowAt = rowsOf(plot, foot);
  const seen: number[] = [start];
  let [last, y] = [start, from];
  const shareAt = (row: number): number =>
    shareOf(rowAt(row), (colour) => apart(colour, last) <= SAME_PAINT && isPaintIn(plot, colour));
  const isBare = (row: number): boolean => shareOf(rowAt(row), (colour) => isPaintIn(plot, colour)) < 0.2;
  while (y >= 0 && y < plot.frame.height) {
    if (shareAt(y) >= GOES_ON) {
      seen.push(meanColour(alike(rowAt(y), last)));
      last = seen[Math.max(0, seen.length - 4)];
      y += way;
      continue;
    }
    let [ahead, bare] = [1, 0];
    const resumes = (): boolean => shareAt(y + way * ahead) >= SOLID && shareAt(y + way * (ahead + 1)) >= SOLID;
    while (ahead <= 2 * plot.size && bare <= insetOf(plot) && !resumes()) if (isBare(y + way * ahead++)) bare++;
    if (!resumes() || bare > insetOf(plot)) break;
    y += way * ahead;
  }
  return { y, colour: meanColour(seen), last };
}

/** Where the next colour of a stack begins, past a border or a gap. */
function nextPart(plot: Plot, foot: Foot, from: number, way: Way): { y: number; colour: number } | undefined {
  const rowAt = rowsOf(plot, foot);
  for (let y = from; Math.abs(y - from) <= insetOf(plot) + 2; y += way) {
    const colour = usualColour(rowAt(y + way));
    // A shadow is grey, and fades.
    const reach = tintOf(colour, plot.ground) > LEAST_TINT ? SAME_PAINT : SAME_PAINT / 2;
    const isSolid = (row: number): boolean => alike(rowAt(row), colour, reach).length >= SOLID * rowAt(row).length;
    if (!isPaintIn(plot, colour) || ![0, 1, 2].every((step) => isSolid(y + way * step))) continue;
    const goesPast = [foot.left - 4, foot.right + 3].every(
      (x) => apart(plot.frame.at(x, y + way), colour) <= SAME_PAINT,
    );
    if (!goesPast || isSolid(y + way * 0.7 * plot.size)) return { y, colour };
  }
  return undefined;
}

/** Compression smears a bar's colour a little past its end. */
function isBleed(part: BarPart, under: BarPart, ground: number): boolean {
  const isFaint = colourDistance(part.colour, ground) < 0.5 * colourDistance(under.colour, ground);
  return (
    heightOf(part) < BLEED && (isFaint || turnBetween(hueOn(part.colour, ground), hueOn(under.colour, ground)) < 30)
  );
}

function stackOn(plot: Plot, foot: Foot, base: number, way: Way): BarPart[] {
  const parts: BarPart[] = [];
  const rowAt = rowsOf(plot, foot);
  let next: { y: number; colour: number } | undefined = {
    y: Math.floor(base + way * (insetOf(plot) + 0.5)),
    colour: foot.colour,
  };
  while (next) {
    const { y, colour, last } = climb(plot, foot, next.y, way, next.colour);
    if (y === next.y) break;
    next = nextPart(plot, foot, y, way);
    const beyond = next?.colour ?? plot.ground;
    const shareAt = (row: number): number => coverage(usualColour(rowAt(row)), last, beyond);
    const edge = way > 0 ? y : y + 1;
    // A border between two parts belongs to both.
    const spill = next && Math.abs(next.y - y) > 1 ? Math.abs(next.y - y) / 2 : shareAt(y - way) - 1 + shareAt(y);
    const [start, end] = [parts.at(-1)?.end, edge + way * spill];
    const [top, bottom] = [Math.min(start ?? base, end), Math.max(start ?? base, end)];
    parts.push({ left: foot.left, right: foot.right, top, bottom, colour, start, end });
  }
  return parts.filter(
    (part, index) => index === 0 || index < parts.length - 1 || !isBleed(part, parts[index - 1], plot.ground),
  );
}

/** An area's edge slopes, and a bar's does not. Its corners may be round. */
function endsSquare(plot: Plot, stack: BarPart[]): boolean {
  const { left, right, end, top, colour } = stack[stack.length - 1];
  const outwards = end === top ? -1 : 1;
  const slack = Math.min(3 + 0.08 * (right - left), plot.size);
  const sides = [0.2, 0.8].map((share) => left + share * (right - left));
  const isPainted = (x: number, y: number): boolean => isPaintIn(plot, plot.frame.at(x, y));
  const goesOn = (x: number): boolean =>
    [1, 2, 3].every((step) => apart(plot.frame.at(x, end + outwards * (slack + 2 * step)), colour) <= SAME_PAINT);
  const inside = end - outwards * Math.min(slack, heightOf(boundsOf(stack)) / 2);
  return sides.every((x) => !goesOn(x) && [-1, 0, 1].some((off) => isPainted(x + off, inside)));
}

/** Zero, or on an axis that does not reach it, the lowest height at which there is solid paint. */
function baseOf(plot: Plot): number | undefined {
  if (plot.base !== undefined || plot.axes.length === 0) return plot.base;
  const [{ scale, ticks }] = plot.axes;
  const lowest = ticks[ticks.length - 1];
  const zero = placeOnScale(scale, 0);
  const step = lowest.at - ticks[ticks.length - 2].at;
  if (zero > plot.top - 2 && zero < plot.bottom + plot.size / 2) return zero;
  const inset = insetOf(plot);
  const paintedAt = (y: number): number => sumOf(feetAlong(plot, y), ({ left, right }) => right - left);
  for (let y = Math.ceil(plot.bottom) + 1; y > Math.min(lowest.at, plot.bottom) - 2 * inset; y--) {
    if ([0, 1, 2, 3].every((times) => paintedAt(y - times * inset) > plot.size)) return y + 1;
  }
  // The label at the foot may not have been read.
  return zero < lowest.at + 2.1 * step ? zero : undefined;
}

/** Each stack from its base outwards, from left to right. None unless they are bars beyond doubt. */
export async function findBars(plot: Plot, pause: Pause): Promise<BarPart[][]> {
  const base = baseOf(plot);
  if (base === undefined) return [];
  const ways: Way[] = plot.bottom - base > plot.size ? [-1, 1] : [-1];
  const stacks: BarPart[][] = [];
  for (const way of ways) {
    for (const foot of feetAlong(plot, Math.floor(base + way * (insetOf(plot) + 0.5)))) {
      if (foot.right - foot.left > 0.5 * widthOf(plot)) return [];
      if (stacks.length % 10 === 9) await pause();
      const stack = stackOn(plot, foot, base, way);
      if (stack.length > 0) stacks.push(stack);
    }
  }
  const weightOf = (stack: BarPart[]): number => sumOf(stack, areaOf);
  const width = weightedQuantile(stacks, ([part]) => widthOf(part), weightOf);
  const bars = stacks.filter(
    (stack) => Math.abs(widthOf(stack[0]) - width) <= 0.3 * width + 2 && endsSquare(plot, stack),
  );
  const tall = bars.filter((stack) => heightOf(boundsOf(stack)) > plot.size);
  const isSure = tall.length >= 2 && sumOf(bars, weightOf) >= 0.75 * sumOf(stacks, weightOf);
  return isSure ? bars.sort((a, b) => a[0].left - b[0].left) : [];
}
