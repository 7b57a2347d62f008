/** Goes through pictures and maps by stretches, not pixel by pixel. Most of a screen is even, and most of a map empty. */
import { colourAt, type Pixels } from '../../page/pixels.ts';
import type { Rect } from '../../page/rect.ts';

/** Compares four bytes in one step. */
export const asWords = (data: Uint8Array): DataView => new DataView(data.buffer, data.byteOffset, data.length);

/** One row of a picture at a time, as stretches of one colour. */
export class ColourRow {
  /** For each stretch, the column after its last, and its colour as 0xrrggbb. */
  readonly ends: Int32Array;
  readonly colours: Int32Array;
  count = 0;
  readonly #pixels: Pixels;
  readonly #words: DataView;

  constructor(pixels: Pixels) {
    this.#pixels = pixels;
    this.#words = asWords(pixels.data);
    this.ends = new Int32Array(pixels.width);
    this.colours = new Int32Array(pixels.width);
  }

  read(y: number, left: number = 0, right: number = this.#pixels.width): this {
    const { ends, colours } = this;
    const pixels = this.#pixels;
    const words = this.#words;
    const { channels } = pixels;
    const row = y * pixels.width;
    const lastWord = (row + right) * channels - 4;
    let count = 0;
    for (let x = left; x < right; x++) {
      const colour = colourAt(pixels, row + x);
      if (count === 0 || colour !== colours[count - 1]) colours[count++] = colour;
      else {
        let at = (row + x + 1) * channels;
        while (at <= lastWord && words.getInt32(at, true) === words.getInt32(at - channels, true)) at += 4;
        x = ((at / channels) | 0) - row - 1;
      }
      ends[count - 1] = x + 1;
    }
    this.count = count;
    return this;
  }
}

/** No byte of a word is 64 or more unless one of these bits is set. */
const HIGH_BITS = 0xc0c0c0c0 | 0;

/** Visits the stretches of an area whose values are over `least`, which is 63 or more. */
export function eachStretchOver(
  { data, width }: { data: Uint8Array; width: number },
  least: number,
  { left, top, right, bottom }: Rect,
  visit: (y: number, left: number, right: number) => void,
): void {
  const words = asWords(data);
  for (let y = top; y < bottom; y++) {
    const row = y * width;
    const end = row + right;
    for (let at = row + left; at < end; at++) {
      while (at + 4 < end && (words.getInt32(at, true) & HIGH_BITS) === 0) at += 4;
      if (data[at] <= least) continue;
      const start = at;
      while (at < end && data[at] > least) at++;
      visit(y, start - row, at - row);
    }
  }
}
