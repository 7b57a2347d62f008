/** The page seen so that values grow upwards. A horizontal chart is then an upright one, and is read by the same code. */
import { colourAt, type Pixels } from '../../page/pixels.ts';
import type { Rect } from '../../page/rect.ts';

export interface Frame {
  /** A quarter turn anticlockwise. */
  turned: boolean;
  width: number;
  height: number;
  /** Beyond the page, the colour of its edge. */
  at(x: number, y: number): number;
  fromPage<Part extends Rect>(part: Part): Part;
  toPage(rect: Rect): Rect;
}

export function frameOf(pixels: Pixels, turned: boolean): Frame {
  const { width, height } = pixels;
  const within = (place: number, length: number): number => (place < 0 ? 0 : place >= length ? length - 1 : place | 0);
  const at = (x: number, y: number): number => colourAt(pixels, within(y, height) * width + within(x, width));
  if (!turned) return { turned, width, height, at, fromPage: (part) => part, toPage: (rect) => rect };
  return {
    turned,
    width: height,
    height: width,
    at: (x, y) => at(width - 1 - Math.floor(y), x),
    fromPage: (part) => ({
      ...part,
      left: part.top,
      right: part.bottom,
      top: width - part.right,
      bottom: width - part.left,
    }),
    toPage: ({ left, top, right, bottom }) => ({ left: width - bottom, right: width - top, top: left, bottom: right }),
  };
}

/** Evenly spread places between two ends, each in the middle of its share. */
export function evenlySpaced(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => from + ((index + 0.5) * (to - from)) / count);
}

export const holdsSpot = (rect: Rect, x: number, y: number): boolean =>
  x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
