/** A character while its reading is still being settled. */
import type { LineImage, RecognisedLine } from '../contract.ts';

/** What a glyph may be, each with its probability, the likeliest first. Never empty. */
export type Readings = [text: string, probability: number][];

export interface Glyph {
  left: number;
  right: number;
  readings: Readings;
  /** How sure it is that this is one character, and not part of one or two. */
  wholeness: number;
  /** The probability that its typeface is monospaced. */
  monospaced: number;
}

export interface GlyphRun {
  image: LineImage;
  glyphs: Glyph[];
  clarity: number;
  grid?: RecognisedLine['grid'];
}

/** Forms of one sign. Which of them a typeface meant is no cause for doubt. */
const VARIANTS = [
  '✓✔√✅',
  '✗✘✕✖×❌',
  '❯›',
  '➜→',
  '●•·',
  "'’‘",
  '"”“',
  '–—─−',
  '|│',
  '，,',
  '：:',
  '；;',
  '！!',
  '？?',
  '（(',
  '）)',
];
const VARIANTS_OF = new Map(VARIANTS.flatMap((family) => [...family].map((text) => [text, family])));

export const isVariantOf = (a: string, b: string): boolean => VARIANTS_OF.get(a)?.includes(b) ?? false;

export const textOf = (glyph: Glyph): string => glyph.readings[0][0];

export const centreOf = (glyph: Glyph): number => (glyph.left + glyph.right) / 2;
export const isSpace = (glyph: Glyph): boolean => textOf(glyph) === ' ';

export function probabilityOf(readings: Readings, text: string): number {
  return readings.find(([candidate]) => candidate === text)?.[1] ?? 0;
}

export function confidenceOf(glyph: Glyph): number {
  const family = VARIANTS_OF.get(textOf(glyph)) ?? textOf(glyph);
  return glyph.wholeness * glyph.readings.reduce((sum, [text, share]) => sum + (family.includes(text) ? share : 0), 0);
}

/** Turns weights into probabilities. */
export function ranked(weights: Readings): Readings {
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return weights.map(([text, weight]): Readings[number] => [text, weight / total]).sort((a, b) => b[1] - a[1]);
}

export function reweighed(readings: Readings, odds: Record<string, number>): Readings {
  return ranked(readings.map(([text, share]) => [text, share * (odds[text] ?? 1)]));
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}

export function trimSpaces(glyphs: Glyph[]): Glyph[] {
  return glyphs.slice(
    glyphs.findIndex((glyph) => !isSpace(glyph)),
    glyphs.findLastIndex((glyph) => !isSpace(glyph)) + 1,
  );
}
