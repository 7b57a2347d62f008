/** The colours of a part of a picture. */
import { type Box, intersection, wholeOf } from '../../page/box.ts';
import { blue, green, red } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { quantileOfCounts } from '../../page/statistics.ts';

/** The top four bits of each channel, which noise and compression mostly leave alone. */
const COARSE = 0xf0f0f0;

/** Room for counting, which is used again. */
const LEVELS = new Int32Array(256);

export interface Shade {
  colour: number;
  share: number;
}

/** From 0 to 255. */
export const lightnessOf = (colour: number): number => 0.3 * red(colour) + 0.59 * green(colour) + 0.11 * blue(colour);

export function medianColour(colours: number[]): number {
  if (colours.every((colour) => colour === colours[0])) return colours[0] ?? 0;
  let median = 0;
  for (let shift = 0; shift <= 16; shift += 8) {
    LEVELS.fill(0);
    for (const colour of colours) LEVELS[(colour >> shift) & 255]++;
    median |= quantileOfCounts(LEVELS, 0.5) << shift;
  }
  return median;
}

/** Outside the picture, the colour of its nearest pixel. */
export function colourNear(pixels: Pixels, x: number, y: number): number {
  const { width, height } = pixels;
  return colourAt(pixels, Math.max(0, Math.min(height - 1, y | 0)) * width + Math.max(0, Math.min(width - 1, x | 0)));
}

/** About `most` of them, evenly spread. */
export function samplesOf(pixels: Pixels, area: Box, most: number): number[] {
  const { x, y, width, height } = intersection(area, wholeOf(pixels));
  const step = Math.max(1, Math.sqrt((width * height) / most));
  const samples: number[] = [];
  for (let down = 0; down < height; down += step) {
    const row = Math.min(pixels.height - 1, (y + down) | 0) * pixels.width;
    for (let across = 0; across < width; across += step)
      samples.push(colourAt(pixels, row + Math.min(pixels.width - 1, (x + across) | 0)));
  }
  return samples;
}

/** Commonest first. Each colour is one that really occurs. */
export function paletteOf(
  samples: number[],
  groupOf: (colour: number) => unknown = (colour) => colour & COARSE,
): Shade[] {
  const counts = new Map<number, number>();
  for (let at = 0, start = 0; at < samples.length; start = at) {
    while (at < samples.length && samples[at] === samples[start]) at++;
    counts.set(samples[start], (counts.get(samples[start]) ?? 0) + at - start);
  }
  const groups = new Map<unknown, Shade>();
  counts.forEach((count, colour) => {
    const key = groupOf(colour);
    const group = groups.get(key) ?? { colour, share: 0 };
    if (count > (counts.get(group.colour) ?? 0)) group.colour = colour;
    group.share += count / samples.length;
    groups.set(key, group);
  });
  return [...groups.values()].sort((a, b) => b.share - a.share);
}
