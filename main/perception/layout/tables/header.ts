/** Finds the header of a table without a grid, and its cells, which may be wrapped or stand over several columns. */
import { isCaption } from '../../../page/markers.ts';
import { boundsOf, centreX, centreY, overlapX, type Rect, widthOf } from '../../../page/rect.ts';
import { isRuledBetween, rulesBetween, type Ruling } from '../ruling.ts';
import type { Row, Segment } from '../segment.ts';
import type { Entry } from './cells.ts';
import { isDatum } from './contents.ts';
import { cutAtGutters, lanesOf, lanesUnder, linesUpWith } from './lanes.ts';
import { type Ground, hasData, TYPED_RULE } from './stretch.ts';

const MOST_LINES = 8;
/** In line heights, between the lines of a header. */
const WIDEST_GAP = 1.3;
/** In line heights: the lines of one heading are no further apart. */
const WRAPPED_STEP = 1.65;

const isTypedRule = ({ segments }: Row): boolean => TYPED_RULE.test(segments[0].text);

const startsAtLeft = (row: Row, bounds: Rect): boolean => row.left < bounds.left + 0.15 * widthOf(bounds);

/** Each has a name in the first column, and they are too far apart for that to be one wrapped heading. */
function areTwoRows(above: Row, below: Row, bounds: Rect, size: number): boolean {
  return (
    startsAtLeft(above, bounds) && startsAtLeft(below, bounds) && centreY(below) - centreY(above) > WRAPPED_STEP * size
  );
}

/** A few buttons at the left, which may well line up with the first columns. */
export function isToolbar(row: Row, bounds: Rect, columns: number): boolean {
  const { length } = row.segments;
  return (
    length > 1 && length <= 0.4 * columns && startsAtLeft(row, bounds) && row.right < centreX(bounds) && !hasData(row)
  );
}

/** Where the body of a stretch starts: under its first rule, or else at its first row of figures. */
export function bodyStart(start: number, end: number, { rows, size, ruling }: Ground): number {
  const bounds = boundsOf(rows.slice(start, end));
  let limit = start + 1;
  while (limit < Math.min(end, start + MOST_LINES) && !areTwoRows(rows[limit - 1], rows[limit], bounds, size)) limit++;
  limit = Math.min(end, limit + 1);
  const isNamed = (row: Row): boolean => startsAtLeft(row, bounds);
  const isData = (row: Row): boolean =>
    row.segments.slice(1).filter(({ text }) => isDatum(text)).length >= row.segments.length / 2 - 0.5 && hasData(row);
  let dataRows = 0;
  for (let index = start + 1; index < limit && dataRows < 2; index++) {
    if (isNamed(rows[index - 1]) && isData(rows[index - 1])) dataRows++;
    const isClosed = isTypedRule(rows[index]) || isRuledBetween(rows[index - 1], rows[index], bounds, ruling, 0.9);
    if (isClosed && dataRows < 2 && end - index >= (index - start) / 2) return index;
  }
  let first = rows.slice(start, limit).findIndex(isData);
  if (
    first < 0 ||
    rows.slice(start + 1, start + first).filter((row) => isNamed(row) && row.segments.length > 1).length > 1
  )
    return start + 1;
  while (first > 1 && rows[start + first - 1].segments.length === 1 && isNamed(rows[start + first - 1])) first--;
  return start + first;
}

/** Takes in the lines above a stretch that head its columns, though they do not keep to its lanes. */
export function headerStart(
  start: number,
  body: number,
  lanes: Rect[],
  { rows, size, ruling, isTaken }: Ground,
): number {
  const bounds = boundsOf(lanes);
  const isClosedAbove = (index: number): boolean => isRuledBetween(rows[index - 1], rows[index], bounds, ruling, 0.9);
  const belongs = (row: Row): boolean =>
    !isCaption(row.segments[0].text) &&
    !isToolbar(row, bounds, lanes.length) &&
    row.left > bounds.left - 3 * size &&
    row.right < bounds.right + 4 * size &&
    row.segments.every((segment) => {
      const [from, to] = lanesUnder(segment, lanes);
      return from > 0 || to < 2;
    });
  const standsOver = (segment: Segment): boolean => {
    const [from, to] = lanesOf(segment, lanes);
    const ranges = [0, 1].flatMap((left) => [0, 1].map((right) => lanes.slice(Math.max(1, from - left), to + right)));
    return [[lanes[from]], lanes.slice(1), ...ranges].some((range) =>
      linesUpWith(segment, boundsOf(range), 1.5 * size),
    );
  };
  let first = start;
  // Between two rules right across, all is header.
  for (let index = start; index > Math.max(0, body - MOST_LINES); index--) {
    if (isClosedAbove(index) && index < body) return isClosedAbove(body) ? index : first;
    const row = rows[index - 1];
    const gap = rows[index].top - row.bottom;
    if (isTaken(index - 1) || gap > 2 * WIDEST_GAP * size) break;
    if (!isTypedRule(row) && (!belongs(row) || (index < body && areTwoRows(row, rows[index], bounds, size)))) break;
    const isNear = index === body || gap <= WIDEST_GAP * size;
    const headsColumns = isNear && row.segments.every(standsOver) && row.right > lanes[1].left - size;
    const isBetweenLines = row.segments.length === 1 && gap < 0;
    if (first === index && (headsColumns || isBetweenLines || isTypedRule(row))) first--;
  }
  return first;
}

/** The lanes under a rule that is drawn for this heading alone. */
function underlinedLanes(segment: Segment, row: Row, next: Rect, lanes: Rect[], ruling: Ruling): number[] | undefined {
  const rule = rulesBetween(segment, next, ruling).find(
    (one) => overlapX(one, segment) > 0.8 * widthOf(segment) && one.left > lanes[0].left + 0.5 * widthOf(lanes[0]),
  );
  if (!rule || row.segments.some((other) => other !== segment && overlapX(rule, other) > 0.5 * widthOf(other)))
    return undefined;
  const covered = [...lanes.keys()].filter((lane) => overlapX(rule, lanes[lane]) > 0.5 * widthOf(lanes[lane]));
  return covered.length > 1 ? [covered[0], covered[covered.length - 1] + 1] : undefined;
}

/** Headings that share the lanes after the first evenly, each in the middle of its own. */
function evenShares(segments: Segment[], lanes: Rect[], size: number): number[][] | undefined {
  const each = Math.floor((lanes.length - 1) / segments.length);
  const first = lanes.length - each * segments.length;
  if (
    each < 2 ||
    first > 2 ||
    (segments.length === 1 && lanesOf(segments[0], lanes)[1] - lanesOf(segments[0], lanes)[0] === 1 && each < 5)
  )
    return undefined;
  const shares = segments.map((_, index) => [first + index * each, first + (index + 1) * each]);
  const isCentred = segments.every((segment, index) => {
    const share = boundsOf(lanes.slice(shares[index][0], shares[index][1]));
    return Math.abs(centreX(share) - centreX(segment)) < Math.max(size, 0.15 * widthOf(share));
  });
  return isCentred ? shares : undefined;
}

/** The header's cells, from row 0. `below` is the first line of the body. */
export function headerEntries(lines: Row[], below: Rect, lanes: Rect[], { size, ruling }: Ground): Entry[] {
  const entries: Entry[] = [];
  const lowest = Array<Entry | undefined>(lanes.length);
  for (const [index, line] of lines.entries()) {
    const isLast = index === lines.length - 1;
    const next = { ...line, bottom: 2 * Math.min(centreY(below), line.bottom + 1.5 * size) - line.top };
    const underlined = (segment: Segment): number[] | undefined =>
      isLast ? undefined : underlinedLanes(segment, line, next, lanes, ruling);
    const segments = line.segments.flatMap((segment) =>
      underlined(segment) || (!isLast && line.segments.length === 1 && evenShares([segment], lanes, size))
        ? segment
        : cutAtGutters(segment, lanes, (text) => isLast || !/^\p{Ll}/u.test(text)),
    );
    const heads = segments.filter((segment) => lanesOf(segment, lanes)[0] > 0);
    const shares = isLast || heads.length === 0 ? undefined : evenShares(heads, lanes, size);

    for (const segment of segments) {
      const [column, columnEnd] = underlined(segment) ?? shares?.[heads.indexOf(segment)] ?? lanesOf(segment, lanes);
      const above = [...new Set(lowest.slice(column, columnEnd))].filter((entry) => entry !== undefined);
      const last = above[0]?.segments.at(-1);
      const isWithin = above.length === 1 && above[0].column >= column && above[0].columnEnd <= columnEnd;
      const isBeside = last !== undefined && last.bottom > centreY(segment);
      const isWrapped = isWithin && last && !isRuledBetween(last, segment, lanes[column], ruling, 0.95);
      const entry = isWrapped || isBeside ? above[0] : undefined;
      if (entry) {
        entry.segments.push(segment);
        if (isWithin) Object.assign(entry, { column, columnEnd });
      } else {
        const row = Math.max(0, ...above.map(({ rowEnd }) => rowEnd));
        entries.push({ row, rowEnd: row + 1, column, columnEnd, segments: [segment] });
      }
      const placed = entry ?? entries[entries.length - 1];
      lowest.fill(placed, placed.column, placed.columnEnd);
    }
  }
  const depth = Math.max(0, ...entries.map(({ rowEnd }) => rowEnd));
  for (const entry of entries) {
    if (lowest.slice(entry.column, entry.columnEnd).every((one) => one === entry)) entry.rowEnd = depth;
  }
  return entries;
}
