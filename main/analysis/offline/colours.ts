/** Colours as 0xrrggbb: reading them from pixels, and naming them. */
import type { Box } from '../../page/box.ts';
import { nameOf } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { backdropOf } from '../../reading/page-picture.ts';

export type ColourAt = (x: number, y: number) => number;

/** The top four bits of each channel, which noise and compression mostly leave alone. */
const COARSE = 0xf0f0f0;
const MOST_SAMPLES = 20_000;

/** Two colours closer than this are one surface. */
export const SAME_COLOUR = 20;

export function colourReader(pixels: Pixels): ColourAt {
  const { data, width, height, channels } = pixels;
  const backdrop = backdropOf(pixels);
  return (x, y) => {
    const at = (Math.max(0, Math.min(height - 1, y | 0)) * width + Math.max(0, Math.min(width - 1, x | 0))) * channels;
    if (channels === 1) return data[at] * 0x010101;
    const alpha = channels === 4 ? data[at + 3] / 255 : 1;
    const rest = backdrop * (1 - alpha);
    return ((data[at] * alpha + rest) << 16) | ((data[at + 1] * alpha + rest) << 8) | (data[at + 2] * alpha + rest);
  };
}

export function isMostlyClear({ data, width, height, channels }: Pixels): boolean {
  let clear = 0;
  for (let at = 3; channels === 4 && at < data.length; at += 4) if (data[at] === 0) clear++;
  return clear > (width * height) / 2;
}

export function samplesOf(colourAt: ColourAt, { x, y, width, height }: Box): number[] {
  const step = Math.max(1, Math.sqrt((width * height) / MOST_SAMPLES));
  const samples: number[] = [];
  for (let down = 0; down < height; down += step) {
    for (let across = 0; across < width; across += step) samples.push(colourAt(x + across, y + down));
  }
  return samples;
}

/** Commonest first. Each colour is one that really occurs. */
export function paletteOf(
  samples: number[],
  groupOf: (colour: number) => unknown = (colour) => colour & COARSE,
): { colour: number; share: number }[] {
  const counts = new Map<number, number>();
  for (const sample of samples) counts.set(sample, (counts.get(sample) ?? 0) + 1);
  const groups = new Map<unknown, { colour: number; share: number }>();
  for (const [colour, count] of counts) {
    const group = groups.get(groupOf(colour)) ?? { colour, share: 0 };
    if (count > (counts.get(group.colour) ?? 0)) group.colour = colour;
    group.share += count / samples.length;
    groups.set(groupOf(colour), group);
  }
  return [...groups.values()].sort((a, b) => b.share - a.share);
}

export function describeColour(colour: number): string {
  return `${nameOf(colour)} (#${colour.toString(16).padStart(6, '0')})`;
}
