/** Tells what a line ends in, from how wide the ink is at each step back from its tip. */
import type { Marker } from '../../page/diagram.ts';
import { median, splitWhere } from '../../page/statistics.ts';
import { advanced, COMPASS, heading, type Point } from './points.ts';
import { isSet, type Sheet } from './sheet.ts';

/** The ink of the lines alone. */
export interface Linework {
  sheet: Sheet;
  ink: Uint8Array;
  /** 255 inside small closed figures, such as a hollow arrowhead. `ink` has these filled. */
  hollows: Uint8Array;
}

export interface Tip {
  point: Point;
  /** Towards what the line points at. */
  way: Point;
  /** Half the line's width, in pixels. */
  half: number;
}

const HEAD = { longest: 2.6, widest: 1.1, latestStart: 1.4, detached: 0.5 };
const COUNTS = { longest: 3.6, widest: 1.3 };
/** In pixels: how fast the side of an arrowhead can move away from the line. */
const STEEPEST = 2.5;
/** As slopes. */
const SWERVES = [0, 0.2, -0.2];

export function halfWidthOf({ sheet, ink }: Linework, points: Point[]): number {
  const widthAt = (point: Point, way: Point): number => {
    const reach = (side: number): number => {
      let at = 0;
      while (at < 2 * sheet.size && isSet(sheet, ink, advanced(point, way, side * (at + 1)))) at++;
      return at;
    };
    return 1 + reach(1) + reach(-1);
  };
  const samples = points.filter((point, at) => at % 3 === 0 && isSet(sheet, ink, point));
  const widths = samples.map((point) => Math.min(widthAt(point, { x: 1, y: 0 }), widthAt(point, { x: 0, y: 1 })));
  return median(widths.filter((width) => width <= Math.min(...widths) + 2 + 0.3 * sheet.size)) / 2;
}

/** The outer edge of the outermost ink that ends within `limit` pixels of the line. It is past the limit if none does. */
function sideAt({ sheet, ink }: Linework, { point, way }: Tip, back: number, side: number, limit: number): number {
  const isInk = (aside: number): boolean => isSet(sheet, ink, advanced(point, way, -back, side * aside));
  let aside = Math.ceil(limit);
  while (aside >= 0 && isInk(aside)) aside -= 0.5;
  if (aside < 0) return Infinity;
  while (aside > 0 && !isInk(aside)) aside -= 0.5;
  return aside;
}

/** Half the width at each step, following each side outwards from the tip so that other lines are not counted. */
function outlineOf(work: Linework, tip: Tip): number[] {
  const { size } = work.sheet;
  const widest = Math.max(HEAD.widest * size, 4 * tip.half);
  const [left, right] = [-1, 1].map((side) => {
    let last = tip.half + 1;
    return Array.from({ length: Math.round(HEAD.longest * size + 4 * tip.half) }, (_, back) => {
      const aside = sideAt(work, tip, back, side, Math.min(widest, last + STEEPEST));
      last = aside < Infinity ? Math.max(aside, tip.half) : last + 1;
      return aside;
    });
  });
  // The axis may be a pixel off the middle.
  return left.map((aside, back) => Math.min((aside + right[back]) / 2, Math.min(aside, right[back]) + 0.75));
}

function isHollow({ sheet, hollows }: Linework, { point, way }: Tip, from: number, to: number): boolean {
  const steps = Array.from({ length: Math.max(0, Math.round(to - from)) }, (_, at) => from + at);
  return (
    steps.filter((back) => [-2, 0, 2].some((aside) => isSet(sheet, hollows, advanced(point, way, -back, aside))))
      .length >= 3
  );
}

/** An arrowhead or a diamond: it widens from the tip on both sides, and then ends. */
export function headAt(work: Linework, tip: Tip, length: number): Marker | undefined {
  const { size } = work.sheet;
  const halves = outlineOf(work, tip);
  // Further back on a short line is the head of its other end.
  const latest = Math.min(HEAD.latestStart * size, 0.3 * length);
  const isWide = (half: number): boolean => half >= tip.half + 0.75;
  const stretches = splitWhere([...halves.keys()], (a, b) => isWide(halves[a]) !== isWide(halves[b]));
  for (const steps of stretches) {
    const [first, last] = [steps[0], steps[steps.length - 1]];
    const widths = steps.map((back) => halves[back]).filter((half) => half < Infinity);
    const peak = Math.max(...widths);
    if (!isWide(halves[first]) || first > latest || last === halves.length - 1) continue;
    if (
      widths.length < Math.max(3, 0.2 * size) ||
      peak < Math.max(1.4 * tip.half, tip.half + Math.max(1.25, 0.1 * size))
    )
      continue;

    const widestAt = (widths.indexOf(peak) + widths.lastIndexOf(peak) + 1) / 2 / widths.length;
    if (widestAt < 0.3 || widths[0] > peak - 0.5) continue;
    const hollow = isHollow(work, tip, first, last);
    const tapers =
      widths.length > 0.7 * size &&
      widestAt < 0.62 &&
      widths[Math.floor(0.85 * widths.length)] < tip.half + 0.7 * (peak - tip.half);
    if (tapers) return hollow ? 'hollow diamond' : 'diamond';
    return hollow ? 'triangle' : 'arrow';
  }
  return undefined;
}

/** At the end of a thinned line, which stops short of the point, and on a curve does not quite aim at it. */
export function headNear(work: Linework, { point, way, half }: Tip, length: number): Marker | undefined {
  const { sheet, ink } = work;
  for (const swerve of SWERVES) {
    const aim = heading(point, advanced(point, way, 1, swerve));
    let reach = 0;
    for (let at = 1; at < HEAD.longest * sheet.size && at <= reach + HEAD.detached * sheet.size + 1; at++)
      if (isSet(sheet, ink, advanced(point, aim, at))) reach = at;
    const head = headAt(work, { point: advanced(point, aim, reach), way: aim, half }, length);
    if (head) return head;
  }
  return undefined;
}

/** Heads that touch each other have no outline of their own, but no line is as thick. */
export function isSwollen({ sheet, ink }: Linework, { point, way, half }: Tip): boolean {
  const radius = Math.max(2 * half + 0.25, 0.17 * sheet.size);
  const isThick = (back: number): boolean =>
    COMPASS.every((aside) => isSet(sheet, ink, advanced(advanced(point, way, -back), aside, radius)));
  return [-0.4, -0.2, 0, 0.2, 0.4, 0.6].some((back) => isThick(back * sheet.size));
}

/** Crow's-foot notation: a foot or a bar at the entity, and perhaps a ring or a bar behind it. */
export function countAt(work: Linework, tip: Tip): Marker | undefined {
  const { size } = work.sheet;
  const halves = Array.from({ length: Math.round(COUNTS.longest * size) }, (_, back) =>
    Math.min(...[-1, 1].map((side) => sideAt(work, tip, back, side, COUNTS.widest * size))),
  );
  const isWide = (back: number): boolean => halves[back] >= tip.half + 0.15 * size && halves[back] < Infinity;
  const figures = splitWhere([...halves.keys()].filter(isWide), (a, b) => b > a + 1);
  const [nearest] = figures;
  if (!nearest) return undefined;
  const isBar = ({ length }: number[]): boolean => length <= 2 * tip.half + 2;
  const widthAt = (share: number): number => halves[nearest[0] + Math.round(share * size)];
  const hasFoot = nearest[0] < 0.3 * size && !isBar(nearest) && widthAt(0.08) > widthAt(0.5);
  const hasRing = figures.some((figure) => {
    const [from, to] = [Math.max(figure[0], hasFoot ? 0.9 * size : 0), figure[figure.length - 1]];
    return to - from > 0.35 * size && (isHollow(work, tip, from, to) || to - from > 0.6 * size);
  });
  if (hasFoot) return hasRing ? 'zero or more' : 'one or more';
  if (!isBar(nearest) || nearest[0] < 2) return undefined;
  return hasRing ? 'zero or one' : 'one';
}
