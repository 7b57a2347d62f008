/** The straight lines and plain rectangles of a page, which show its tables. */
import type { Matrix, Path } from 'mupdf';
import { between, type Box, padded } from '../../page/box.ts';
import { RowIndex, toRect } from '../../page/rect.ts';

export interface Fill {
  box: Box;
  /** From 0 to 1. */
  lightness: number;
}

/** In pixels: how far a line may stray from level or upright, and the least length of one. */
const ASKEW = 1;
const SHORTEST = 4;
/** A map or a plot has more lines and fills than any table. */
export const MOST_LINEWORK = 20_000;
/** In pixels: how far outside a fill its neighbour's colour is looked for. */
const OUTSIDE = 1;
const SAME_LIGHTNESS = 0.01;

/** The level and upright sides of a path, and the bounds of each part of it that has no other sides. */
export function straightPartsOf(path: Path, [a, b, c, d, e, f]: Matrix): { sides: Box[]; blocks: Box[] } {
  const sides: Box[] = [];
  const parts: { xs: number[]; ys: number[]; straight: boolean }[] = [];
  function reach(x: number, y: number, isLine: boolean): void {
    const part = parts.at(-1);
    if (!part) return;
    const [fromX, fromY] = [part.xs[part.xs.length - 1], part.ys[part.ys.length - 1]];
    const side = between(Math.min(x, fromX), Math.min(y, fromY), Math.max(x, fromX), Math.max(y, fromY));
    const isLong = Math.max(side.width, side.height) >= SHORTEST;
    if (isLong && isLine && Math.min(side.width, side.height) <= ASKEW) sides.push(side);
    // The mitred end of a border is a short slanting side.
    else if (Math.min(side.width, side.height) > 2 * SHORTEST) part.straight = false;
    part.xs.push(x);
    part.ys.push(y);
  }
  path.walk({
    moveTo: (x, y) => void parts.push({ xs: [a * x + c * y + e], ys: [b * x + d * y + f], straight: true }),
    lineTo: (x, y) => reach(a * x + c * y + e, b * x + d * y + f, true),
    curveTo: (_x1, _y1, _x2, _y2, x, y) => reach(a * x + c * y + e, b * x + d * y + f, false),
    closePath: () => reach(parts.at(-1)?.xs[0] ?? 0, parts.at(-1)?.ys[0] ?? 0, true),
  });
  const blocks = parts
    .filter(({ xs, straight }) => straight && xs.length > 2 && xs.length <= 10)
    .map(({ xs, ys }) => between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)))
    .filter(({ width, height }) => Math.max(width, height) >= SHORTEST);
  return { sides, blocks };
}

/** The sides of fills at which the colour changes. A word processor paints one shaded cell in several pieces. */
export function edgesOf(fills: Fill[]): Box[] {
  const painted = new RowIndex(fills.map(({ box, lightness }, order) => ({ ...toRect(box), lightness, order })));
  function lightnessAt(x: number, y: number): number {
    const under = painted.near({ left: x, right: x, top: y, bottom: y }, 0, 0);
    return under.reduce((top, fill) => (fill.order > top.order ? fill : top), { order: -1, lightness: 1 }).lightness;
  }
  return fills.flatMap(({ box }) => {
    const { left, top, right, bottom } = toRect(box);
    return [
      between(left, top, right, top),
      between(left, bottom, right, bottom),
      between(left, top, left, bottom),
      between(right, top, right, bottom),
    ]
      .filter(({ x, y, width, height }) => {
        const [midX, midY] = [x + width / 2, y + height / 2];
        const [across, down] = width > height ? [0, OUTSIDE] : [OUTSIDE, 0];
        const change = lightnessAt(midX - across, midY - down) - lightnessAt(midX + across, midY + down);
        return Math.abs(change) > SAME_LIGHTNESS;
      })
      .map((edge) => padded(edge, 0.5));
  });
}
