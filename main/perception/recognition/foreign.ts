/** Keeps the letters of another script that look Latin from standing as Latin, and the reverse. */
import { UNREADABLE } from '../../page/characters.ts';
import { splitWhere } from '../../page/statistics.ts';
import { confidenceOf, type Glyph, type GlyphRun, isSpace, mean, probabilityOf, reweighed, textOf } from './glyph.ts';
import { FOREIGN, MARKS } from './shapes.ts';

/** Cyrillic and Greek have letters of these very shapes. */
const SHARED_SHAPES = /[aceopxyABCEHKMOPTX]/;
/** How foreign a run must be on average, a word on its own or in such a run, and every other letter of a word in one. */
const FOREIGN_RUN = 0.4;
const FOREIGN_WORD = { alone: 0.45, inCompany: 0.15 };
const FOREIGN_LETTER = 0.01;
const LATIN_LETTER = 0.05;
const UNSURE = 0.5;

const foreignness = (glyphs: Glyph[]): number =>
  mean(glyphs.filter((glyph) => !isSpace(glyph)).map(({ readings }) => probabilityOf(readings, FOREIGN)));
const mayBeForeign = (glyph: Glyph): boolean =>
  SHARED_SHAPES.test(textOf(glyph)) || foreignness([glyph]) > FOREIGN_LETTER;

const passesForLatin = ({ readings }: Glyph): boolean =>
  readings.some(([text, share]) => /[a-z]/i.test(text) && share > LATIN_LETTER);

function mayBeLetter(glyph: Glyph): boolean {
  const text = textOf(glyph);
  return (
    /[\p{L}\p{N}]/u.test(text) ||
    (FOREIGN + UNREADABLE + MARKS).includes(text) ||
    (text !== ' ' && confidenceOf(glyph) < UNSURE)
  );
}

/** A word of twins alone, such as "Keep" or "copy", goes by its company. */
function looksLatin(word: Glyph[], amongLatin: boolean): boolean {
  const twins = word.filter(mayBeForeign);
  return twins.every(passesForLatin) && (twins.length < word.length || (amongLatin && word.length > 2));
}

function settleRun({ glyphs }: GlyphRun, onForeignPage: boolean): void {
  const inCompany = foreignness(glyphs) > (onForeignPage ? FOREIGN_WORD.inCompany : FOREIGN_RUN);
  if (!inCompany && !glyphs.some((glyph) => textOf(glyph) === FOREIGN)) return;
  const amongLatin = !inCompany || (!onForeignPage && !glyphs.some(isSpace));
  for (const word of splitWhere(glyphs, (a, b) => !mayBeLetter(a) || !mayBeLetter(b)).filter(([first]) =>
    mayBeLetter(first),
  )) {
    const foreign = inCompany
      ? foreignness(word) > FOREIGN_WORD.inCompany || word.every(mayBeForeign)
      : word.length > 2 && foreignness(word) > FOREIGN_WORD.alone;
    if (looksLatin(word, amongLatin))
      for (const glyph of word) glyph.readings = reweighed(glyph.readings, { [FOREIGN]: LATIN_LETTER ** 2 });
    else if (foreign) for (const glyph of word) glyph.readings = [[FOREIGN, 1]];
  }
}

export function settleScripts(runs: GlyphRun[]): void {
  const onForeignPage = foreignness(runs.flatMap(({ glyphs }) => glyphs)) > FOREIGN_RUN;
  for (const run of runs) settleRun(run, onForeignPage);
}
