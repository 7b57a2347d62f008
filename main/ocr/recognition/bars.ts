/** In many sans-serif typefaces I, l and | are one bare bar. Where the pixels leave it open, the case beside it counts. */
import { ranked, textOf, type Glyph, type Run } from './glyph.ts';

export const BARS = 'Il|';

/** How much likelier each reading is between those neighbours. A missing neighbour is a space. */
function oddsBetween(before: string, after: string): Record<string, number> {
  const opens = !/[\p{Letter}\p{Number}_./-]/u.test(before);
  const amongCapitals = /\p{Lu}/u.test(after) && (opens || /\p{Lu}/u.test(before));
  const alone = opens && /[ '’]/.test(after);
  // Few words begin with l and a consonant, and many with I and one.
  const beforeConsonant = opens && /[b-df-hj-np-tv-xz]/.test(after);
  const touchesLetter = /\p{Letter}/u.test(before + after);
  return { I: amongCapitals || alone || beforeConsonant ? 30 : 1, '|': alone ? 30 : touchesLetter ? 0.1 : 1 };
}

export function weighBars({ glyphs, grid }: Run): void {
  if (grid) return;
  const beside = (glyph?: Glyph): string => (glyph ? textOf(glyph) : ' ');
  glyphs.forEach((glyph, i) => {
    if (!BARS.includes(textOf(glyph))) return;
    const odds = oddsBetween(beside(glyphs[i - 1]), beside(glyphs[i + 1]));
    glyph.readings = ranked(glyph.readings.map(([text, share]) => [text, share * (odds[text] ?? 1)]));
  });
}
