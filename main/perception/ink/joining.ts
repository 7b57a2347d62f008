/** Joins the pieces of a line across its spaces, but not across the gutter between columns or cells. */
import { byLeft, centreY, heightOf, onSameRow, overlapY, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { absorb, areOtherLines, type Chain, isDivided, WORD_GAP } from './chains.ts';

/** Distances in line heights. */
const WIDEST_SPACE = 2.1;
const NARROWEST_CELL_GAP = 1.25;
/** A bullet, tick or prompt is read better with its line than alone. */
const LONE_SIGN_GAP = 1.5;
/** The corner of a tree ends half way down its line. */
const LONE_SIGN_OVERLAP = 0.3;
const PROSE_WIDTH = 8;
const LOOK_AROUND = 4;

/** Whether a gap carries on through the rows on one side, with text flanking it there too. */
function carriesOn(gap: Rect, neighbours: Rect[], size: number): boolean {
  let [free, from] = [0, gap.left];
  for (const other of neighbours.toSorted(byLeft)) {
    free = Math.max(free, Math.min(other.left, gap.right) - from);
    from = Math.max(from, other.right);
  }
  free = Math.max(free, gap.right - from);
  return (
    free >= 0.7 * size &&
    neighbours.some((other) => other.left < gap.left) &&
    neighbours.some((other) => other.right > gap.right)
  );
}

function isGutter(before: Rect, after: Rect, size: number, pieces: RowIndex<Rect>): boolean {
  const width = after.left - before.right;
  const narrower = Math.min(widthOf(before), widthOf(after));
  const least = narrower >= PROSE_WIDTH * size ? WORD_GAP : narrower < size ? LONE_SIGN_GAP : NARROWEST_CELL_GAP;
  if (width <= least * size) return false;
  const gap = { left: before.right, right: after.left, top: after.top, bottom: after.bottom };
  const neighbours = pieces.near(gap, 6 * size, LOOK_AROUND * size).filter((other) => !onSameRow(other, gap));
  return (
    carriesOn(
      gap,
      neighbours.filter((other) => centreY(other) < centreY(gap)),
      size,
    ) ||
    carriesOn(
      gap,
      neighbours.filter((other) => centreY(other) > centreY(gap)),
      size,
    )
  );
}

function joinAlong(
  chains: Chain[],
  reach: (chain: Chain) => number,
  mayJoin: (before: Chain, after: Chain) => boolean,
): Chain[] {
  const index = new RowIndex<Chain>();
  const joined: Chain[] = [];
  for (const chain of chains.toSorted(byLeft)) {
    const sameRow = index
      .near(chain, reach(chain), 0)
      .filter(
        (other) =>
          overlapY(other, chain) >=
          (other.spine ? 0.6 : LONE_SIGN_OVERLAP) * Math.min(heightOf(other), heightOf(chain)),
      );
    const before = bestOf(sameRow, ({ right }) => right);
    const host = before && !areOtherLines(before, chain) && mayJoin(before, chain) ? before : undefined;
    if (host) absorb(host, chain);
    else joined.push(chain);
    index.add(host ?? chain);
  }
  return joined;
}

export function joinChains(chains: Chain[], glyphHeight: number, dividers: RowIndex<Rect>): Chain[] {
  const sizeOf = (...parts: Rect[]): number => Math.max(1.1 * glyphHeight, ...parts.map(heightOf));
  const reach = (chain: Chain): number => 2 * WIDEST_SPACE * sizeOf(chain);
  const isWithin = (limit: number, before: Chain, after: Chain): boolean => {
    const [small, large] = heightOf(before) < heightOf(after) ? [before, after] : [after, before];
    const differInSize =
      heightOf(large) > 2.2 * sizeOf(small) &&
      heightOf(small) >= 0.7 * glyphHeight &&
      widthOf(small) > 2 * heightOf(small);
    return (
      after.left - before.right <= limit * sizeOf(before, after) && !differInSize && !isDivided(before, after, dividers)
    );
  };
  const phrases = joinAlong(chains, reach, (before, after) => isWithin(WORD_GAP, before, after));
  const pieces = new RowIndex(phrases.map(({ left, top, right, bottom }) => ({ left, top, right, bottom })));
  return joinAlong(
    phrases,
    reach,
    (before, after) => isWithin(WIDEST_SPACE, before, after) && !isGutter(before, after, sizeOf(before, after), pieces),
  );
}
