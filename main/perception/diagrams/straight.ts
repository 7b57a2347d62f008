/** Level and upright lines, solid or dashed, and the frames that they make. */
import { extend, grown, type Rect, shareInside, widthOf } from '../../page/rect.ts';
import { median } from '../../page/statistics.ts';
import type { Sheet } from './sheet.ts';

export interface Straight extends Rect {
  /** The share of its length that is drawn. */
  drawn: number;
}

/** In a plane, for what text covers: a line may go on under it. */
export const HIDDEN = 1;
const WIDEST_DASH_GAP = 0.75;
const LEAST_DRAWN = 0.3;
const ROUNDEST_CORNER = 3;
/** More are a grid, whose every cell would be tried. */
const MOST_SIDES = 400;

/** An upright line comes with x and y swapped, so that both kinds are handled alike. */
export function straightsOf(
  { width, height, size }: Sheet,
  plane: Uint8Array,
  shortest: number,
  upright = false,
): Straight[] {
  const [rows, length, across, along] = upright ? [width, height, 1, width] : [height, width, width, 1];
  const lines: Straight[] = [];
  let open: Straight[] = [];
  for (let y = 0; y < rows; y++) {
    const current: Straight[] = [];
    for (let x = 0; x < length; x++) {
      if (plane[y * across + x * along] !== 255) continue;
      const left = x;
      let [right, count, gap] = [x, 0, 0];
      for (; x < length && gap <= WIDEST_DASH_GAP * size; x++) {
        const value = plane[y * across + x * along];
        gap = value ? 0 : gap + 1;
        if (value !== 255) continue;
        right = x + 1;
        count++;
      }
      const line = { left, right, top: y, bottom: y + 1, drawn: count / (right - left) };
      if (right - left < shortest || line.drawn < LEAST_DRAWN) continue;
      const above = open.find(
        (other) =>
          Math.min(other.right, right) - Math.max(other.left, left) > 0.6 * Math.max(widthOf(other), right - left),
      );
      if (above) {
        extend(above, line);
        above.drawn = Math.max(above.drawn, line.drawn);
      } else lines.push(line);
      current.push(above ?? line);
    }
    open = current;
  }
  return lines;
}

const swapped = ({ left, top, right, bottom }: Rect): Rect => ({ left: top, top: left, right: bottom, bottom: right });

export interface Outline extends Rect {
  sides: { level: Rect[]; upright: Rect[] };
}

/** Rectangles whose four sides end at their corners. */
export function outlinesOf(sheet: Sheet, plane: Uint8Array): Outline[] {
  const { size } = sheet;
  const isThin = ({ top, bottom }: Rect): boolean => bottom - top < size;
  const levels = straightsOf(sheet, plane, 3 * size).filter(isThin);
  const uprights = straightsOf(sheet, plane, 1.6 * size, true)
    .filter(isThin)
    .map(swapped);
  if (Math.max(levels.length, uprights.length) > MOST_SIDES) return [];
  // How far a side stops short of a corner, which may be round. It may hardly run past it.
  const meets = (short: number): boolean => short > -size && short < ROUNDEST_CORNER * size;
  const outlines: Outline[] = [];
  for (const top of levels) {
    const hanging = uprights.filter((side) => meets(side.top - top.top));
    for (const left of hanging.filter((side) => meets(top.left - side.left))) {
      const right = hanging.findLast(
        (side) =>
          meets(side.right - top.right) && Math.abs(side.bottom - left.bottom) < size && side.left > left.right + size,
      );
      const bottom =
        right &&
        levels.find(
          (side) =>
            side.top > top.bottom + size &&
            meets(side.bottom - left.bottom) &&
            meets(side.left - left.left) &&
            meets(right.right - side.right),
        );
      if (!right || !bottom) continue;
      const rect = { left: left.left, top: top.top, right: right.right, bottom: bottom.bottom };
      const isKnown = outlines.some(
        (other) =>
          shareInside(rect, grown(other, 0.7 * size)) === 1 && shareInside(other, grown(rect, 0.7 * size)) === 1,
      );
      // A shadow doubles a side.
      const along = (lines: Rect[], sides: Rect[]): Rect[] =>
        lines.filter((line) =>
          sides.some(
            (side) =>
              shareInside(line, grown(side, 0.7 * size)) > 0.9 && shareInside(side, grown(line, 0.7 * size)) > 0.8,
          ),
        );
      if (!isKnown)
        outlines.push({
          ...rect,
          sides: { level: along(levels, [top, bottom]), upright: along(uprights, [left, right]) },
        });
    }
  }
  return outlines;
}

/** Takes an outline out of the ink, and leaves the lines and arrowheads that cross it. */
export function eraseOutline({ width }: Sheet, ink: Uint8Array, { sides, ...rect }: Outline): void {
  const erase = (side: Rect, from: number, to: number, across: number, along: number): void => {
    const places = Array.from({ length: to - from }, (_, at) => (from + at) * along);
    const thickness = (place: number): number => {
      let count = 0;
      for (let row = side.top - 2; row < side.bottom + 2; row++) if (ink[place + row * across]) count++;
      return count;
    };
    const usual = median(places.map(thickness).filter(Boolean));
    for (const place of places.filter((at) => thickness(at) <= usual + 1))
      for (let row = side.top; row < side.bottom; row++) ink[place + row * across] = 0;
  };
  for (const side of sides.level) erase(side, rect.left, rect.right, width, 1);
  for (const side of sides.upright) erase(swapped(side), rect.top, rect.bottom, 1, width);
}
