/** Rectangles by their corner and size, as the model and results have them. */

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Size = Pick<Box, 'width' | 'height'>;

export const wholeOf = ({ width, height }: Size): Box => ({ x: 0, y: 0, width, height });
export const areaOf = ({ width, height }: Size): number => width * height;

export function between(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}

type Corner = Pick<Box, 'x' | 'y'>;

/** From any corner to the opposite one. */
export function spanning(a: Corner, b: Corner): Box {
  return between(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y));
}

/** Has no area where the two do not meet. */
export function intersection(a: Box, b: Box): Box {
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return between(Math.max(a.x, b.x), Math.max(a.y, b.y), right, bottom);
}

export function union(a: Box, b: Box): Box {
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return between(Math.min(a.x, b.x), Math.min(a.y, b.y), right, bottom);
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function holdsCentreOf(outer: Box, inner: Box): boolean {
  const [x, y] = [inner.x + inner.width / 2, inner.y + inner.height / 2];
  return x >= outer.x && x <= outer.x + outer.width && y >= outer.y && y <= outer.y + outer.height;
}

export function padded({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** In whole pixels, and at least one each way. */
export function scaled({ x, y, width, height }: Box, factor: number): Box {
  const length = (value: number): number => Math.max(1, Math.round(value * factor));
  return { x: Math.round(x * factor), y: Math.round(y * factor), width: length(width), height: length(height) };
}
