/** Drops what underlines leave in the ink: the pieces between descenders, and the wavy lines of editors. */
import { heightOf, overlapX, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import { fillOf } from './blobs.ts';
import type { Glyph } from './glyphs.ts';

/** In glyph heights. */
const BELOW_LETTERS = 0.45;
const PIECE_REACH = 3;

export function dropUnderlines(glyphs: Glyph[], rules: Rect[], glyphHeight: number): Glyph[] {
  const letters = new RowIndex(glyphs.filter((glyph) => heightOf(glyph) >= 0.6 * glyphHeight));
  const isUnderLetters = (line: Rect): boolean => {
    const above = letters
      .near(line, 0, BELOW_LETTERS * glyphHeight)
      .filter(({ top }) => top < line.top - 0.5 * glyphHeight);
    return sumOf(above, (letter) => overlapX(letter, line)) > 0.5 * widthOf(line);
  };
  const underlines = new RowIndex(rules.filter((rule) => widthOf(rule) > heightOf(rule) && isUnderLetters(rule)));
  const isPiece = (glyph: Glyph): boolean =>
    underlines
      .near(glyph, PIECE_REACH * glyphHeight, 0)
      .some(({ top, bottom }) => glyph.top >= top && glyph.bottom <= bottom);
  const isWavy = (glyph: Glyph): boolean =>
    heightOf(glyph) >= 3 &&
    widthOf(glyph) > Math.max(4 * heightOf(glyph), 1.5 * glyphHeight) &&
    fillOf(glyph) < 0.75 &&
    isUnderLetters(glyph);
  return glyphs.filter((glyph) => heightOf(glyph) > 0.65 * glyphHeight || !(isPiece(glyph) || isWavy(glyph)));
}
