/** A coloured blob as a mask, with the measurements that tell one drawn shape from another. */
import { apart } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { heightOf, widthOf } from '../../page/rect.ts';
import { medianColour } from '../design/palette.ts';
import type { ColourBlob } from '../findings/colour-blobs.ts';

export interface Point {
  x: number;
  y: number;
}

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];
/** No pen is wider, and the search for a thickness stops here. */
const WIDEST_PEN = 40;
/** In pixels from a stroke's edge, which is clear of its anti-aliasing. */
const CLEAR = 3;
/** A grey rule on white differs by more, and the noise of a JPEG by less. */
const OTHER_COLOUR = 22;

/** `Math.hypot` takes ten times as long. */
export const distanceBetween = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export class Stroke {
  readonly width: number;
  readonly mask: Uint8Array;
  readonly points: Point[] = [];

  constructor(readonly blob: ColourBlob) {
    this.width = widthOf(blob);
    this.mask = new Uint8Array(this.width * heightOf(blob));
    for (const { y, left, right } of blob.stretches) {
      const row = (y - blob.top) * this.width - blob.left;
      this.mask.fill(1, row + left, row + right);
      for (let x = left; x < right; x++) this.points.push({ x, y });
    }
  }

  has(x: number, y: number): boolean {
    const { left, top, right, bottom } = this.blob;
    return x >= left && x < right && y >= top && y < bottom && this.mask[(y - top) * this.width + x - left] === 1;
  }

  /** How many further pixels follow on from a point in one direction. */
  reach({ x, y }: Point, stepX: number, stepY: number): number {
    let count = 0;
    while (count < WIDEST_PEN && this.has(x + (count + 1) * stepX, y + (count + 1) * stepY)) count++;
    return count;
  }

  thicknessAt(point: Point): number {
    return Math.min(
      ...DIRECTIONS.map(([x, y]) => (1 + this.reach(point, x, y) + this.reach(point, -x, -y)) * Math.hypot(x, y)),
    );
  }

  /** At how many of these points something passes beneath it. A program's own border cuts through nothing. */
  crossings(pixels: Pixels, points: Point[], thickness: number): number {
    const at = (x: number, y: number): number[] =>
      x < 0 || y < 0 || x >= pixels.width || y >= pixels.height || this.has(x, y)
        ? []
        : [colourAt(pixels, y * pixels.width + x)];
    const sides = points.flatMap((point) =>
      DIRECTIONS.slice(0, 2).flatMap(([x, y]) => {
        if (this.has(point.x - x, point.y - y)) return [];
        const across = this.reach(point, x, y);
        const far = across + CLEAR;
        const pair = [...at(point.x - CLEAR * x, point.y - CLEAR * y), ...at(point.x + far * x, point.y + far * y)];
        return across <= 1.5 * thickness && pair.length === 2 ? [pair] : [];
      }),
    );
    const usual = medianColour(sides.flat());
    const alike = sides.filter(([a, b]) => apart(a, b) < OTHER_COLOUR);
    return alike.filter((pair) => pair.every((side) => apart(side, usual) > OTHER_COLOUR)).length;
  }
}
