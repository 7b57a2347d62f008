/** Undoes the knots that are no fork: arrowheads, lines that meet at a node, and crossings. */
import { bestOf } from '../../page/statistics.ts';
import { Unions } from './masks.ts';
import { advanced, distance, heading, type Point, turn } from './points.ts';
import type { Strand } from './skeleton.ts';
import { bendBetween, bestPairs, type End, endsOf, knotsOf, type Pair, pairsOf, splicedStrands } from './strands.ts';

/** Whether a node lies within so many pixels. */
export type NearNode = (point: Point, pixels: number) => boolean;

/** In degrees. */
const BEND = { straight: 32, atNode: 45, corner: 110 };
const LONGEST = { withinKnot: 0.55, barb: 1.05, prong: 2, shallowCrossing: 5 };

const lengthOf = ({ strand }: End): number => strand.points.length;

function tightened(strands: Strand[], size: number): Strand[] {
  const unions = new Unions();
  const numbers = new Map<number, number>();
  const numberOf = (knot: number): number => numbers.get(knot) ?? numbers.set(knot, numbers.size).size - 1;
  const kept = strands.filter(({ points, knots: [a, b] }) => {
    if (a === undefined || b === undefined || points.length > LONGEST.withinKnot * size) return true;
    unions.join(numberOf(a), numberOf(b));
    return false;
  });
  for (const strand of kept)
    strand.knots = strand.knots.map((knot) => knot && 1 + unions.rootOf(numberOf(knot))) as Strand['knots'];
  return kept.filter(({ points, knots: [a, b] }) => a === undefined || a !== b || points.length > 4 * size);
}

function release(end: End): void {
  end.strand.knots[end.side] = end.knot = undefined;
}

/** Drops barbs and prongs, and frees or joins the strands that they leave. */
function pruned(strands: Strand[], size: number, nearNode: NearNode): Strand[] {
  const ends = endsOf(strands, 1.3 * size);
  const dropped = new Set<Strand>();
  const pairs: Pair[] = [];
  for (const knot of knotsOf(ends)) {
    const twigs = knot.filter((end) => end.far.knot === undefined && lengthOf(end) < LONGEST.prong * size);
    const stubs = twigs.filter(({ far }) => nearNode(far.point, 0.35 * size));
    const barbs = twigs.filter((end) => !stubs.includes(end) && lengthOf(end) < LONGEST.barb * size);
    let lines = knot.filter((end) => !stubs.includes(end) && !barbs.includes(end));
    const passesBy = pairsOf(lines).some(([a, b]) => bendBetween(a, b) < BEND.straight);
    const endsAtNode =
      !passesBy &&
      (stubs.length > 1 || stubs.some((stub) => lengthOf(stub) < 1.1 * size) || nearNode(knot[0].point, 0.5 * size));
    if (!endsAtNode) lines = [...lines, ...stubs];
    // An arrowhead that stands alone at the end of a dashed line keeps its longest piece.
    if (lines.length === 0) lines = knot.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, 1);
    for (const end of knot) if (!lines.includes(end)) dropped.add(end.strand);
    if (!endsAtNode && lines.length === 2 && bendBetween(lines[0], lines[1]) < BEND.corner)
      pairs.push([lines[0], lines[1]]);
    else if (endsAtNode || lines.length <= 2) lines.forEach(release);
  }
  return splicedStrands(
    ends.filter(({ strand }) => !dropped.has(strand)),
    pairs,
  );
}

/** Two lines that meet a node at one point thin to a single strand with a sharp turn there. */
function partedAtNodes(strand: Strand, size: number, nearNode: NearNode): Strand[] {
  const { points, knots } = strand;
  const arm = Math.round(1.3 * size);
  const turnAt = (at: number): number =>
    turn(heading(points[at - arm], points[at]), heading(points[at], points[at + arm]));
  const pointsAtNode = (at: number): boolean => {
    const [a, b] = [points[at - arm], points[at + arm]];
    const apex = heading({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, points[at]);
    return nearNode(advanced(points[at], apex, 0.5 * size), 0.3 * size);
  };
  const corners = [...points.keys()].filter(
    (at) => at >= arm && at < points.length - arm && turnAt(at) > BEND.atNode && pointsAtNode(at),
  );
  const at = bestOf(corners, turnAt);
  if (at === undefined) return [strand];
  const halves: Strand[] = [
    { points: points.slice(0, at), knots: [knots[0], undefined], gaps: 0 },
    { points: points.slice(at + 1), knots: [undefined, knots[1]], gaps: 0 },
  ];
  return halves.flatMap((half) => partedAtNodes(half, size, nearNode));
}

export function untangled(strands: Strand[], size: number, nearNode: NearNode): Strand[] {
  // What runs along a node is left over from an uneven outline.
  const clings = ({ points }: Strand): boolean =>
    points.length > size && points.every((point) => nearNode(point, 0.35 * size));
  const lines = tightened(
    strands.filter((strand) => !clings(strand)),
    size,
  );
  return pruned(pruned(lines, size, nearNode), size, nearNode).flatMap((strand) =>
    partedAtNodes(strand, size, nearNode),
  );
}

/** How far two ends are from lying on one straight line, in degrees. */
function misfit([a, b]: Pair, size: number): number {
  const across = distance(a.point, b.point) > size ? turn(a.way, heading(a.point, b.point)) / 2 : 0;
  return bendBetween(a, b) + across;
}

function crossingAt(ends: End[], size: number): Pair[] {
  const options = pairsOf(ends).map((pair) => ({ pair, cost: misfit(pair, size) }));
  const pairs = bestPairs(options.filter(({ cost }) => cost < 1.3 * BEND.straight));
  return ends.length >= 4 && 2 * pairs.length === ends.length ? pairs : [];
}

/** Lets lines pass through each other. Two that cross at a shallow angle share a short strand between two forks. */
export function uncrossed(strands: Strand[], size: number, isJunction: (ends: End[]) => boolean): Strand[] {
  const ends = endsOf(strands, 1.8 * size);
  const knots = new Map(knotsOf(ends).map((knot) => [knot[0].knot, knot]));
  const pairs: Pair[] = [];
  for (const [number, knot] of knots) {
    const found = isJunction(knot) ? [] : crossingAt(knot, size);
    if (found.length > 0) knots.delete(number);
    pairs.push(...found);
  }
  const shared = new Set<Strand>();
  for (const end of ends.filter(({ side }) => side === 0).sort((a, b) => lengthOf(a) - lengthOf(b))) {
    const forks = [end, end.far].map((one) => knots.get(one.knot)?.filter((other) => other !== one) ?? []);
    if (
      lengthOf(end) > LONGEST.shallowCrossing * size ||
      end.knot === end.far.knot ||
      forks.some(({ length }) => length !== 2)
    )
      continue;
    const found = crossingAt(forks.flat(), size);
    if (found.length === 0 || found.some(([a, b]) => a.knot === b.knot)) continue;
    pairs.push(...found);
    shared.add(end.strand);
    for (const { knot } of [end, end.far]) knots.delete(knot);
  }
  return splicedStrands(
    ends.filter(({ strand }) => !shared.has(strand)),
    pairs,
  );
}
