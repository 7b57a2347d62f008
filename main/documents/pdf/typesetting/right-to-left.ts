/** A page stores Arabic and Hebrew as they are drawn. This gives them in the order in which they are read. */
import bidiFactory from 'bidi-js';
import { areaOf, union } from '../../../page/box.ts';
import { bestOf, splitWhere } from '../../../page/statistics.ts';
import { type Character, type LayerLine, type SpeltLine, withCharacters } from '../text-lines.ts';

const RIGHT_TO_LEFT = /[\u05d0-\u05f2\u0620-\u065f\u066e-\u06d3\u0750-\u077f\ufb1d-\ufdff\ufe70-\ufefc]/g;
/** The shapes that a letter takes beside its neighbours, which no search finds. */
const PRESENTATION_FORMS = /[\ufb1d-\ufdff\ufe70-\ufefc]+/g;
const [BRACKETS, MIRRORED] = ['()[]{}', ')(][}{'];
/** In font sizes. */
const LEAST_SPACE = 0.15;
const SAME_PHRASE = 0.8;
const SAME_BASELINE = 0.3;

export const hasRightToLeft = ({ text }: LayerLine): boolean => text.search(RIGHT_TO_LEFT) >= 0;

const middleOf = ({ box }: Character): number => box.x + box.width / 2;
const isMark = ({ text }: Character): boolean => /^\p{M}/u.test(text);

/** From the left. Each has its vowel marks and, for a ligature, all its letters. */
function glyphsOf(characters: Character[]): Character[] {
  const inked = characters.filter(({ text }) => text.trim());
  const standsAlone = (character: Character): boolean => areaOf(character.box) > 0 && !isMark(character);
  const glyphs = inked.filter(standsAlone).map((character) => ({ ...character }));
  for (const part of inked.filter((character) => !standsAlone(character))) {
    // The later letters of a ligature lie at its right edge.
    const placeOf = (glyph: Character): number => (isMark(part) ? middleOf(glyph) : glyph.box.x + glyph.box.width);
    const base = bestOf(glyphs, (glyph) => -Math.abs(placeOf(glyph) - middleOf(part)));
    if (base) base.text += part.text;
    else glyphs.push({ ...part });
  }
  return glyphs.sort((a, b) => middleOf(a) - middleOf(b));
}

/** Spaces are told from the gaps, since MuPDF adds its own wherever the drawing jumps. */
function withSpaces(glyphs: Character[], size: number): Character[] {
  return glyphs.flatMap((glyph, index) => {
    const before = glyphs[index - 1]?.box;
    const gap = before ? glyph.box.x - before.x - before.width : 0;
    const space = { ...glyph, text: ' ', box: { ...glyph.box, x: glyph.box.x - gap, width: gap } };
    return gap > LEAST_SPACE * size ? [space, glyph] : glyph;
  });
}

/** Some programs store a bracket as it looks, and others as it was typed. */
function withBracketsOpeningFirst(characters: Character[]): Character[] {
  const sides = characters.map(({ text }) => BRACKETS.indexOf(text)).filter((index) => index >= 0);
  if (sides[0] % 2 !== 1 || sides[sides.length - 1] % 2 !== 0) return characters;
  return characters.map((one) => ({ ...one, text: MIRRORED[BRACKETS.indexOf(one.text)] ?? one.text }));
}

let bidi: ReturnType<typeof bidiFactory> | undefined;

/** The reordering that Unicode defines for showing text also undoes itself. */
function inReadingOrder(phrase: SpeltLine[]): SpeltLine {
  const [first] = phrase;
  const shown = withSpaces(glyphsOf(phrase.flatMap((line) => line.characters)), first.size);
  const initials = shown.map(({ text }) => text[0]).join('');
  const own = initials.match(RIGHT_TO_LEFT)?.length ?? 0;
  const direction = 2 * own >= (initials.match(/\p{L}/gu)?.length ?? 0) ? 'rtl' : 'ltr';
  bidi ??= bidiFactory();
  const characters = bidi
    .getReorderedIndices(initials, bidi.getEmbeddingLevels(initials, direction))
    .map((index) => shown[index])
    .map((one) => ({ ...one, text: one.text.replace(PRESENTATION_FORMS, (forms) => forms.normalize('NFKC')) }));
  return withCharacters(first, withBracketsOpeningFirst(characters));
}

/** MuPDF may cut a line where its direction changes, and the pieces would be joined from the left. */
function phrasesOf(lines: SpeltLine[]): SpeltLine[][] {
  const baselineOf = (line: SpeltLine): number => line.characters[0].y;
  const rows = splitWhere(
    lines.toSorted((a, b) => baselineOf(a) - baselineOf(b)),
    (above, line) => baselineOf(line) - baselineOf(above) > SAME_BASELINE * line.size,
  );
  return rows.flatMap((row) => {
    row.sort((a, b) => a.box.x - b.box.x);
    let reached = row[0].box;
    return splitWhere(row, (before, { box, size }) => {
      reached = union(reached, before.box);
      return box.x - reached.x - reached.width > SAME_PHRASE * size;
    });
  });
}

export function withReadingOrder(lines: SpeltLine[]): SpeltLine[] {
  if (!lines.some(hasRightToLeft)) return lines;
  const isLevel = ({ turns, slanted, text }: SpeltLine): boolean => turns === 0 && !slanted && /[^\s\p{M}]/u.test(text);
  return [
    ...phrasesOf(lines.filter(isLevel)).flatMap((phrase) =>
      phrase.some(hasRightToLeft) ? inReadingOrder(phrase) : phrase,
    ),
    ...lines.filter((line) => !isLevel(line)),
  ];
}
