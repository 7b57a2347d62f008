/** A quick look for what every diagram has: labels in shapes or under icons, with a thin line leading away. */
import { apart } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { centreX, centreY, heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import type { Label } from './labels.ts';

/** In levels of 255: a shape's edge, and a line on the paper. */
const CONTRAST = { edge: 14, line: 20 };
/** In heights of the label. */
const FARTHEST_EDGE = 9;
const MOST_PROBED = 150;

type Probe = (x: number, y: number) => number;

/** In pixels, to the first change of colour. */
function clearance(colour: Probe, x: number, y: number, dx: number, dy: number, limit: number): number {
  let at = 0;
  while (
    at < limit &&
    apart(colour(x + at * dx, y + at * dy), colour(x + (at + 2) * dx, y + (at + 2) * dy)) < CONTRAST.edge
  )
    at++;
  return at;
}

/** Whether a thin line with clear paper on both hands leaves this side of a rectangle, at a right angle or aslant. */
function hasSpoke(colour: Probe, from: number, to: number, at: number, outward: number, size: number): boolean {
  const hand = Math.ceil(0.4 * size);
  const isLine = (along: number, away: number): boolean => {
    const across = at + outward * Math.round(away * size);
    const paper = colour(along - hand, across);
    const contrast = apart(colour(along, across), paper);
    // The paper may have a grid, which is much fainter than the line.
    const isPaper = (hands: number): boolean =>
      apart(colour(along + hands * hand, across), paper) < Math.max(CONTRAST.edge, contrast / 3);
    return contrast > CONTRAST.line && [-2, 1, 2].every(isPaper);
  };
  const goesOn = (along: number, away: number): boolean => {
    for (let aside = -hand * 2; aside <= hand * 2; aside++) if (isLine(along + aside, away)) return true;
    return false;
  };
  for (let along = from + hand; along <= to - hand; along++) {
    for (const away of [0.7, 1, 1.9]) {
      if (isLine(along, away) && [0.3, 0.6, 0.9, 1.2, 1.5].filter((more) => goesOn(along, away + more)).length >= 2)
        return true;
    }
  }
  return false;
}

/** The shape round a label, or the room that an icon over it would take. */
function bodyOf(colour: Probe, label: Label): Rect | undefined {
  const size = heightOf(label);
  const [x, y, limit] = [Math.round(centreX(label)), Math.round(centreY(label)), FARTHEST_EDGE * size];
  const left = clearance(colour, label.left - 2, y, -1, 0, limit);
  const right = clearance(colour, label.right + 1, y, 1, 0, limit);
  const up = clearance(colour, x, label.top - 2, 0, -1, limit);
  const down = clearance(colour, x, label.bottom + 1, 0, 1, limit);
  if (Math.max(left, right, up, down) < limit && Math.abs(left - right) < 2.5 * size)
    return {
      left: label.left - left - 4,
      top: label.top - up - 4,
      right: label.right + right + 3,
      bottom: label.bottom + down + 3,
    };
  return up < 1.5 * size
    ? { left: x - 2 * size, top: label.top - 4 * size, right: x + 2 * size, bottom: label.bottom }
    : undefined;
}

/** The labels that look like those of nodes. It reads a few thousand pixels for each. */
export function likelyNodes(pixels: Pixels, labels: Label[]): Label[] {
  const { width, height } = pixels;
  const colour: Probe = (x, y) =>
    colourAt(pixels, Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x)));
  const turned: Probe = (y, x) => colour(x, y);
  const index = new RowIndex(labels);
  // Running text, lists and tables have neighbours all round.
  const roomy = labels.filter(
    (label) =>
      widthOf(label) < 25 * heightOf(label) && index.near(label, heightOf(label), 1.5 * heightOf(label)).length < 4,
  );
  const stride = Math.ceil(roomy.length / MOST_PROBED);
  return roomy.filter((label, at) => {
    const body = at % stride === 0 && bodyOf(colour, label);
    if (!body) return false;
    const { left, top, right, bottom } = body;
    const size = heightOf(label);
    return (
      hasSpoke(colour, left, right, bottom, 1, size) ||
      hasSpoke(colour, left, right, top, -1, size) ||
      hasSpoke(turned, top, bottom, right, 1, size) ||
      hasSpoke(turned, top, bottom, left, -1, size)
    );
  });
}
