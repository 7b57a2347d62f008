/** Drops the dust of a scan, which would read as full stops and draw neighbouring runs together. */
import { heightOf, RowIndex, widthOf } from '../../page/rect.ts';
import { quantile } from '../../page/statistics.ts';
import type { Glyph } from './glyphs.ts';

/** In glyph heights. */
const SPECK = 0.25;
const SMALLEST_FULL_STOP = 0.11;
const ALONE = 1.2;
const LEAST_LONE_SPECKS = 8;

/** Specks far from any letter are surely dust, and show how large the rest of it is. */
export function dropDust(glyphs: Glyph[], glyphHeight: number): Glyph[] {
  const isSpeck = (glyph: Glyph): boolean => Math.max(widthOf(glyph), heightOf(glyph)) <= SPECK * glyphHeight;
  const letters = new RowIndex(glyphs.filter((glyph) => !isSpeck(glyph)));
  const lone = glyphs.filter(
    (glyph) => isSpeck(glyph) && letters.near(glyph, ALONE * glyphHeight, 0.3 * glyphHeight).length === 0,
  );
  if (lone.length < LEAST_LONE_SPECKS) return glyphs;
  const fullInk = quantile(
    glyphs.filter((glyph) => !isSpeck(glyph)).map(({ peak }) => peak),
    0.5,
  );
  const heaviest = Math.min(
    1.5 *
      quantile(
        lone.map(({ weight }) => weight),
        0.9,
      ),
    fullInk * (SMALLEST_FULL_STOP * glyphHeight) ** 2,
  );
  return glyphs.filter((glyph) => !isSpeck(glyph) || glyph.weight > heaviest);
}
