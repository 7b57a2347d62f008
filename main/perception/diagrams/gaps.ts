/** Joins strands over the gaps between dashes, and those that labels leave. */
import { type Rect, rectAt, RowIndex } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { Unions } from './masks.ts';
import { advanced, distance, distanceTo, heading, type Point, reversed, turn } from './points.ts';
import type { Strand } from './skeleton.ts';
import { bestPairs, type End, endsOf, type Pair, pairsOf, splicedStrands } from './strands.ts';

/** Whether a point lies in a node. */
type InNode = (point: Point) => boolean;

/** In pixels. A shorter strand is a dot, which points nowhere. */
const SHORTEST_DASH = 5;
/** Each the widest gap, and the most that a line may turn over it in degrees. The widest are where dashes cross a line. */
const DASH_GAPS = [
  { widest: 0.55, mostTurn: 70 },
  { widest: 0.8, mostTurn: 60 },
  { widest: 1.1, mostTurn: 115 },
  { widest: 2.4, mostTurn: 40 },
];
/** With more loose ends than this, the lines are no edges. */
const MOST_LOOSE = 40;
const LABEL_GAP = { reach: 1.3, mostTurn: 125 };

function turnOver([a, b]: Pair): number {
  const way = heading(a.point, b.point);
  const turnOf = (end: End, to: Point): number => (end.strand.points.length < SHORTEST_DASH ? 12 : turn(end.way, to));
  return turnOf(a, way) + turnOf(b, reversed(way));
}

function isClear([a, b]: Pair, inNode: InNode): boolean {
  return [0.25, 0.5, 0.75].every(
    (share) => !inNode(advanced(a.point, heading(a.point, b.point), share * distance(a.point, b.point))),
  );
}

const freeOf = (ends: End[]): End[] => ends.filter(({ knot }) => knot === undefined);

function withoutRings(strands: Strand[]): (pair: Pair) => boolean {
  const [numbers, unions] = [new Map(strands.map((strand, at) => [strand, at])), new Unions()];
  return ([a, b]) => unions.join(numbers.get(a.strand) ?? 0, numbers.get(b.strand) ?? 0);
}

export function overDashes(pieces: Strand[], size: number, inNode: InNode): Strand[] {
  const hasArrived = ({ point, way, strand }: End): boolean =>
    strand.points.length > 1.5 * size && [0.4, 0.8].some((ahead) => inNode(advanced(point, way, ahead * size)));
  return DASH_GAPS.reduce((strands, { widest, mostTurn }) => {
    const ends = endsOf(strands, size);
    const places = freeOf(ends).map((end, at) => ({ ...rectAt(end.point), end, at }));
    const index = new RowIndex(places);
    const reach = widest * size + 2;
    const options = places
      .flatMap((place) =>
        index
          .near(place, reach, reach)
          .filter(({ at }) => at > place.at)
          .map(({ end }): Pair => [place.end, end]),
      )
      .filter(
        (pair) =>
          distance(pair[0].point, pair[1].point) <= reach && turnOver(pair) <= mostTurn && isClear(pair, inNode),
      )
      .filter((pair) => !pair.every(hasArrived))
      .filter((pair) => widest < 1.5 || pair.every(({ strand }) => strand.points.length >= SHORTEST_DASH))
      .map((pair) => ({ pair, cost: distance(pair[0].point, pair[1].point) * (1 + turnOver(pair) / 40) }));
    return splicedStrands(ends, bestPairs(options, withoutRings(strands)), true);
  }, pieces);
}

export function overLabels(strands: Strand[], labels: Rect[], size: number, inNode: InNode): Strand[] {
  const ends = endsOf(strands, size);
  const free = freeOf(ends).filter(({ strand }) => strand.points.length >= 3);
  const options = labels.flatMap((label) => {
    const near = free.filter(
      ({ point, way }) =>
        distanceTo(label, point) < LABEL_GAP.reach * size &&
        distanceTo(label, advanced(point, way, 2)) <= distanceTo(label, point) + 0.5,
    );
    return pairsOf(near.slice(0, 12))
      .filter((pair) => turnOver(pair) < LABEL_GAP.mostTurn && isClear(pair, inNode))
      .map((pair) => ({
        pair,
        cost: turnOver(pair) + 30 * pair.filter(({ strand }) => strand.points.length < size).length,
      }));
  });
  return splicedStrands(ends, bestPairs(options, withoutRings(strands)));
}

/** Ties each of these ends to a strand that lies just ahead of it, as a dashed line does that runs into another. */
export function tiedToLines(strands: Strand[], isLoose: (end: End) => boolean, size: number): Strand[] {
  const all = [...strands];
  const loose = freeOf(endsOf(strands, size)).filter((one) => one.strand.points.length > 2 * size && isLoose(one));
  let knot = -1;
  for (const end of loose.length > MOST_LOOSE ? [] : loose) {
    if (!all.includes(end.strand)) continue;
    const ahead = advanced(end.point, end.way, 0.6 * size);
    const hits = all.flatMap((strand) => {
      const at = strand.points.indexOf(bestOf(strand.points, (point) => -distance(point, ahead)) as Point);
      const isInner = at > size && at < strand.points.length - size;
      return strand !== end.strand && isInner && distance(strand.points[at], ahead) < 0.7 * size
        ? [{ strand, at }]
        : [];
    });
    if (hits.length !== 1) continue;
    const [{ strand, at }] = hits;
    end.strand.knots[end.side] = --knot;
    all.splice(
      all.indexOf(strand),
      1,
      { points: strand.points.slice(0, at + 1), knots: [strand.knots[0], knot], gaps: strand.gaps / 2 },
      { points: strand.points.slice(at), knots: [knot, strand.knots[1]], gaps: strand.gaps / 2 },
    );
  }
  return all;
}
