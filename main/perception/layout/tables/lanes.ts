/** The columns that white space shows. */
import { boundsOf, byLeft, centreX, extend, heightOf, overlapX, type Rect, widthOf } from '../../../page/rect.ts';
import { shareOf } from '../../../page/statistics.ts';
import { countBefore } from '../ruling.ts';
import type { Row, Segment } from '../segment.ts';
import { isFigure, isLoneHan, isPrefix } from './contents.ts';
import { cutAt, type Gap, gapNear } from './cutting.ts';

export interface Lane extends Rect {
  /** The segments that lie in it alone, with the index of the row of each. */
  members: Map<Segment, number>;
}

/** In line heights. */
const ALIGNMENT_SLACK = 0.6;
const EDGES = [({ left }: Rect): number => left, ({ right }: Rect): number => right, centreX];

/** The lanes that something lies over, from the first to before the last. The two are equal in a gutter. */
export function lanesUnder(rect: Rect, lanes: Rect[]): [from: number, to: number] {
  const from = countBefore(lanes, rect.left + 0.01, ({ right }) => right);
  return [
    from,
    Math.max(
      from,
      countBefore(lanes, rect.right, ({ left }) => left),
    ),
  ];
}

export function linesUpWith(a: Rect, b: Rect, size: number): boolean {
  return EDGES.some((edgeOf) => Math.abs(edgeOf(a) - edgeOf(b)) <= ALIGNMENT_SLACK * size);
}

/** Cuts text that lies over several lanes, if it falls into pieces that line up with them and that could be cells. */
export function cutAtGutters(segment: Segment, lanes: Rect[], isCell: (text: string) => boolean = isFigure): Segment[] {
  const [from, to] = lanesUnder(segment, lanes);
  if (to - from < 2) return [segment];
  const gaps: Gap[] = [];
  for (let lane = from + 1; lane < to; lane++) {
    const gutter = { left: lanes[lane - 1].right, right: lanes[lane].left };
    // Figures are set right, so the gap follows the end of a lane.
    const gap = gapNear(segment, gutter.left, gutter.left) ?? gapNear(segment, gutter.left, gutter.right);
    if (!gap || gap.start <= (gaps.at(-1)?.start ?? -1)) return [segment];
    gaps.push(gap);
  }
  const pieces = cutAt(segment, gaps);
  const fits = ({ text, ...piece }: Segment, index: number): boolean =>
    isCell(text) && linesUpWith(piece, lanes[from + index + 1], heightOf(segment));
  if (!pieces.slice(1).every(fits)) return [segment];
  return pieces.map((piece, index) => ({
    ...piece,
    left: index > 0 ? Math.max(piece.left, lanes[from + index - 1].right + 1) : piece.left,
    right: index < gaps.length ? Math.min(piece.right, lanes[from + index + 1].left - 1) : piece.right,
  }));
}

function merge(lane: Lane, next: Lane): void {
  extend(lane, next);
  for (const [segment, row] of next.members) lane.members.set(segment, row);
}

/** A currency sign set left, a label spread out, and text set now left and now right each look like two lanes. */
function belongTogether(lane: Lane, next: Lane, size: number): boolean {
  const [texts, nextTexts] = [lane, next].map(({ members }) => [...members.keys()].map(({ text }) => text));
  if (texts.every(isPrefix) || (nextTexts.length === 1 && isLoneHan(nextTexts[0]) && texts.some(isLoneHan)))
    return true;
  const rows = new Set(lane.members.values());
  const neverTogether = [...next.members.values()].every((row) => !rows.has(row));
  return neverTogether && next.left - lane.right < size;
}

export function findLanes(rows: Row[], size: number): Lane[] {
  const placed = rows.flatMap(({ segments }, row) =>
    segments.map((segment) => ({ segment, row, company: segments.length })),
  );
  const found: Lane[] = [];
  // The fullest rows show the lanes best; a cell that spans some comes in a row with fewer.
  placed.sort((a, b) => b.company - a.company || widthOf(a.segment) - widthOf(b.segment));
  for (const { segment, row, company } of placed) {
    const [from, to] = lanesUnder(segment, found);
    if (from === to) {
      if (company > 1 || from === 0)
        found.splice(from, 0, { ...boundsOf([segment]), members: new Map([[segment, row]]) });
      continue;
    }
    // One wide gap inside a cell made a lane of its own.
    const isStray = to - from === 2 && company > 1 && rows.length > 2 && found[from + 1].members.size === 1;
    if (isStray) merge(found[from], found.splice(from + 1, 1)[0]);
    else if (to - from > 1) continue;
    extend(found[from], segment);
    found[from].members.set(segment, row);
  }
  const lanes: Lane[] = [];
  for (const lane of found.sort(byLeft)) {
    const last = lanes.at(-1);
    if (last && belongTogether(last, lane, size)) merge(last, lane);
    else lanes.push(lane);
  }
  return lanes;
}

/** The lanes that a segment is in, or the nearest. */
export function lanesOf(segment: Rect, lanes: Rect[]): [from: number, to: number] {
  const [from, to] = lanesUnder(segment, lanes);
  if (from < to) return [from, to];
  const isLeftNearer =
    from === lanes.length || (from > 0 && overlapX(lanes[from - 1], segment) > overlapX(lanes[from], segment));
  return isLeftNearer ? [from - 1, from] : [from, from + 1];
}

/** Whether most of its cells share a left edge, a right edge or a centre with another. Labels may be indented. */
export function isAligned({ members }: Lane, size: number): boolean {
  const cells = [...members.keys()];
  return (
    cells.length < 2 ||
    EDGES.some((edgeOf) => {
      const places = cells.map(edgeOf).sort((a, b) => a - b);
      const isNear = (index: number): boolean => places[index + 1] - places[index] <= 0.5 * ALIGNMENT_SLACK * size;
      return shareOf(places, (_, index) => isNear(index) || isNear(index - 1)) >= 0.6;
    })
  );
}
