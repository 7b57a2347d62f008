/** Finds arrows by how a stroke widens with the distance from one of its ends: a head, then a much thinner shaft. */
import { boundsOf, type Rect, rectAt } from '../../page/rect.ts';
import { bestOf, median, shareOf, sumOf } from '../../page/statistics.ts';
import { distanceBetween, type Point } from './stroke.ts';

export interface Arrow extends Rect {
  tip: Point;
  tail: Point;
  /** Of length 1, from the neck to the tip. */
  heading: Point;
  thickness: number;
  /** Its shaft narrows to a point, as the screenshot tools of WeChat, QQ and Snipaste draw it. */
  tapered: boolean;
  /** Its shaft swells again on the way, as a chart's line does at each dot. */
  beaded: boolean;
  points: Point[];
}

/** The pixels at one distance from the tip. */
interface Slice {
  points: Point[];
  middle: Point;
  width: number;
}

const SLICE = 2;
const DIRECTIONS = 16;
/** In text heights. An icon is shorter. */
const SHORTEST = 2;
const LONGEST_HEAD = 7;
const NARROWEST_HEAD = 7;

function sliceOf(points: Point[]): Slice {
  const farthest = (from: Point): Point => bestOf(points, (point) => distanceBetween(point, from)) as Point;
  const one = farthest(points[0]);
  const other = farthest(one);
  const middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
  return { points, middle, width: distanceBetween(one, other) + 1 };
}

/** Follows the stroke outwards, and leaves what does not touch the slice before, such as another arrow. */
function slicesFrom(tip: Point, points: Point[]): Slice[] {
  const rings: Point[][] = [];
  for (const point of points) (rings[Math.floor(distanceBetween(point, tip) / SLICE)] ??= []).push(point);
  const slices = [sliceOf(rings[0])];
  for (let ring = 1; rings[ring]; ring++) {
    const { middle, width } = slices[ring - 1];
    const own = rings[ring].filter((point) => distanceBetween(point, middle) <= width / 2 + 3 * SLICE);
    if (own.length === 0) break;
    slices.push(sliceOf(own));
  }
  return slices;
}

/** The first slice past the barbs, where the width falls at once and stays low. */
function neckOf(widths: number[], longest: number): { barbs: number; neck: number } | undefined {
  for (let barbs = 1, index = 2; index < Math.min(widths.length, longest); index++) {
    if (widths[index] >= widths[barbs]) barbs = index;
    else if (widths[index] <= 0.6 * widths[barbs] && widths[barbs] >= NARROWEST_HEAD) return { barbs, neck: index };
  }
  return undefined;
}

/** Both edges of a head run straight from its tip to a barb, alike on either side, with nothing else about. */
function isCleanHead(tip: Point, heading: Point, head: Point[], nearby: number): boolean {
  if (head.length < 0.85 * nearby) return false;
  const places = head.map(({ x, y }) => ({
    x: (tip.x - x) * heading.x + (tip.y - y) * heading.y,
    y: (x - tip.x) * heading.y - (y - tip.y) * heading.x,
  }));
  const [one, other] = [1, -1].map((side) => bestOf(places, ({ x, y }) => side * y + 0.1 * x) as Point);
  const isAlike = (a: number, b: number): boolean =>
    Math.min(a, b) + 1 >= 0.55 * Math.max(a, b) && Math.min(a, b) > 1.5;
  const isDrawnTo = (end: Point): boolean =>
    [0.25, 0.5, 0.75].every((share) => {
      const spot = { x: share * end.x, y: share * end.y };
      return places.some((place) => distanceBetween(place, spot) <= 1.2 + 0.06 * end.x);
    });
  const isWithin = ({ x, y }: Point): boolean =>
    Math.abs(y) <= Math.abs(y > 0 ? one.y / one.x : other.y / other.x) * x + 2 + 0.15 * one.y;
  // A head ends at its barbs. A chart's dot is still wide well past its widest.
  const pastBarbs = 1.3 * Math.max(one.x, other.x) + 1;
  const isRound = places.filter(({ x, y }) => x > pastBarbs && Math.abs(y) > 0.55 * one.y).length >= 2;
  return (
    !isRound &&
    isAlike(one.y, -other.y) &&
    isAlike(one.x, other.x) &&
    [one, other, { x: one.x, y: 0 }].every(isDrawnTo) &&
    shareOf(places, isWithin) >= 0.95
  );
}

function arrowFrom(tip: Point, points: Point[], textHeight: number): Arrow | undefined {
  const slices = slicesFrom(tip, points);
  const widths = slices.map(({ width }) => width);
  const head = neckOf(widths, (LONGEST_HEAD * textHeight) / SLICE);
  if (!head || slices.length * SLICE < SHORTEST * textHeight) return undefined;
  const { barbs, neck } = head;
  const [span, shaft] = [widths[barbs], slices.slice(neck + 1)];
  const upper = shaft.slice(0, Math.max(2, neck));
  const thickness = median(upper.map(({ width }) => width));
  // A chart's diamond narrows as slowly as it widened.
  const isBarbed = barbs >= 2 && neck - barbs <= Math.max(2, 0.55 * barbs) && span >= 1.7 * thickness + 1;
  const isInProportion = span >= 0.45 * Math.max(neck * SLICE, textHeight) && shaft.length >= 0.7 * neck;
  if (!isBarbed || !isInProportion || shareOf(upper, ({ width }) => width <= 1.4 * thickness + 1) < 0.8)
    return undefined;
  const base = upper[Math.min(1, upper.length - 1)].middle;
  const length = distanceBetween(tip, base);
  const heading = { x: (tip.x - base.x) / length, y: (tip.y - base.y) / length };
  const own = slices.flatMap((slice) => slice.points);
  const isOfHead = (point: Point): boolean => distanceBetween(point, tip) < (neck + 1) * SLICE;
  if (!isCleanHead(tip, heading, own.filter(isOfHead), points.filter(isOfHead).length)) return undefined;
  const lower = shaft.slice(Math.floor(0.75 * shaft.length));
  return {
    ...boundsOf(own.map(rectAt)),
    tip,
    tail: slices[slices.length - 1].middle,
    heading,
    thickness,
    tapered: thickness >= 4 && sumOf(lower, ({ width }) => width) / lower.length < 0.6 * thickness,
    beaded: shaft.slice(neck, -2 * neck).some(({ width }) => width >= Math.max(0.75 * span, 2.5 * thickness)),
    points: own,
  };
}

export function arrowsIn(points: Point[], textHeight: number): Arrow[] {
  if (points.length < SHORTEST * textHeight) return [];
  const ends = Array.from({ length: DIRECTIONS }, (_, turn) => {
    const [across, down] = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * (turn + 0.1)) / DIRECTIONS));
    return bestOf(points, ({ x, y }) => across * x + down * y) as Point;
  });
  const found = [...new Set(ends)].flatMap((end) => arrowFrom(end, points, textHeight) ?? []);
  // A blunt tip is found at each of its corners.
  const lengthOf = ({ tip, tail }: Arrow): number => distanceBetween(tip, tail);
  const arrows: Arrow[] = [];
  for (const arrow of found.sort((a, b) => lengthOf(b) - lengthOf(a))) {
    if (arrows.every(({ tip }) => distanceBetween(tip, arrow.tip) > textHeight)) arrows.push(arrow);
  }
  return arrows;
}
