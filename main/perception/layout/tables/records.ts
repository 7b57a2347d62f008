/** Tells the lines of text that start a row of a table from those that carry on its wrapped cells. */
import { cellCount, isHan } from '../../../page/characters.ts';
import { centreY, overlapY, type Rect, widthOf } from '../../../page/rect.ts';
import { median } from '../../../page/statistics.ts';
import type { Segment } from '../segment.ts';
import { isFigure } from './contents.ts';
import { linesUpWith } from './lanes.ts';

/** A line of a table, with its text by the column in which it starts. */
export interface TableLine extends Rect {
  cells: Map<number, Segment[]>;
}

export interface Columns {
  /** The one that names the rows. */
  stub: number;
  /** How far right the text of each may reach. */
  widths: number[];
}

/** In line heights: how much closer than the rows the lines of one cell are, where that shows. */
const CLOSER = 0.3;
const LEFT_HANGING = /(?:[,/&，、–-]|\b(?:and|or|of|the|for|to|in|with|by|on|from))$/;
const WRAPPED_CHINESE = /.{5}\p{Script=Han}$/u;
const CARRIES_ON = /^[\p{Ll}(（&]/u;

const textOf = (segments: Segment[] = []): string => segments.map(({ text }) => text).join(' ');

/** It has a name and something more. */
export const isNamed = ({ cells }: TableLine, stub: number): boolean => cells.has(stub) && cells.size > 1;

/** Whether the first word of a line would not have fitted on the line above. */
function fillsCell(above: Segment, below: Segment, width: number): boolean {
  const word = isHan(below.text[0]) ? below.text[0] : below.text.split(' ', 1)[0];
  const needed = ((cellCount(word) + 1) * widthOf(below)) / cellCount(below.text);
  return /[ \p{Script=Han}]|-$/u.test(above.text) && widthOf(above) + needed > 0.85 * width;
}

function readsOn(above: Segment, below: Segment): boolean {
  return LEFT_HANGING.test(above.text) || (CARRIES_ON.test(below.text) && !above.text.endsWith(':'));
}

/** It starts further left, as the heading of the next group does, and not because it is centred or set right. */
function isOutdented(above: Segment, below: Segment, size: number): boolean {
  return below.left < above.left - 0.3 * size && !linesUpWith(above, below, 0.4 * size) && !readsOn(above, below);
}

/** Both lines have a figure of their own in some column. */
function haveFigures(above: TableLine['cells'], below: TableLine['cells'], stub: number): boolean {
  for (const [column, segments] of below) {
    if (column !== stub && isFigure(textOf(segments)) && isFigure(textOf(above.get(column)))) return true;
  }
  return false;
}

/** A line, and the row so far that it may carry on. */
interface Meeting {
  line: TableLine;
  above: TableLine;
  /** The row's first line. */
  start: TableLine;
  /** The last line so far of each of the row's cells. */
  open: TableLine['cells'];
  /** The columns in which both have text. */
  shared: { column: number; end: Segment; below: Segment; isFull: boolean }[];
  /** One of the two lines leaves a column empty. */
  isSparse: boolean;
}

/** What the places of the lines show, if anything. `rowStep` is the usual distance down to a new row. */
function carriesOnByPlace(
  { line, above, shared, isSparse }: Meeting,
  stub: number,
  rowStep: number,
  size: number,
): boolean | undefined {
  const step = centreY(line) - centreY(above);
  // Cells of one line stand level with the middle of those that have two.
  const interleaves =
    [...line.cells.keys()].every((column) => !above.cells.has(column)) &&
    overlapY(above, line) > -0.45 * size &&
    step < 1.4 * size;
  if (interleaves && shared.every(({ end }) => line.top - end.bottom < 1.5 * size)) return true;
  if (shared.some(({ end, below }) => below.top - end.bottom > size)) return false;
  const name = shared.find(({ column }) => column === stub);
  if (name && line.cells.size === 1 && isOutdented(name.end, name.below, size)) return false;
  if (isSparse && overlapY(above, line) > 0.25 * size) return true;
  if (step > 2 * size) return false;
  return (isSparse && step < rowStep - CLOSER * size) || undefined;
}

/** Where lines are evenly spaced, only their words show that a cell was wrapped. */
function carriesOnByWords({ line, start, open, shared, isSparse }: Meeting, { stub, widths }: Columns): boolean {
  const dropCase = shared.every(
    ({ column, below }) => /^\p{Ll}/u.test(below.text) && /^\p{Lu}/u.test(textOf(start.cells.get(column))),
  );
  if (dropCase && shared.length > 1 && shared.some((cell) => cell.isFull)) return true;
  const describesAmount = line.cells.size === 1 && [...open.values()].some((cell) => isFigure(textOf(cell)));
  return (
    isSparse &&
    shared.every(({ column, end, below, isFull: full }) => {
      if (column !== stub) {
        const isWrapped = line.cells.has(stub) ? full && readsOn(end, below) : full || readsOn(end, below);
        return !isFigure(below.text) && (describesAmount || isWrapped);
      }
      const isChinese = WRAPPED_CHINESE.test(end.text) && isHan(below.text[0]) && widthOf(end) > 0.95 * widths[column];
      return isChinese || (readsOn(end, below) && (full || LEFT_HANGING.test(end.text)));
    })
  );
}

/** Groups lines that no rule divides. */
export function toRecords(lines: TableLine[], columns: Columns, size: number): TableLine[][] {
  const { stub, widths } = columns;
  const rowStep = median(
    lines.slice(1).flatMap((line, index) => (isNamed(line, stub) ? centreY(line) - centreY(lines[index]) : [])),
  );
  const fullest = lines.reduce((most, { cells }) => Math.max(most, cells.size), 0);
  const records: TableLine[][] = [];
  let open: TableLine['cells'] = new Map();

  function carriesOn(line: TableLine, record: TableLine[]): boolean {
    if (haveFigures(open, line.cells, stub)) return false;
    const [start, above] = [record[0], record[record.length - 1]];
    const shared = [...line.cells].flatMap(([column, [below]]) => {
      const end = open.get(column)?.at(-1);
      return end ? [{ column, end, below, isFull: fillsCell(end, below, widths[column]) }] : [];
    });
    const meeting = {
      line,
      above,
      start,
      open,
      shared,
      isSparse: Math.min(above.cells.size, line.cells.size) < fullest,
    };
    const completesName = open.size === 1 && open.has(stub) && line.cells.size >= fullest - 1;
    return (
      carriesOnByPlace(meeting, stub, rowStep, size) ??
      (shared.length > 0 ? carriesOnByWords(meeting, columns) : completesName)
    );
  }

  for (const line of lines) {
    if (records.length === 0 || !carriesOn(line, records[records.length - 1])) {
      records.push([]);
      open = new Map();
    }
    records[records.length - 1].push(line);
    for (const [column, segments] of line.cells) open.set(column, segments);
  }
  return records;
}

/** Whether the lines between two rules are several rows, each with its name and its own figures or paragraph. */
export function holdsSeveralRows(lines: TableLine[], stub: number, size: number): boolean {
  const nameOf = ({ cells }: TableLine): Segment => (cells.get(stub) as Segment[])[0];
  const withName = lines.filter(({ cells }) => cells.has(stub));
  const named = withName.flatMap((line, index) => (isNamed(line, stub) ? [{ line, index }] : []));
  return named.slice(1).some(({ line, index }, place) => {
    const { line: above, index: before } = named[place];
    const isApart = index === before + 1 && nameOf(line).top - nameOf(above).bottom > 1.5 * size;
    return !readsOn(nameOf(above), nameOf(line)) && (isApart || haveFigures(above.cells, line.cells, stub));
  });
}
