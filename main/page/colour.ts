/** Colours as 0xrrggbb: comparing and naming them. */

/** Each name with the hue, in degrees, at which it ends. */
const HUES: [number, string][] = [
  [15, 'red'],
  [42, 'orange'],
  [68, 'yellow'],
  [165, 'green'],
  [195, 'cyan'],
  [255, 'blue'],
  [295, 'purple'],
  [340, 'pink'],
  [360, 'red'],
];
/** Each name with the lightness at which it ends. */
const GREYS: [number, string][] = [
  [24, 'black'],
  [90, 'dark grey'],
  [175, 'grey'],
  [240, 'light grey'],
  [256, 'white'],
];
/** Channels that differ by less make a tinted grey. */
const LEAST_CHROMA = 36;
/** The strongest channel of a colour that people would call brown, and of one that they would call dark. */
const BRIGHTEST = { brown: 170, dark: 100 };

export const red = (colour: number): number => colour >> 16;
export const green = (colour: number): number => (colour >> 8) & 255;
export const blue = (colour: number): number => colour & 255;
export const channelsOf = (colour: number): number[] => [red(colour), green(colour), blue(colour)];

export const toHex = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;
export const fromHex = (hex: string): number => Number.parseInt(hex.slice(1), 16);

/** From 0 to 255, and in proportion to coverage where one colour is drawn over the other. */
export function colourDistance(a: number, b: number): number {
  return (3 * Math.abs(red(a) - red(b)) + 3 * Math.abs(green(a) - green(b)) + 2 * Math.abs(blue(a) - blue(b))) >> 3;
}

/** The largest difference in any channel. */
export function apart(a: number, b: number): number {
  return Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));
}

export function chromaOf(colour: number): number {
  return Math.max(red(colour), green(colour), blue(colour)) - Math.min(red(colour), green(colour), blue(colour));
}

export const hasHue = (colour: number): boolean => chromaOf(colour) >= LEAST_CHROMA;

/** In degrees, from 0 for red. */
export function hueOf(colour: number): number {
  const [r, g, b] = channelsOf(colour);
  return ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
}

export function colourNameOf(colour: number): string {
  const [r, g, b] = channelsOf(colour);
  if (!hasHue(colour)) return GREYS.find(([end]) => (r + g + b) / 3 < end)?.[1] ?? 'white';
  const name = HUES.find(([end]) => hueOf(colour) < end)?.[1] ?? 'red';
  if (name === 'orange' && Math.max(r, g, b) < BRIGHTEST.brown) return 'brown';
  return Math.max(r, g, b) < BRIGHTEST.dark ? `dark ${name}` : name;
}

const linear = (level: number): number => (level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4);
const LINEAR = Float64Array.from({ length: 256 }, (_, level) => linear(level));
const luminanceOf = (colour: number): number =>
  0.2126 * LINEAR[red(colour)] + 0.7152 * LINEAR[green(colour)] + 0.0722 * LINEAR[blue(colour)];

/** As WCAG defines it, from 1 to 21. */
export function contrastRatio(a: number, b: number): number {
  const ratio = (luminanceOf(a) + 0.05) / (luminanceOf(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}
