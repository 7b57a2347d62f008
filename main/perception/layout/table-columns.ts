/** Works out the columns of rows that may be a table. */
import { boundsOf, byLeft, centreX, extend, overlapX, overlapY, type Rect, widthOf } from '../../page/rect.ts';
import { shareOf } from '../../page/statistics.ts';
import type { Row, Segment } from './segment.ts';

export interface Column extends Rect {
  /** The segments in it, with the index of the row of each. */
  members: Map<Segment, number>;
}

export interface Grid {
  columns: Column[];
  /** Segments that reach over several columns. Each is a member of the first. */
  spanning: Set<Segment>;
}

/** In line heights. */
const ALIGNMENT_SLACK = 0.6;

function merge(column: Column, next: Column): void {
  extend(column, next);
  for (const [segment, row] of next.members) column.members.set(segment, row);
}

/** A heading set left over numbers set right looks like two columns, and so do the words of a ruled cell. */
function belongTogether(column: Column, next: Column, uprights: Rect[], isFullyRuled: boolean): boolean {
  if (uprights.some((rule) => centreX(rule) >= column.right - 1 && centreX(rule) <= next.left + 1)) return false;
  const [rows, nextRows] = [new Set(column.members.values()), new Set(next.members.values())];
  const isHeadingOnly = (set: Set<number>): boolean => set.size === 1 && set.has(0);
  const neverTogether = [...rows].every((row) => !nextRows.has(row));
  return isFullyRuled || (neverTogether && (isHeadingOnly(rows) || isHeadingOnly(nextRows)));
}

export function findColumns(rows: Row[], uprightRules: Rect[]): Grid {
  const placed = rows.flatMap(({ segments }, row) =>
    segments.map((segment) => ({ segment, row, company: segments.length })),
  );
  const found: Column[] = [];
  const spanning = new Set<Segment>();
  // The fullest rows show the columns best; a cell that spans some comes in a row with fewer.
  for (const { segment, row } of placed.sort(
    (a, b) => b.company - a.company || widthOf(a.segment) - widthOf(b.segment),
  )) {
    const under = found.filter((column) => overlapX(column, segment) > 0).sort(byLeft);
    if (under.length === 0) found.push({ ...boundsOf([segment]), members: new Map([[segment, row]]) });
    else under[0].members.set(segment, row);
    if (under.length === 1) extend(under[0], segment);
    if (under.length < 2) continue;
    // One wide gap inside a cell made a column of its own.
    if (
      under.length === 2 &&
      under[1].members.size === 1 &&
      rows.length > 2 &&
      ![...under[1].members.values()].includes(0)
    ) {
      extend(under[0], segment);
      merge(under[0], ...(found.splice(found.indexOf(under[1]), 1) as [Column]));
    } else spanning.add(segment);
  }

  const bounds = boundsOf(rows);
  const uprights = uprightRules.filter(
    (rule) => overlapY(rule, bounds) > 0 && rule.left > bounds.left && rule.right < bounds.right,
  );
  found.sort(byLeft);
  const ruledGaps = shareOf(found.slice(1), (column, index) =>
    uprights.some((rule) => rule.left >= found[index].right - 1 && rule.right <= column.left + 1),
  );
  const columns: Column[] = [];
  for (const column of found) {
    const last = columns.at(-1);
    if (last && belongTogether(last, column, uprights, ruledGaps > 0.6)) merge(last, column);
    else columns.push(column);
  }
  return { columns, spanning };
}

/** Whether most cells below the heading share a left edge, a right edge or a centre. */
export function isAligned({ members }: Column, size: number): boolean {
  const cells = [...members.keys()];
  const edges = [({ left }: Rect): number => left, ({ right }: Rect): number => right, centreX];
  const needed = Math.max(Math.min(2, cells.length), 0.6 * (cells.length - 1));
  return edges.some((edgeOf) => {
    const places = cells.map(edgeOf).sort((a, b) => a - b);
    return places.some((place, index) => places[index + Math.ceil(needed) - 1] - place <= ALIGNMENT_SLACK * size);
  });
}
