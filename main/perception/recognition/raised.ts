/** Keeps an exponent apart from its number: 10⁵ read as 105 is a wrong figure that looks right. */
import { median } from '../../page/statistics.ts';
import { type Glyph, type GlyphRun, isSpace, textOf } from './glyph.ts';
import { toPatch } from './patch.ts';

export const RAISED: Record<string, string> = Object.fromEntries(
  [...'0123456789-+'].map((text, index) => [text, '⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺'[index]]),
);
export const isRaised = (text: string): boolean => /^[⁰¹²³⁴-⁹]$/.test(text);

/** Characters that stand on the baseline, and those of them that reach the height of a capital. */
const ON_BASELINE = /^[\dA-PR-Za-fh-ik-or-xz]$/;
const TALL = /^[\dA-PR-Zbdfhkl]$/;
/** In heights of a capital: how far a raised digit stands above the baseline, and how high it is at most. */
const LEAST_RISE = 0.28;
const MOST_HEIGHT = 0.92;

export function markRaised(run: GlyphRun): void {
  const { glyphs } = run;
  if (!glyphs.some((glyph) => /\d/.test(textOf(glyph)))) return;
  const patches = new Map(
    glyphs.filter((glyph) => ON_BASELINE.test(textOf(glyph))).map((glyph) => [glyph, toPatch(run, glyph)]),
  );
  const bottomOf = (glyph: Glyph): number => (patches.get(glyph)?.top ?? 0) + (patches.get(glyph)?.height ?? 0);
  for (const [index, glyph] of glyphs.entries()) {
    const patch = patches.get(glyph);
    const base = glyphs.slice(Math.max(0, index - 6), index).filter((other) => ON_BASELINE.test(textOf(other)));
    if (!patch || patch.top < 0 || !/\d/.test(textOf(glyph)) || base.length === 0 || isSpace(glyphs[index - 1]))
      continue;
    const capital = Math.max(
      ...base.map((other) => (patches.get(other)?.height ?? 0) / (TALL.test(textOf(other)) ? 1 : 0.72)),
    );
    if (median(base.map(bottomOf)) - bottomOf(glyph) < LEAST_RISE * capital || patch.height > MOST_HEIGHT * capital)
      continue;
    const sign = glyphs[index - 1];
    glyph.readings = [[RAISED[textOf(glyph)], glyph.readings[0][1]]];
    if (/^[-–—−~+]$/.test(textOf(sign)))
      sign.readings = [[textOf(sign) === '+' ? RAISED['+'] : RAISED['-'], sign.readings[0][1]]];
  }
}
