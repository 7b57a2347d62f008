/** Grows a stretch of rows that keep to the same lanes, from one row downwards and upwards. */
import { isCaption } from '../../../page/markers.ts';
import { boundsOf, centreY, extend, overlapX, type Rect, widthOf } from '../../../page/rect.ts';
import { shareOf } from '../../../page/statistics.ts';
import { isRuledBetween, type Ruling } from '../ruling.ts';
import type { Row, Segment } from '../segment.ts';
import { isDatum, isLoneHan, isPrefix } from './contents.ts';
import { cutAtGutters, lanesUnder, linesUpWith } from './lanes.ts';

export interface Ground {
  rows: Row[];
  size: number;
  ruling: Ruling;
  /** Whether a row belongs to a table already. */
  isTaken(index: number): boolean;
}

/** In line heights: the gap between rows that is always passed, the widest, and that above an invoice's total. */
const GAP = { usual: 1.9, widest: 4, total: 14 };
/** So many lines in a row may run across the lanes, as a group's heading does. */
const MOST_ACROSS = 2;
/** So many may have text in one lane only. */
const MOST_LONE = 12;
const TOTAL = /^(?:合 *计|总 *计|小 *计|合$|(?:sub)?total\b)/i;
/** A row that is typed as a rule. */
export const TYPED_RULE = /^[-=_─ ]{8,}$/;

const gapBetween = (a: Rect, b: Rect): number => Math.max(a.top - b.bottom, b.top - a.bottom);
export const hasData = ({ segments }: Row): boolean => segments.some(({ text }, index) => index > 0 && isDatum(text));

/** How many of a row's segments line up with one of another row. */
export function countLinedUp(row: Row, other: Row, size: number): number {
  return row.segments.filter((segment) => {
    const [from, to] = lanesUnder(segment, other.segments);
    return to - from === 1 && linesUpWith(segment, other.segments[from], size);
  }).length;
}

/** The lanes so far, each with its latest cell, with which the next should line up. */
class Course {
  readonly lanes: (Rect & { latest: Rect })[];

  constructor(seed: Row) {
    this.lanes = seed.segments.map((segment) => ({ ...boundsOf([segment]), latest: segment }));
  }

  /** One cell to each lane in turn, as a heading set left has over figures set right. */
  #pairsOff(segments: Segment[], size: number): boolean {
    const { lanes } = this;
    return (
      segments.length === lanes.length &&
      segments.every(
        ({ left, right }, index) =>
          left > (lanes[index - 1]?.right ?? -Infinity) && right < (lanes[index + 1]?.left ?? Infinity),
      ) &&
      shareOf(segments, (segment, index) => overlapX(segment, lanes[index]) > -size) >= 0.5
    );
  }

  /** Takes in a row of several cells if it keeps to the lanes. */
  admit(row: Row, size: number): boolean {
    const { lanes } = this;
    const segments = row.segments.flatMap((segment) => cutAtGutters(segment, lanes));
    const pairsOff = this.#pairsOff(segments, size);
    const places = segments.map((segment, index) => (pairsOff ? [index, index + 1] : lanesUnder(segment, lanes)));
    if (!pairsOff) {
      const counted = [...segments.keys()].filter(
        (at) => !isPrefix(segments[at].text) && !isLoneHan(segments[at].text),
      );
      const linedUp = counted.filter((at) => {
        const [from, to] = places[at];
        return (
          to - from === 1 && [lanes[from], lanes[from].latest].some((lane) => linesUpWith(segments[at], lane, size))
        );
      });
      const inOwnLane = new Set(places.filter(([from, to]) => to - from === 1).map(([from]) => from)).size;
      const isSound = linedUp.length > 0.5 * counted.length || (inOwnLane === counted.length && linedUp.length > 0);
      if (!isSound || inOwnLane < Math.min(2, lanes.length - 1)) return false;
    }
    for (const [at, segment] of [...segments.entries()].reverse()) {
      const [from, to] = places[at];
      if (from === to) lanes.splice(from, 0, { ...boundsOf([segment]), latest: segment });
      else if (to - from === 1) extend(Object.assign(lanes[from], { latest: segment }), segment);
    }
    return true;
  }
}

/** The furthest row in one direction that keeps to the lanes. */
function grow(course: Course, seed: number, way: 1 | -1, { rows, size, ruling, isTaken }: Ground): number {
  let [last, widest, passed, across] = [seed, 0, 0, 0];
  let metData = hasData(rows[seed]);
  for (let index = seed + way; rows[index] && !isTaken(index) && Math.abs(index - last) <= MOST_LONE; index += way) {
    const [row, before] = [rows[index], rows[index - way]];
    const [gap, { text }] = [gapBetween(row, before), row.segments[0]];
    const bounds = boundsOf(course.lanes);
    const isRuled = way > 0 ? isRuledBetween(before, row, bounds, ruling) : isRuledBetween(row, before, bounds, ruling);
    const isNew = Math.abs(last - seed) < 2;
    const usual = isNew || isRuled ? GAP.widest : Math.min(GAP.widest, Math.max(GAP.usual, (1.5 * widest) / size + 1));
    if (gap > size * (way > 0 && TOTAL.test(text) ? GAP.total : usual) || isCaption(text)) break;
    passed = Math.max(passed, gap);
    if (TYPED_RULE.test(text)) continue;
    const isApart = index - way !== last || (!isNew && gap > widest + 0.7 * size);
    const isHeader = row.segments.length > 2 && !hasData(row);
    // Words after figures and a break head another table.
    if (
      way > 0 &&
      isApart &&
      isHeader &&
      metData &&
      hasData(rows[last]) &&
      row.segments.length >= course.lanes.length - 1
    )
      break;
    if (way < 0 && isApart && metData && !hasData(rows[last]) && rows[last].segments.length > 2) break;
    const pieces = row.segments.length > 1 ? row.segments : cutAtGutters(row.segments[0], course.lanes);
    if (pieces.length > 1) {
      if (!course.admit(row, size)) break;
      [last, across, metData] = [index, 0, metData || hasData(row)];
      widest = passed;
      continue;
    }
    const [from, to] = lanesUnder(row, course.lanes);
    const isProse = to - from > 1 && widthOf(row) > 0.8 * widthOf(bounds);
    if (isProse || overlapX(row, bounds) < -2 * size || (to - from > 1 && ++across > MOST_ACROSS)) break;
  }
  return last;
}

/** Last lines with text in one lane are the rest of a wrapped cell, or a row that keeps the beat of the others. */
function withTail(start: number, last: number, lanes: Rect[], { rows, size, ruling, isTaken }: Ground): number {
  const stepTo = (index: number): number => centreY(rows[index]) - centreY(rows[index - 1]);
  const bounds = boundsOf(lanes);
  let end = last + 1;
  for (; rows[end]?.segments.length === 1 && !isTaken(end) && end > start + 1; end++) {
    const [from, to] = lanesUnder(rows[end], lanes);
    const isInLane = to - from === 1 && rows[end].left > lanes[from].left - size;
    const isClosed = isRuledBetween(rows[end - 1], rows[end], bounds, ruling);
    const isWrapped =
      stepTo(end) < 1.5 * size && !isClosed && (from > 0 || /^\p{Ll}/u.test(rows[end].segments[0].text));
    const isCloser =
      !isClosed &&
      (stepTo(end) < 0.8 * stepTo(last) ||
        (rows[end].top < rows[end - 1].bottom + 0.45 * size && rows[end - 1].left > rows[end].right));
    const isOnBeat =
      end === last + 1 &&
      Math.abs(stepTo(end) - stepTo(last)) < 0.15 * size &&
      isClosed === isRuledBetween(rows[last - 1], rows[last], bounds, ruling);
    if (!isInLane || !(isWrapped || isCloser || isOnBeat)) break;
  }
  return end;
}

/** From the first row to before the last. */
export function stretchRound(seed: number, ground: Ground): [start: number, end: number] {
  const course = new Course(ground.rows[seed]);
  const last = grow(course, seed, 1, ground);
  const start = grow(course, seed, -1, ground);
  return [start, withTail(start, last, course.lanes, ground)];
}
