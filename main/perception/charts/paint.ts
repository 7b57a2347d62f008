/** Telling a chart's paint from its ground, and one paint from another, through gradients and JPEG noise. */
import { apart, blue, channelsOf, colourDistance, green, red } from '../../page/colour.ts';
import { bestOf, sumOf } from '../../page/statistics.ts';

/** In any channel: what noise and a gridline under translucent paint add. */
export const SAME_PAINT = 22;
/** A grey nearer to the ground is a gridline, a track or a shadow. */
const LEAST_CONTRAST = 34;
/** Compression tints a grey by less. */
export const LEAST_TINT = 18;
const MOST_CANDIDATES = 16;

export function meanColour(colours: number[]): number {
  const mean = (channel: (colour: number) => number): number => Math.round(sumOf(colours, channel) / colours.length);
  return (mean(red) << 16) | (mean(green) << 8) | mean(blue);
}

export const alike = (colours: number[], colour: number, reach: number = SAME_PAINT): number[] =>
  colours.filter((other) => apart(other, colour) <= reach);

/** The colour that most of the samples have. */
export function usualColour(colours: number[], reach: number = SAME_PAINT): number {
  const stride = Math.ceil(colours.length / MOST_CANDIDATES);
  const groups = colours.filter((_, index) => index % stride === 0).map((colour) => alike(colours, colour, reach));
  return meanColour(bestOf(groups, ({ length }) => length) ?? [0]);
}

/** How much redder and greener than blue a colour is, against the ground. Thinning the paint keeps the direction. */
const tintX = (colour: number): number => red(colour) - (green(colour) + blue(colour)) / 2;
const tintY = (colour: number): number => (Math.sqrt(3) / 2) * (green(colour) - blue(colour));

export function tintOf(colour: number, ground: number): number {
  const x = tintX(colour) - tintX(ground);
  const y = tintY(colour) - tintY(ground);
  return Math.sqrt(x * x + y * y);
}

/** In degrees. */
export function hueOn(colour: number, ground: number): number {
  return ((Math.atan2(tintY(colour) - tintY(ground), tintX(colour) - tintX(ground)) * 180) / Math.PI + 360) % 360;
}

/** The smaller way round between two angles in degrees. */
export const turnBetween = (a: number, b: number): number => 180 - Math.abs((Math.abs(a - b) % 360) - 180);

export function isPaint(colour: number, ground: number): boolean {
  return colourDistance(colour, ground) >= LEAST_CONTRAST || tintOf(colour, ground) >= LEAST_TINT;
}

/** How much of a pixel the paint covers, from 0 to 1. */
export function coverage(colour: number, paint: number, ground: number): number {
  const [seen, full, none] = [colour, paint, ground].map(channelsOf);
  const along = sumOf([0, 1, 2], (at) => (seen[at] - none[at]) * (full[at] - none[at]));
  const length = sumOf([0, 1, 2], (at) => (full[at] - none[at]) ** 2);
  return Math.min(1, Math.max(0, along / Math.max(1, length)));
}
