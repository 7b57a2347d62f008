/** Keeps the letters of another script that look Latin from standing as Latin, and the reverse. */
import { splitWhere } from '../statistics.ts';
import { confidenceOf, isSpace, mean, probabilityOf, reweighed, textOf, type Glyph, type Run } from './glyph.ts';
import { FOREIGN, MARKS, UNREADABLE } from './shapes.ts';

/** Cyrillic and Greek have letters of these very shapes. */
const SHARED_SHAPES = /[aceopxyABCEHKMOPTX]/;
/** How foreign a run must be on average, a word on its own or in such a run, and every other letter of a word in one. */
const FOREIGN_RUN = 0.4;
const FOREIGN_WORD = { alone: 0.45, inCompany: 0.15 };
const FOREIGN_LETTER = 0.01;
const LATIN_LETTER = 0.05;
const UNSURE = 0.5;

const foreignness = (glyphs: Glyph[]): number => mean(glyphs.map(({ readings }) => probabilityOf(readings, FOREIGN)));
const mayBeForeign = (glyph: Glyph): boolean => SHARED_SHAPES.test(textOf(glyph)) || foreignness([glyph]) > FOREIGN_LETTER;

/** Such as every letter of "Keep" or "copy". */
const passesForLatin = ({ readings }: Glyph): boolean =>
  readings.some(([text, share]) => SHARED_SHAPES.test(text) && share > LATIN_LETTER);

function mayBeLetter(glyph: Glyph): boolean {
  const text = textOf(glyph);
  return /[\p{L}\p{N}]/u.test(text) || (FOREIGN + UNREADABLE + MARKS).includes(text) || (text !== ' ' && confidenceOf(glyph) < UNSURE);
}

export function spreadForeignScript({ glyphs }: Run): void {
  if (!glyphs.some((glyph) => textOf(glyph) === FOREIGN)) return;
  const inCompany = foreignness(glyphs.filter((glyph) => !isSpace(glyph))) > FOREIGN_RUN;
  for (const word of splitWhere(glyphs, (a, b) => !mayBeLetter(a) || !mayBeLetter(b))) {
    if (!inCompany && word.length > 2 && word.every(passesForLatin)) {
      for (const glyph of word) glyph.readings = reweighed(glyph.readings, { [FOREIGN]: LATIN_LETTER ** 2 });
    }
    const foreign = inCompany
      ? foreignness(word) > FOREIGN_WORD.inCompany || word.every(mayBeForeign)
      : word.length > 2 && foreignness(word) > FOREIGN_WORD.alone;
    if (foreign && mayBeLetter(word[0])) for (const glyph of word) glyph.readings = [[FOREIGN, 1]];
  }
}
