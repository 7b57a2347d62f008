/** The size and weight of type, from its ink. Typefaces differ, so both are estimates. */
import { isHan } from '../../page/characters.ts';
import type { Strokes } from './ink.ts';

/** In ems, the highest first: how far characters reach above the baseline in common screen faces. */
const ASCENTS: [RegExp, number][] = [
  [/\p{Script=Han}/u, 0.84],
  [/[À-ÖÙ-Ý]/, 0.92],
  [/[$()[\]{}|]/, 0.765],
  [/[bdfhklà-öù-ý]/, 0.765],
  [/[\p{Lu}\dij!?%&#@/\\'"£€¥]/u, 0.73],
  [/t/, 0.66],
  [/\p{L}/u, 0.54],
];
/** Likewise below it. */
const DESCENTS: [RegExp, number][] = [
  [/[gjpqy]/, 0.22],
  [/[()[\]{}|]/, 0.19],
  [/[,;Q@_]/, 0.14],
  [/\p{Script=Han}/u, 0.09],
  [/\$/, 0.065],
];
/** In ems: the stems of regular type are thinner than this, and those of semibold thicker. */
const BOLD_STEM = { latin: 0.113, han: 0.098 };
/** Hinting widens a stem to a whole pixel, and smoothing adds to that. */
const THINNEST_BOLD_STEM = 1.35;

/** Compression widens a stroke by this much. */
const BLUR = 1.08;

const reachOf = (text: string, reaches: [RegExp, number][]): number | undefined =>
  reaches.find(([characters]) => characters.test(text))?.[1];

/** Undefined for signs alone, whose height says nothing. */
export function typeSizeOf(text: string, { height, body }: Strokes): number | undefined {
  const ascent = /[\p{L}\d]/u.test(text) ? reachOf(text, ASCENTS) : undefined;
  const descent = reachOf(text, DESCENTS) ?? 0;
  if (!ascent) return undefined;
  // Descenders differ more between faces than capitals do.
  const showsBaseline =
    (descent > 0.1 || text.includes('J')) && text.length >= 4 && !isHan(text) && body > 0.68 * height;
  return showsBaseline ? body / ascent : height / (ascent + descent);
}

export function isBold(text: string, { stem }: Strokes, size: number, grainy: boolean): boolean {
  return (
    stem / (grainy ? BLUR : 1) >= Math.max(THINNEST_BOLD_STEM, size * (isHan(text) ? BOLD_STEM.han : BOLD_STEM.latin))
  );
}
