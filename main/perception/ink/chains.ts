/** Gathers glyphs into pieces of lines: like with like first, then the smaller into the larger. */
import {
  boundsOf,
  byLeft,
  centreY,
  extend,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, sumOf } from '../../page/statistics.ts';
import { type Glyph, MIN_LETTER_HEIGHT } from './glyphs.ts';

export interface Chain extends Rect {
  glyphs: Glyph[];
  /** Its longest stretch of like letters, which marks the line even when something tall has joined. */
  spine?: Rect;
  /** It is a word, however small, or stands beside one: no accent of a larger line. */
  lettered?: boolean;
}

/** Distances in heights of the taller party. */
export const WORD_GAP = 0.8;
const MARK_GAP = 1.6;
const MARK_OVERHANG = 0.33;
const MOST_GROWTH = 1.9;
const ALIGNED = 0.3;
/** Dots, commas, quotes and dashes are at most this high. */
const MARK_HEIGHT = 0.45;
const COMMA_HEIGHT = 0.7;
/** In glyph heights. */
const SIGN = { width: 0.55, height: 0.35 };

export function chainOf(glyphs: Glyph[]): Chain {
  const { left, top, right, bottom } = boundsOf(glyphs);
  return { left, top, right, bottom, glyphs };
}

export function absorb(host: Chain, guest: Chain): void {
  extend(host, guest);
  for (const glyph of guest.glyphs) host.glyphs.push(glyph);
  if (guest.spine && (!host.spine || widthOf(guest.spine) > widthOf(host.spine))) host.spine = guest.spine;
}

export function areOtherLines({ spine: a }: Chain, { spine: b }: Chain): boolean {
  return a !== undefined && b !== undefined && overlapY(a, b) < 0.3 * Math.min(heightOf(a), heightOf(b));
}

export function isDivided(a: Rect, b: Rect, dividers: RowIndex<Rect>): boolean {
  if (overlapX(a, b) >= 0) return false;
  const y = centreY(heightOf(a) < heightOf(b) ? a : b);
  const gap = { left: Math.min(a.right, b.right), right: Math.max(a.left, b.left), top: y, bottom: y };
  return dividers.near(gap, 0, 0).length > 0;
}

function areAligned(a: Rect, b: Rect): boolean {
  const slack = ALIGNED * Math.max(heightOf(a), heightOf(b));
  return Math.abs(a.top - b.top) <= slack && Math.abs(a.bottom - b.bottom) <= slack;
}

function linkAligned(glyphs: Glyph[], dividers: RowIndex<Rect>): Chain[] {
  const chains: Chain[] = [];
  const open = new RowIndex<Chain>();
  for (const glyph of glyphs.toSorted(byLeft)) {
    const host = open.near(glyph, Infinity, 0).find((chain) => {
      const gap = glyph.left - chain.right;
      if (gap > 2 * heightOf(chain)) open.delete(chain);
      return gap <= WORD_GAP * heightOf(chain) && areAligned(chain, glyph) && !isDivided(chain, glyph, dividers);
    });
    const chain = host ?? chainOf([]);
    if (!host) chains.push(chain);
    extend(chain, glyph);
    chain.glyphs.push(glyph);
    open.add(chain);
  }
  return chains;
}

/** Where a tall chain stands across two lines, the height that parts them and whether it is in among their letters. */
function findStraddle(tall: Chain, index: RowIndex<Chain>): { y: number; among: boolean } | undefined {
  const height = heightOf(tall);
  const around = index.near(tall, 4 * height, 0);
  const lines = around.filter(
    (other) =>
      heightOf(other) >= Math.max(5, 0.15 * height) &&
      heightOf(other) <= 0.62 * height &&
      overlapY(other, tall) >= 0.5 * heightOf(other),
  );
  const upper = lines.filter((other) => centreY(other) < centreY(tall) - 0.12 * height);
  const lower = lines.filter((other) => centreY(other) > centreY(tall) + 0.12 * height);
  const ownWidth =
    widthOf(tall) +
    sumOf(
      around.filter((other) => areAligned(other, tall)),
      widthOf,
    );
  const [above, below] = [sumOf(upper, widthOf), sumOf(lower, widthOf)];
  if (Math.min(above, below) < 0.8 * ownWidth || above + below < Math.max(2.5 * ownWidth, 2.5 * height))
    return undefined;
  const [first, second] = [upper, lower].map((side) => bestOf(side, widthOf) as Chain);
  if (overlapY(first, second) > 0.2 * heightOf(first)) return undefined;
  const among = lines.some((other) => overlapX(other, tall) > -0.3 * heightOf(other));
  return { y: Math.round((first.bottom + second.top) / 2), among };
}

/** Letters that touch across two lines are cut apart; an icon beside two lines is kept out of both. */
function partStraddlers(chains: Chain[], glyphHeight: number): { parted: Chain[]; aloof: Chain[] } {
  const index = new RowIndex(chains);
  const [parted, aloof, waiting]: Chain[][] = [[], [], [...chains]];
  for (let chain = waiting.pop(); chain; chain = waiting.pop()) {
    const straddle = heightOf(chain) >= 1.7 * glyphHeight ? findStraddle(chain, index) : undefined;
    if (!straddle || straddle.y <= chain.top || straddle.y >= chain.bottom) parted.push(chain);
    else if (!straddle.among) aloof.push(chain);
    else {
      const halves = chain.glyphs.flatMap((glyph) => [
        { ...glyph, bottom: Math.min(glyph.bottom, straddle.y) },
        { ...glyph, top: Math.max(glyph.top, straddle.y) },
      ]);
      waiting.push(...halves.filter((half) => heightOf(half) > 0).map((half) => chainOf([half])));
    }
  }
  return { parted, aloof };
}

/** In close-set lines, the dot of an i lies among the descenders of the line above. */
function isDotOf(host: Chain, mark: Chain, glyphHeight: number): boolean {
  return (
    widthOf(mark) <= 0.4 * glyphHeight &&
    mark.top < host.top + 0.2 * glyphHeight &&
    host.glyphs.some(
      (glyph) =>
        overlapX(glyph, mark) > 0 &&
        heightOf(glyph) < 0.88 * glyphHeight &&
        glyph.top >= mark.bottom &&
        glyph.top - mark.bottom <= 0.3 * glyphHeight,
    )
  );
}

/** In close-set lines, an underscore is nearer to the line below than to its own. */
function liesFlatOver(host: Chain, mark: Chain, glyphHeight: number): boolean {
  return (
    widthOf(mark) >= SIGN.width * glyphHeight &&
    widthOf(mark) > 3 * heightOf(mark) &&
    heightOf(host) > MARK_HEIGHT * glyphHeight &&
    mark.top < host.top
  );
}

/** How well a chain sits in one that is at least as tall; -Infinity if it does not belong there. */
function fitIn(host: Chain, guest: Chain, glyphHeight: number): number {
  const size = Math.max(heightOf(host), glyphHeight);
  const [gap, overlap] = [-overlapX(host, guest), overlapY(host, guest)];
  const isMark = heightOf(guest) <= (widthOf(guest) <= 0.4 * size ? COMMA_HEIGHT : MARK_HEIGHT) * size;
  const isSmallText =
    isMark && heightOf(guest) >= 0.8 * glyphHeight && widthOf(guest) > 3 * heightOf(guest) && guest.glyphs.length > 2;
  if (guest.lettered && overlap < 0.2 * heightOf(guest)) return -Infinity;
  // A + or a ^ beyond a line of ordinary type is too large for an accent, and belongs to the next.
  const isSign = widthOf(guest) >= SIGN.width * glyphHeight && heightOf(guest) >= SIGN.height * glyphHeight;
  if (isSign && overlap < 0 && size < MOST_GROWTH * glyphHeight && heightOf(host) >= glyphHeight) return -Infinity;
  // The strokes of = and 二 have nothing taller to hold them together.
  const overhang = heightOf(host) <= MARK_HEIGHT * size && gap < 0 ? 2 * MARK_OVERHANG : MARK_OVERHANG;
  const fits =
    isMark && !isSmallText
      ? gap <= MARK_GAP * size && overlap >= -overhang * size
      : gap <= WORD_GAP * (isSmallText ? heightOf(guest) : size) && overlap >= 0.5 * heightOf(guest);
  // Or dust would pile up, each speck in reach of the last.
  const grown = Math.max(host.bottom, guest.bottom) - Math.min(host.top, guest.top);
  if (isMark && grown > heightOf(host) && grown > MOST_GROWTH * Math.max(glyphHeight, heightOf(host.glyphs[0])))
    return -Infinity;
  if (areOtherLines(host, guest) && (gap > 0 || widthOf(guest) > heightOf(host))) return -Infinity;
  if (!fits) return -Infinity;
  const leaning = !isMark
    ? 0
    : isDotOf(host, guest, glyphHeight)
      ? size
      : liesFlatOver(host, guest, glyphHeight)
        ? -size
        : 0;
  return Math.min(overlap, 0.5 * heightOf(guest)) - 0.15 * Math.max(0, gap) + leaning;
}

function markLettered(chains: Chain[]): void {
  const index = new RowIndex(chains);
  for (const word of chains) {
    const height = heightOf(word);
    if (word.glyphs.length < 3 || height < MIN_LETTER_HEIGHT || widthOf(word) < 2.5 * height) continue;
    const beside = index
      .near(word, WORD_GAP * height, 0)
      .filter((other) => overlapY(other, word) > 0.7 * height && heightOf(other) < 2 * height);
    for (const chain of [word, ...beside]) chain.lettered = true;
  }
}

export function chainGlyphs(
  glyphs: Glyph[],
  glyphHeight: number,
  dividers: RowIndex<Rect>,
): { chains: Chain[]; aloof: Chain[] } {
  const { parted, aloof } = partStraddlers(linkAligned(glyphs, dividers), glyphHeight);
  for (const chain of parted) {
    const isWord = chain.glyphs.length > 1 && widthOf(chain) > 1.5 * heightOf(chain);
    if (isWord && heightOf(chain) >= 0.6 * glyphHeight) chain.spine = boundsOf([chain]);
  }
  markLettered(parted);
  parted.sort((a, b) => heightOf(b) - heightOf(a) || a.left - b.left);
  const reach = parted.length ? Math.max(glyphHeight, heightOf(parted[0])) : 0;
  const index = new RowIndex<Chain>();
  const chains: Chain[] = [];
  for (const guest of parted) {
    const size = Math.min(reach, Math.max(4 * glyphHeight, 12 * heightOf(guest)));
    const hosts = index
      .near(guest, MARK_GAP * size, Math.max(glyphHeight, MARK_OVERHANG * size))
      .filter((host) => fitIn(host, guest, glyphHeight) > -Infinity && !isDivided(host, guest, dividers));
    const host = bestOf(hosts, (candidate) => fitIn(candidate, guest, glyphHeight));
    if (host) absorb(host, guest);
    else chains.push(guest);
    index.add(host ?? guest);
  }
  return { chains, aloof };
}
