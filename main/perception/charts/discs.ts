/** Finds the circle of a pie or a ring from the curved edge of one of its slices. */
import { apart } from '../../page/colour.ts';
import { centreX, centreY, heightOf, widthOf } from '../../page/rect.ts';
import { bestOf, median, quantile, shareOf, sumOf } from '../../page/statistics.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { isPaint, SAME_PAINT, usualColour } from './paint.ts';
import type { PaintPatch } from './patches.ts';

interface Circle {
  x: number;
  y: number;
  radius: number;
}

export interface Disc extends Circle {
  /** The radius of a ring's hole, or 0. */
  hole: number;
  ground: number;
}

type Spot = [x: number, y: number];

/** In pixels. A smaller one is an icon. */
const SMALLEST_RADIUS = 32;
const MOST_TRIED = 30;
const RAYS = evenlySpaced(0, 360, 72);

/** Angles are in degrees, clockwise from the top. */
export function spotAt({ x, y }: Circle, angle: number, radius: number): Spot {
  return [x + radius * Math.sin((angle * Math.PI) / 180), y - radius * Math.cos((angle * Math.PI) / 180)];
}

export const distanceFrom = (circle: Circle, [x, y]: Spot): number => Math.hypot(x - circle.x, y - circle.y);

/** The first paint that is met from each side of a patch, in order round it. */
function outlineOf(patch: PaintPatch, page: Frame): Spot[] {
  const { left, top, right, bottom, stride, colour } = patch;
  const meet = (x: number, y: number, across: number, down: number, length: number): Spot[] => {
    const isOwn = (step: number): boolean => apart(page.at(x + across * step, y + down * step), colour) <= SAME_PAINT;
    for (let step = 1; step < length; step++)
      if (isOwn(step) && isOwn(step + 2)) return isOwn(0) ? [] : [[x + across * step, y + down * step]];
    return [];
  };
  const margin = 2 * stride;
  const [columns, rows] = [evenlySpaced(left, right, 14), evenlySpaced(top, bottom, 14)];
  const spots = [
    ...columns.flatMap((x) => [
      ...meet(x, top - margin, 0, 1, heightOf(patch)),
      ...meet(x, bottom + margin, 0, -1, heightOf(patch)),
    ]),
    ...rows.flatMap((y) => [
      ...meet(left - margin, y, 1, 0, widthOf(patch)),
      ...meet(right + margin, y, -1, 0, widthOf(patch)),
    ]),
  ];
  const angleOf = ([x, y]: Spot): number => Math.atan2(y - centreY(patch), x - centreX(patch));
  return spots.sort((a, b) => angleOf(a) - angleOf(b));
}

/** By least squares. */
function circleThrough(spots: Spot[]): Circle {
  const [meanX, meanY] = [0, 1].map((axis) => sumOf(spots, (spot) => spot[axis]) / spots.length);
  const sum = (term: (x: number, y: number) => number): number => sumOf(spots, ([x, y]) => term(x - meanX, y - meanY));
  const [xx, xy, yy] = [sum((x) => x * x), sum((x, y) => x * y), sum((_, y) => y * y)];
  const [alongX, alongY] = [sum((x, y) => x * (x * x + y * y)) / 2, sum((x, y) => y * (x * x + y * y)) / 2];
  const [x, y] = [(alongX * yy - alongY * xy) / (xx * yy - xy * xy), (alongY * xx - alongX * xy) / (xx * yy - xy * xy)];
  return { x: meanX + x, y: meanY + y, radius: Math.sqrt(x * x + y * y + (xx + yy) / spots.length) };
}

const onEdge = (circle: Circle, spots: Spot[], reach: number): Spot[] =>
  spots.filter((spot) => Math.abs(distanceFrom(circle, spot) - circle.radius) < reach);

/** The circle that holds the patch and follows most of its outline. */
function arcOf(patch: PaintPatch, page: Frame): Circle | undefined {
  const outline = outlineOf(patch, page);
  const fits = ({ x, y, radius }: Circle): boolean =>
    radius >= 0.8 * SMALLEST_RADIUS &&
    Math.min(x, y, page.width - x, page.height - y) > 0.9 * radius &&
    radius < 3 * Math.hypot(widthOf(patch), heightOf(patch));
  const circles = outline
    .flatMap((_, index) =>
      index % 2
        ? []
        : [4, 8].map((step) =>
            circleThrough([0, 1, 2].map((times) => outline[(index + times * step) % outline.length])),
          ),
    )
    .filter(
      (circle) => fits(circle) && shareOf(outline, (spot) => distanceFrom(circle, spot) < circle.radius + 3) > 0.85,
    );
  const best = bestOf(circles, (circle) => onEdge(circle, outline, 1.3).length);
  return best && onEdge(best, outline, 1.3).length >= 10 ? circleThrough(onEdge(best, outline, 1.3)) : undefined;
}

/** Looks for the edge all the way round, and fits the circle again. */
function discAround(rough: Circle, page: Frame): Disc | undefined {
  const colourAt = (circle: Circle, angle: number, radius: number): number => page.at(...spotAt(circle, angle, radius));
  const ground = usualColour(
    RAYS.map((angle) => colourAt(rough, angle, 1.12 * rough.radius + 4)),
    8,
  );
  let circle = rough;
  let share = 0;
  for (const slack of [0.2, 0.08, 0.05]) {
    const { radius } = circle;
    const radii = evenlySpaced((1 + slack) * radius + 3, (1 - slack) * radius - 3, Math.ceil(2 * slack * radius + 6));
    const edge = RAYS.flatMap((angle): Spot[] => {
      const from = circle;
      const isSolid = (at: number): boolean =>
        isPaint(colourAt(from, angle, at), ground) &&
        [2, 5].every((step) => apart(colourAt(from, angle, at - step), colourAt(from, angle, at)) <= SAME_PAINT);
      const found = radii.find(isSolid);
      return found === undefined || found === radii[0] ? [] : [spotAt(circle, angle, found)];
    });
    if (edge.length < RAYS.length / 3) return undefined;
    const first = circleThrough(edge);
    const off = quantile(
      edge.map((spot) => Math.abs(distanceFrom(first, spot) - first.radius)),
      0.7,
    );
    circle = circleThrough(onEdge(first, edge, off + 0.5));
    share = onEdge(circle, edge, 2 + 0.01 * circle.radius).length / RAYS.length;
  }
  if (!(share > 0.75 && circle.radius >= SMALLEST_RADIUS)) return undefined;
  const inwards = evenlySpaced(circle.radius - 4, 0, Math.ceil(circle.radius));
  const holes = RAYS.map((angle) => {
    const outer = colourAt(circle, angle, circle.radius - 4);
    // The innermost paint of that slice, so that a label on it is passed.
    return (
      inwards.findLast((radius) =>
        [0, 1].every((step) => apart(colourAt(circle, angle, radius + step), outer) <= 1.5 * SAME_PAINT),
      ) ?? circle.radius
    );
  });
  const hole = median(holes);
  return { ...circle, ground, hole: hole > 0.2 * circle.radius ? hole : 0 };
}

export function findDiscs(patches: PaintPatch[], page: Frame): Disc[] {
  // A button or a banner has holes too, where its text is.
  const hasCorners = ({ left, top, right, bottom, stride, colour }: PaintPatch): boolean =>
    [left + stride, right - stride].every((x) =>
      [top + stride, bottom - stride].every((y) => apart(page.at(x, y), colour) <= SAME_PAINT),
    );
  const isCurved = (patch: PaintPatch): boolean =>
    patch.fill < 0.92 &&
    !hasCorners(patch) &&
    patch.fill > 0.1 &&
    Math.min(widthOf(patch), heightOf(patch)) > 0.6 * SMALLEST_RADIUS;
  const discs: Disc[] = [];
  for (const patch of patches
    .filter(isCurved)
    .sort((a, b) => b.area - a.area)
    .slice(0, MOST_TRIED)) {
    if (discs.some((disc) => distanceFrom(disc, patch.seed) < disc.radius + 2)) continue;
    const arc = arcOf(patch, page);
    const disc = arc && discAround(arc, page);
    if (disc) discs.push(disc);
  }
  return discs;
}
