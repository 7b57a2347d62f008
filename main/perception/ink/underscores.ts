/** In close-set lines an underscore rests on the tall letter below it. Gives it back to its own line. */
import { heightOf, overlapX, RowIndex, widthOf } from '../../page/rect.ts';
import type { Glyph, Sheet } from './glyphs.ts';

/** In glyph heights. */
const WIDTH = { least: 0.6, most: 1.1 };
const MOST_THICKNESS = 0.2;
const DEEPEST_BELOW_BASELINE = 0.4;
const ALONG = 6;
const SOLID = 0.85;

/** How many of a glyph's top rows are inked from side to side. */
function barThickness(glyph: Glyph, { labels, width }: Sheet): number {
  let y = glyph.top;
  const inked = (): number =>
    labels.subarray(y * width + glyph.left, y * width + glyph.right).filter((label) => label === glyph.label).length;
  while (y < glyph.bottom && inked() >= SOLID * widthOf(glyph)) y++;
  return y - glyph.top;
}

/** The bar of a T or a 7 is no higher than the tall letters beside it, and has a letter or a wider gap above. */
function belongsAbove(bar: Glyph, letter: Glyph, index: RowIndex<Glyph>, glyphHeight: number): boolean {
  const beside = index
    .near(letter, ALONG * glyphHeight, 0)
    .filter((other) => other.label !== letter.label && other.bottom >= letter.bottom - 1);
  const above = index
    .near(bar, glyphHeight / 2, DEEPEST_BELOW_BASELINE * glyphHeight)
    .filter((other) => other.top < bar.top - glyphHeight / 2);
  return (
    beside.every((other) => other.top >= bar.bottom - 1) &&
    beside.some((other) => other.top <= bar.bottom + 1) &&
    above.some((other) => other.bottom < bar.top) &&
    above.every((other) => overlapX(other, bar) < widthOf(bar) / 3)
  );
}

export function liftUnderscores(glyphs: Glyph[], sheet: Sheet, glyphHeight: number): Glyph[] {
  const index = new RowIndex(glyphs);
  return glyphs.flatMap((glyph) => {
    const width = widthOf(glyph) / glyphHeight;
    if (heightOf(glyph) <= glyphHeight || width < WIDTH.least || width > WIDTH.most) return glyph;
    const thickness = barThickness(glyph, sheet);
    if (thickness === 0 || thickness > Math.max(1, MOST_THICKNESS * glyphHeight)) return glyph;
    const [bar, letter] = [
      { ...glyph, bottom: glyph.top + thickness },
      { ...glyph, top: glyph.top + thickness },
    ];
    return belongsAbove(bar, letter, index, glyphHeight) ? [bar, letter] : glyph;
  });
}
