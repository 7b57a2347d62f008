/** The colours of a part of a picture. */
import { type Box, intersection, wholeOf } from '../../page/box.ts';
import { blue, green, red } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { median } from '../../page/statistics.ts';

/** The top four bits of each channel, which noise and compression mostly leave alone. */
const COARSE = 0xf0f0f0;

export interface Shade {
  colour: number;
  share: number;
}

/** From 0 to 255. */
export const lightnessOf = (colour: number): number => 0.3 * red(colour) + 0.59 * green(colour) + 0.11 * blue(colour);

export const medianColour = (colours: number[]): number =>
  (median(colours.map(red)) << 16) | (median(colours.map(green)) << 8) | median(colours.map(blue));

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
    for (let across = 0; across < width; across += step) samples.push(colourNear(pixels, x + across, y + down));
  }
  return samples;
}

/** Commonest first. Each colour is one that really occurs. */
export function paletteOf(
  samples: number[],
  groupOf: (colour: number) => unknown = (colour) => colour & COARSE,
): Shade[] {
  const counts = new Map<number, number>();
  for (const sample of samples) counts.set(sample, (counts.get(sample) ?? 0) + 1);
  const groups = new Map<unknown, Shade>();
  for (const [colour, count] of counts) {
    const key = groupOf(colour);
    const group = groups.get(key) ?? { colour, share: 0 };
    if (count > (counts.get(group.colour) ?? 0)) group.colour = colour;
    group.share += count / samples.length;
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => b.share - a.share);
}
