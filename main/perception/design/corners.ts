/** Measures the radius of a panel's corners, by drawing each radius in turn and comparing. */
import { apart, channelsOf } from '../../page/colour.ts';
import type { Side } from '../../page/design.ts';
import type { Pixels } from '../../page/pixels.ts';
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { colourNear } from './palette.ts';
import type { Rim } from './rims.ts';

const LARGEST_RADIUS = 64;
/** A radius of 1 cannot be told from blur. */
const SMALLEST_RADIUS = 2;
/** A corner that differs more from every drawing, as a share of its contrast and in levels, has some other shape. */
const WORST_FIT = 0.35;
const NOISE = 4;
const CORNERS = [
  ['top', 'left'],
  ['top', 'right'],
  ['bottom', 'left'],
  ['bottom', 'right'],
] as const;

const clamped = (share: number): number => Math.max(0, Math.min(1, share));

/** `colourAt` counts from the corner inwards. Only the two sides and the diagonal are compared, as text keeps off them. */
function fitRadius(colourAt: (x: number, y: number) => number, most: number, fill: number, rim: Rim): number {
  const [inner, edge, outer] = [fill, rim.border?.colour ?? fill, rim.outside].map(channelsOf);
  const thickness = rim.border?.thickness ?? 0;
  const places: { x: number; y: number; seen: number[]; square: number }[] = [];
  const errorAt = (depth: number, seen: number[]): number => {
    const covered = clamped(depth + 0.5);
    const filled = clamped(depth + 0.5 - thickness);
    let error = 0;
    for (let part = 0; part < 3; part++)
      error += (outer[part] * (1 - covered) + edge[part] * (covered - filled) + inner[part] * filled - seen[part]) ** 2;
    return error;
  };
  const compare = (x: number, y: number): void => {
    const seen = channelsOf(colourAt(x, y));
    places.push({ x: x + 0.5, y: y + 0.5, seen, square: errorAt(Math.min(x, y) + 0.5, seen) });
  };
  for (let step = 0; step < most; step++) {
    compare(step, 0);
    compare(0, step);
    if (step <= 0.3 * most + 2) compare(step, step);
  }
  let [best, least] = [0, Infinity];
  for (let radius = 0; radius <= most; radius++) {
    let error = 0;
    for (let at = 0; at < places.length && error < least; at++) {
      const { x, y, seen, square } = places[at];
      error +=
        x < radius && y < radius ? errorAt(radius - Math.sqrt((radius - x) ** 2 + (radius - y) ** 2), seen) : square;
    }
    if (error < least) [best, least] = [radius, error];
  }
  return Math.sqrt(least / places.length / 3) <= WORST_FIT * apart(rim.border?.colour ?? fill, rim.outside) + NOISE
    ? best
    : 0;
}

/** That of at least two corners, so that what lies over one of them does not count. */
export function radiusOf(pixels: Pixels, rect: Rect, fill: number, rims: Record<Side, Rim>): number | undefined {
  const most = Math.min(LARGEST_RADIUS, Math.ceil(Math.min(widthOf(rect), heightOf(rect)) / 2));
  const radii = CORNERS.map(([level, upright]) => {
    const [one, other] = [rims[level], rims[upright]];
    if (one.open || other.open || Boolean(one.border) !== Boolean(other.border)) return 0;
    const colourAt = (x: number, y: number): number =>
      colourNear(
        pixels,
        upright === 'left' ? rect.left + x : rect.right - 1 - x,
        level === 'top' ? rect.top + y : rect.bottom - 1 - y,
      );
    const edge = one.border?.colour ?? fill;
    // A shadow is fainter at a corner than along a side.
    const outside = one.shadow || other.shadow ? colourAt(-1, -1) : one.outside;
    return apart(edge, outside) > 0 ? fitRadius(colourAt, most, fill, { ...one, outside }) : 0;
  }).sort((a, b) => b - a);
  return radii[1] >= SMALLEST_RADIUS ? radii[1] : undefined;
}
