/** Makes the model's table of segments that have been given their places. */
import { boundsOf, byLeft, type Rect, toBox } from '../../../page/rect.ts';
import { splitWhere } from '../../../page/statistics.ts';
import type { Cell, Table } from '../../../page/table.ts';
import type { Line } from '../../../page/text.ts';
import { type Segment, toLine, toRows } from '../segment.ts';
import { isLoneHan } from './contents.ts';

/** The ends are exclusive. */
export interface Place {
  row: number;
  column: number;
  rowEnd: number;
  columnEnd: number;
}

export interface Entry extends Place {
  segments: Segment[];
  /** Where rules show it. Otherwise a cell is as large as its text. */
  frame?: Rect;
}

const SPREAD_OUT = /^\p{Script=Han}(?: +\p{Script=Han}){1,5}[:：]?$/u;

function lineOf(segments: Segment[]): Line {
  const text = segments.map((segment) => segment.text).join(' ');
  return toLine(segments, SPREAD_OUT.test(text) ? text.replaceAll(' ', '') : text);
}

/** Characters that stand one under the other make one line, and such lines go from right to left. */
export function linesOfCell(segments: Segment[]): Line[] {
  if (segments.length === 1) return [lineOf(segments)];
  if (segments.every(({ turned }) => turned)) {
    const order = segments.toSorted(byLeft);
    return (segments[0].vertical ? order.reverse() : order).map((segment) => lineOf([segment]));
  }
  const rows = toRows(segments);
  const isStacked = (row: (typeof rows)[number]): boolean =>
    row.segments.length === 1 && isLoneHan(row.segments[0].text);
  return splitWhere(rows, (above, row) => !isStacked(above) || !isStacked(row)).map((stack) =>
    lineOf(stack.flatMap((row) => row.segments)),
  );
}

/** For each index up to the last end, how many of those before it are kept. */
function renumbering(kept: Set<number>, count: number): number[] {
  const numbers = [0];
  for (let index = 0; index < count; index++) numbers.push(numbers[index] + (kept.has(index) ? 1 : 0));
  return numbers;
}

/** Leaves out the rows and columns in which no cell starts, but for the columns that are named. */
export function toTable(entries: Entry[], emptyColumns: number[] = []): Table {
  const rows = renumbering(
    new Set(entries.map(({ row }) => row)),
    entries.reduce((most, { rowEnd }) => Math.max(most, rowEnd), 0),
  );
  const columns = renumbering(
    new Set([...entries.map(({ column }) => column), ...emptyColumns]),
    entries.reduce((most, { columnEnd }) => Math.max(most, columnEnd), Math.max(-1, ...emptyColumns) + 1),
  );
  const boundsOfEntry = ({ frame, segments }: Entry): Rect => frame ?? boundsOf(segments);
  const cells = entries
    .map((entry): Cell => ({
      row: rows[entry.row],
      column: columns[entry.column],
      rowSpan: rows[entry.rowEnd] - rows[entry.row],
      columnSpan: columns[entry.columnEnd] - columns[entry.column],
      box: toBox(boundsOfEntry(entry)),
      lines: linesOfCell(entry.segments),
    }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
  const box = toBox(boundsOf(entries.map(boundsOfEntry)));
  return { kind: 'table', box, rows: rows[rows.length - 1], columns: columns[columns.length - 1], cells };
}
