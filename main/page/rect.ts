/** Rectangles by their edges, which is how page analysis compares them. Right and bottom are exclusive. */
import type { Box } from './box.ts';

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (rect: Pick<Rect, 'left' | 'right'>): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;
export const areaOf = (rect: Rect): number => widthOf(rect) * heightOf(rect);
export const centreX = (rect: Rect): number => (rect.left + rect.right) / 2;
export const centreY = (rect: Rect): number => (rect.top + rect.bottom) / 2;

/** Negative when the two are apart: the size of the gap. */
export const overlapX = (a: Rect, b: Rect): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapY = (a: Rect, b: Rect): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export const byLeft = (a: Rect, b: Rect): number => a.left - b.left;
export const byTop = (a: Rect, b: Rect): number => a.top - b.top;

export function shareInside(inner: Rect, outer: Rect): number {
  return (Math.max(0, overlapX(inner, outer)) * Math.max(0, overlapY(inner, outer))) / Math.max(1, areaOf(inner));
}

export function onSameRow(a: Rect, b: Rect): boolean {
  return overlapY(a, b) >= 0.5 * Math.min(heightOf(a), heightOf(b));
}

export function extend(rect: Rect, other: Rect): void {
  rect.left = Math.min(rect.left, other.left);
  rect.top = Math.min(rect.top, other.top);
  rect.right = Math.max(rect.right, other.right);
  rect.bottom = Math.max(rect.bottom, other.bottom);
}

export function wholeRectOf({ width, height }: { width: number; height: number }): Rect {
  return { left: 0, top: 0, right: width, bottom: height };
}

export function boundsOf(rects: readonly Rect[]): Rect {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const rect of rects) extend(bounds, rect);
  return bounds;
}

export function shift(rect: Rect, x: number, y: number): void {
  rect.left += x;
  rect.right += x;
  rect.top += y;
  rect.bottom += y;
}

export function toBox(rect: Rect): Box {
  return { x: rect.left, y: rect.top, width: widthOf(rect), height: heightOf(rect) };
}

export function toRect({ x, y, width, height }: Box): Rect {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

/** Finds the rectangles near a height on the page without visiting all of them. */
export class RowIndex<T extends Rect> {
  static readonly #BAND = 16;
  readonly #bands: Set<T>[] = [];

  constructor(rects: Iterable<T> = []) {
    for (const rect of rects) this.add(rect);
  }

  /** Add a rectangle again after it has grown. */
  add(rect: T): void {
    for (let band = RowIndex.#bandOf(rect.top); band <= RowIndex.#bandOf(rect.bottom); band++) {
      (this.#bands[band] ??= new Set()).add(rect);
    }
  }

  delete(rect: T): void {
    for (let band = RowIndex.#bandOf(rect.top); band <= RowIndex.#bandOf(rect.bottom); band++) {
      this.#bands[band]?.delete(rect);
    }
  }

  /** The others that come within the given distances of a rectangle. */
  near(rect: Rect, reachX: number, reachY: number): T[] {
    const found = new Set<T>();
    for (let band = RowIndex.#bandOf(rect.top - reachY); band <= RowIndex.#bandOf(rect.bottom + reachY); band++) {
      for (const other of this.#bands[band] ?? []) {
        if (other !== rect && overlapX(rect, other) >= -reachX && overlapY(rect, other) >= -reachY) found.add(other);
      }
    }
    return [...found];
  }

  static #bandOf(y: number): number {
    return Math.max(0, Math.floor(y / RowIndex.#BAND));
  }
}

export function grown({ left, top, right, bottom }: Rect, x: number, y: number = x): Rect {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

/** Of one pixel. */
export const rectAt = ({ x, y }: { x: number; y: number }): Rect => ({ left: x, top: y, right: x + 1, bottom: y + 1 });
