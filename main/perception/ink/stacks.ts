/** Finds the words that run up or down a level page, such as the title of a chart's axis. */
import { byLeft, byTop, centreX, heightOf, overlapX, RowIndex, widthOf } from '../../page/rect.ts';
import { median } from '../../page/statistics.ts';
import { absorb, type Chain, chainOf } from './chains.ts';
import type { Glyph } from './glyphs.ts';

/** In glyph heights. */
const NARROWEST_LETTER = 0.35;
const WIDEST_LETTER = 2.5;
const CLEAR_BESIDE = 0.4;
const CLEAR_OF_LINES = 0.8;
/** In widths of the stack. Its letters are closer than lines of text ever are. */
const LETTER_GAP = 0.25;
const WORD_GAP = 0.8;
const LEAST_LETTERS = 4;

export function findStacks(glyphs: Glyph[], glyphHeight: number): Chain[] {
  const isLetter = (glyph: Glyph): boolean =>
    widthOf(glyph) >= NARROWEST_LETTER * glyphHeight && widthOf(glyph) <= WIDEST_LETTER * glyphHeight;
  const index = new RowIndex(glyphs);
  const stacks: Chain[] = [];
  const open = new RowIndex<Chain>();
  for (const glyph of withoutNeighbours(glyphs.filter(isLetter), glyphHeight).sort(byTop)) {
    const stack = open
      .near(glyph, 0, WIDEST_LETTER * glyphHeight)
      .find(
        (other) =>
          overlapX(other, glyph) > 0.6 * Math.min(widthOf(other), widthOf(glyph)) &&
          glyph.top - other.bottom <= WORD_GAP * widthOf(other),
      );
    if (stack) absorb(stack, chainOf([glyph]));
    else stacks.push(chainOf([glyph]));
    open.add(stack ?? stacks[stacks.length - 1]);
  }
  // The parts of Korean syllables lie one over the other too, but in the midst of their lines.
  const isHemmedIn = (stack: Chain): boolean => {
    const beside = index.near(stack, CLEAR_OF_LINES * glyphHeight, 0).filter((glyph) => overlapX(glyph, stack) <= 0);
    return beside.some(({ left }) => left < stack.left) && beside.some(({ right }) => right > stack.right);
  };
  return stacks
    .filter((stack) => {
      const gaps = stack.glyphs.slice(1).map((glyph, at) => glyph.top - stack.glyphs[at].bottom);
      return (
        stack.glyphs.length >= LEAST_LETTERS &&
        heightOf(stack) > 2 * widthOf(stack) &&
        median(gaps) <= LETTER_GAP * widthOf(stack) &&
        !isHemmedIn(stack)
      );
    })
    .map((stack) =>
      chainOf(
        index
          .near(stack, 0.3 * widthOf(stack), 0.5 * widthOf(stack))
          .filter(
            (glyph) =>
              Math.abs(centreX(glyph) - centreX(stack)) <= 0.7 * widthOf(stack) && widthOf(glyph) <= widthOf(stack),
          ),
      ),
    );
}

/** The glyphs with no other close to their left or right. */
function withoutNeighbours(glyphs: Glyph[], glyphHeight: number): Glyph[] {
  const fromLeft = glyphs.toSorted(byLeft);
  const paired = new Set<Glyph>();
  // The last glyph seen at each height of the page.
  const last: Glyph[] = [];
  for (const glyph of fromLeft) {
    const before = last[(glyph.top + glyph.bottom) >> 1];
    if (before && glyph.left - before.right <= CLEAR_BESIDE * glyphHeight) paired.add(before).add(glyph);
    for (let y = glyph.top; y < glyph.bottom; y++) last[y] = glyph;
  }
  return glyphs.filter((glyph) => !paired.has(glyph));
}
