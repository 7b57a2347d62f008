/** Keeps the letters of another script that look Latin from standing as Latin. */
import { splitWhere } from '../statistics.ts';
import { isSpace, mean, probabilityOf, textOf, type Glyph, type Run } from './glyph.ts';
import { FOREIGN, MARKS, UNREADABLE } from './shapes.ts';

/** What Cyrillic and Greek letters can be taken for. */
const LOOK_LATIN = /[aceopxyvkrnuABCEHIKMNOPTXYZáéíóúë]/;
/** How foreign a run must be on average, and a word on its own or in such a run. */
const FOREIGN_RUN = 0.4;
const FOREIGN_WORD = { alone: 0.45, inCompany: 0.15 };

const foreignness = (glyphs: Glyph[]): number => mean(glyphs.map(({ readings }) => probabilityOf(readings, FOREIGN)));
const isWriting = (glyph: Glyph): boolean => /[\p{L}\p{N}]/u.test(textOf(glyph)) || (FOREIGN + UNREADABLE + MARKS).includes(textOf(glyph));

export function spreadForeignScript({ glyphs }: Run): void {
  if (!glyphs.some((glyph) => textOf(glyph) === FOREIGN)) return;
  const inCompany = foreignness(glyphs.filter((glyph) => !isSpace(glyph))) > FOREIGN_RUN;
  for (const word of splitWhere(glyphs, (a, b) => !isWriting(a) || !isWriting(b))) {
    const foreign = inCompany
      ? foreignness(word) > FOREIGN_WORD.inCompany || word.every((glyph) => LOOK_LATIN.test(textOf(glyph)))
      : word.length > 2 && foreignness(word) > FOREIGN_WORD.alone;
    if (foreign && !isSpace(word[0])) for (const glyph of word) glyph.readings = [[FOREIGN, 1]];
  }
}
