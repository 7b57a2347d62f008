/** The ends of strands, and joining strands at them. */
import { boundsOf, type Rect, rectAt } from '../../page/rect.ts';
import { groupBy } from '../../page/statistics.ts';
import { advanced, distance, heading, type Point, reversed, turn } from './points.ts';
import type { Strand } from './skeleton.ts';

export interface End {
  strand: Strand;
  side: 0 | 1;
  point: Point;
  /** Out of the strand. */
  way: Point;
  knot?: number;
  /** The strand's other end. */
  far: End;
}

export type Pair = [End, End];

export const boundsOfStrands = (strands: Strand[]): Rect =>
  boundsOf(strands.flatMap(({ points }) => points.map(rectAt)));

/** The heading of each end is taken over `reach` pixels. */
export function endsOf(strands: Strand[], reach: number): End[] {
  return strands.flatMap((strand) => {
    const [first, last] = ([0, 1] as const).map((side) => {
      const { points, knots } = strand;
      const at = (steps: number): Point => points.at(side === 0 ? steps : -1 - steps) as Point;
      const back = Math.min(points.length - 1, Math.round(reach));
      // Thinning bends a strand just before a knot.
      const skipped = knots[side] === undefined ? 0 : Math.floor(back / 4);
      return { strand, side, point: at(0), way: heading(at(back), at(skipped)), knot: knots[side] } as End;
    });
    [first.far, last.far] = [last, first];
    return [first, last];
  });
}

export const knotsOf = (ends: End[]): End[][] => [
  ...groupBy(
    ends.filter(({ knot }) => knot !== undefined),
    ({ knot }) => knot,
  ).values(),
];

/** In degrees, on the way out of one strand and into the other. */
export const bendBetween = (a: End, b: End): number => turn(a.way, reversed(b.way));

/** The cheapest pairs, each end in one at most. */
export function bestPairs(
  options: { pair: Pair; cost: number }[],
  accepts: (pair: Pair) => boolean = () => true,
): Pair[] {
  const taken = new Set<End>();
  return options
    .sort((a, b) => a.cost - b.cost)
    .map(({ pair }) => pair)
    .filter((pair) => !pair.some((end) => taken.has(end)) && accepts(pair) && taken.add(pair[0]).add(pair[1]));
}

export function pairsOf(ends: End[]): Pair[] {
  return ends.flatMap((a, at) => ends.slice(at + 1).map((b): Pair => [a, b]));
}

/** Makes one strand of each chain of paired ones. A chain that closes on itself is left out. */
export function splicedStrands(ends: End[], pairs: Pair[], areDashes = false): Strand[] {
  const partners = new Map(
    pairs.flatMap(([a, b]): Pair[] => [
      [a, b],
      [b, a],
    ]),
  );
  const done = new Set<End>();
  const strands: Strand[] = [];
  for (const start of ends) {
    if (partners.has(start) || done.has(start)) continue;
    const joined: Strand = { points: [], knots: [start.knot, undefined], gaps: areDashes ? -1 : 0 };
    for (let end: End | undefined = start; end; end = partners.get(end.far)) {
      const last = joined.points.at(-1) ?? end.point;
      for (let at = 1; at < distance(last, end.point); at++)
        joined.points.push(advanced(last, heading(last, end.point), at));
      for (const point of end.side === 0 ? end.strand.points : end.strand.points.toReversed())
        joined.points.push(point);
      joined.gaps += end.strand.gaps + Number(areDashes);
      joined.knots[1] = end.far.knot;
      done.add(end.far);
    }
    strands.push(joined);
  }
  return strands;
}
