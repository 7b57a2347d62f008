/** A quick look for what every diagram has: labels in shapes or under icons, with a thin line leading away. */
import { apart } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { boundsOf, centreX, centreY, heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { shareOf } from '../../page/statistics.ts';
import { type Label, wrappedTogether } from './labels.ts';

/** In levels of 255: a shape's edge, a line on the paper, and the noise of JPEG in the pixels beside a letter. */
const CONTRAST = { edge: 12, line: 20, ringing: 30 };
/** In heights of the label. A spoke is longer than any stroke of a letter, and may begin after a gap or an arrowhead. */
const FARTHEST_EDGE = 9;
const SPOKE = { length: 1.5, starts: [0.35, 0.6, 1.3], widestGap: 0.5 };
const MOST_PROBED = 120;

type Probe = (x: number, y: number) => number;

/** In pixels, to the first change of colour. */
function clearance(colour: Probe, x: number, y: number, dx: number, dy: number, limit: number): number {
  let at = 0;
  while (
    at < limit &&
    apart(colour(x + at * dx, y + at * dy), colour(x + (at + 2) * dx, y + (at + 2) * dy)) <
      (at < 6 && limit > 6 ? CONTRAST.ringing : CONTRAST.edge)
  )
    at++;
  return at;
}

/** Whether a thin line with clear paper on both hands leaves this side of a rectangle, at a right angle or aslant. */
function hasSpoke(colour: Probe, from: number, to: number, side: number, outward: number, size: number): boolean {
  const hand = Math.ceil(0.35 * size);
  const isLine = (along: number, away: number): boolean => {
    const across = side + outward * away;
    const paper = colour(along - hand, across);
    const contrast = apart(colour(along, across), paper);
    // The paper may have a grid, which is much fainter than the line.
    const isPaper = (hands: number): boolean =>
      apart(colour(along + hands * hand, across), paper) < Math.max(CONTRAST.edge, contrast / 3);
    return contrast > CONTRAST.line && isPaper(1) && isPaper(2) && isPaper(-2);
  };
  const goesOn = (start: number, first: number): boolean => {
    let [along, last, drawn] = [start, first, 0];
    for (let away = first + 1; away - last < SPOKE.widestGap * size + 1; away++) {
      const aside = [0, -1, 1, -2, 2].find((by) => isLine(along + by, away));
      if (aside === undefined) continue;
      [along, last, drawn] = [along + aside, away, drawn + 1];
      if (away - first > SPOKE.length * size) return drawn > 0.5 * SPOKE.length * size;
    }
    return false;
  };
  return SPOKE.starts.some((start) => {
    const away = Math.round(start * size);
    for (let along = from + hand; along <= to - hand; along++)
      if (isLine(along, away) && goesOn(along, away)) return true;
    return false;
  });
}

/** The shape round a label, unless it is a cell whose top edge runs on into the next. */
function shapeRound(colour: Probe, label: Rect, size: number): Rect | undefined {
  const [x, y, limit] = [Math.round(centreX(label)), Math.round(centreY(label)), FARTHEST_EDGE * size];
  const left = label.left - 4 - clearance(colour, label.left - 2, y, -1, 0, limit);
  const right = label.right + 3 + clearance(colour, label.right + 1, y, 1, 0, limit);
  if (Math.abs(left + right - 2 * x) > 3 * size || right - left >= widthOf(label) + 2 * limit) return undefined;
  const top = label.top - 4 - clearance(colour, x, label.top - 2, 0, -1, limit);
  let bottom = label.bottom + 3 + clearance(colour, x, label.bottom + 1, 0, 1, limit);
  if (Math.max(label.top - top, bottom - label.bottom) >= limit) return undefined;
  const edgeAt = (at: number): number =>
    Math.max(...[0, 1, 2, 3].map((down) => apart(colour(at, top + down), colour(at, top - 4))));
  // A grid on the paper runs on too, but is fainter.
  const runsOn = (at: number): boolean => edgeAt(at) > Math.max(CONTRAST.edge, 0.6 * edgeAt(x));
  if (
    [
      [left, -1],
      [right, 1],
    ].some(([corner, way]) => [0.7, 1, 1.3].every((by) => runsOn(corner + way * Math.round(by * size))))
  )
    return undefined;
  // The side of a class goes on below its name.
  while (bottom < top + 3 * limit && clearance(colour, left + 2, bottom + 3, -1, 0, 3) < 3) bottom += 3;
  return { left, top, right, bottom };
}

/** The room of an icon over a label: something is drawn there, and not to its sides. */
function iconOver(colour: Probe, label: Rect, size: number): Rect | undefined {
  const x = Math.round(centreX(label));
  const paper = colour(label.left - 3, label.top);
  const isDrawn = (aside: number): boolean =>
    shareOf(
      [0.8, 1.1, 1.4, 1.7, 2, 2.3, 2.6],
      (up) => apart(colour(x + Math.round(aside * size), label.top - Math.round(up * size)), paper) > CONTRAST.line,
    ) > 0.4;
  if (![-0.7, 0, 0.7].some(isDrawn) || [-4.5, 4.5].some(isDrawn)) return undefined;
  const half = Math.round(([1, 1.5, 2, 2.5, 3].find((aside) => !isDrawn(aside)) ?? 3.5) * size);
  return { left: x - half, top: label.top - 2 * half - size, right: x + half, bottom: label.bottom };
}

/** The labels that look like those of nodes. It reads a few thousand pixels for each. */
export function likelyNodes(pixels: Pixels, labels: Label[]): Label[] {
  const { width, height } = pixels;
  const colour: Probe = (x, y) =>
    colourAt(pixels, Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x)));
  const turned: Probe = (y, x) => colour(x, y);
  const index = new RowIndex(labels);
  const blocks = wrappedTogether(labels).filter(
    (lines) => lines.length <= 4 && widthOf(lines[0]) < 25 * heightOf(lines[0]),
  );
  const stride = Math.ceil(blocks.length / MOST_PROBED);
  return blocks.flatMap((lines, at) => {
    if (at % stride > 0) return [];
    const [block, size] = [boundsOf(lines), heightOf(lines[0])];
    const isUnderText = index.near(lines[0], 0, 3 * size).some((other) => other.bottom <= block.top);
    const body = shapeRound(colour, block, size) ?? (isUnderText ? undefined : iconOver(colour, block, size));
    if (!body) return [];
    const { left, top, right, bottom } = body;
    const isJoined =
      hasSpoke(colour, left, right, bottom, 1, size) ||
      hasSpoke(colour, left, right, top, -1, size) ||
      hasSpoke(turned, top, bottom, right, 1, size) ||
      hasSpoke(turned, top, bottom, left, -1, size);
    return isJoined ? [lines[0]] : [];
  });
}
