/** Keeps the letters of another script that look Latin from standing as Latin. */
import { shareOf, splitWhere } from '../statistics.ts';
import { isSpace, textOf, type Glyph, type Run } from './glyph.ts';
import { FOREIGN, UNREADABLE } from './shapes.ts';

/** What Cyrillic and Greek letters can be taken for. */
const LOOK_LATIN = /[aceopxyvkrnuABCEHIKMNOPTXYZáéíóúë]/;
const LEAST_SHARE_OF_WORD = 0.3;
const LEAST_SHARE_OF_RUN = 0.5;

const isForeign = (glyph: Glyph): boolean => textOf(glyph) === FOREIGN;
const isWriting = (glyph: Glyph): boolean => isForeign(glyph) || textOf(glyph) === UNREADABLE || /[\p{L}\p{N}]/u.test(textOf(glyph));

export function spreadForeignScript({ glyphs }: Run): void {
  if (!glyphs.some(isForeign)) return;
  const foreignRun = shareOf(glyphs.filter((glyph) => !isSpace(glyph)), isForeign) > LEAST_SHARE_OF_RUN;
  for (const word of splitWhere(glyphs, (a, b) => !isWriting(a) || !isWriting(b))) {
    const foreign = shareOf(word, isForeign) >= (foreignRun ? Number.EPSILON : LEAST_SHARE_OF_WORD)
      || (foreignRun && word.every((glyph) => LOOK_LATIN.test(textOf(glyph))));
    if (foreign) for (const glyph of word) glyph.readings = [[FOREIGN, 1]];
  }
}
