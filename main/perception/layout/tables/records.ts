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
const lastOf = (segments: Segment[] = []): Segment | undefined => segments.at(-1);

/** Whether the first word of a line would not have fitted on the line above. */
function isFull(above: Segment, below: Segment, width: number): boolean {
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

/** Groups lines that no rule divides. */
export function toRecords(lines: TableLine[], { stub, widths }: Columns, size: number): TableLine[][] {
  const stepTo = (index: number): number => centreY(lines[index]) - centreY(lines[index - 1]);
  const isWhole = ({ cells }: TableLine): boolean => cells.has(stub) && cells.size > 1;
  const rowStep = median(lines.flatMap((line, index) => (index > 0 && isWhole(line) ? stepTo(index) : [])));
  const fullest = lines.reduce((most, { cells }) => Math.max(most, cells.size), 0);
  const records: TableLine[][] = [];
  /** The last line so far of each cell in the row. */
  let open: TableLine['cells'] = new Map();

  function carriesOn(line: TableLine, index: number): boolean {
    const [above, step] = [lines[index - 1], stepTo(index)];
    if (haveFigures(open, line.cells, stub)) return false;
    const shared = [...line.cells].flatMap(([column, [below]]) => {
      const end = lastOf(open.get(column));
      return end ? [{ column, end, below }] : [];
    });
    // Cells of one line stand level with the middle of those that have two.
    const interleaves = [...line.cells.keys()].every((column) => !above.cells.has(column));
    if (
      interleaves &&
      overlapY(above, line) > -0.45 * size &&
      step < 1.4 * size &&
      shared.every(({ end }) => line.top - end.bottom < 1.5 * size)
    )
      return true;
    if (shared.some(({ end, below }) => below.top - end.bottom > size)) return false;
    const name = shared.find(({ column }) => column === stub);
    if (name && line.cells.size === 1 && isOutdented(name.end, name.below, size)) return false;
    const isSparse = Math.min(above.cells.size, line.cells.size) < fullest;
    if (overlapY(above, line) > 0.25 * size && isSparse) return true;
    if (step > 2 * size) return false;
    if (step < rowStep - CLOSER * size && isSparse) return true;
    const [start] = records[records.length - 1];
    const dropsCase = ({ column, below }: (typeof shared)[number]): boolean =>
      /^\p{Ll}/u.test(below.text) && /^\p{Lu}/u.test(textOf(start.cells.get(column)));
    if (
      shared.length > 1 &&
      shared.every(dropsCase) &&
      shared.some(({ column, end, below }) => isFull(end, below, widths[column]))
    )
      return true;
    if (shared.length === 0) return open.size === 1 && open.has(stub) && line.cells.size >= fullest - 1;
    return (
      isSparse &&
      shared.every(({ column, end, below }) => {
        const full = isFull(end, below, widths[column]);
        const isChinese =
          WRAPPED_CHINESE.test(end.text) && isHan(below.text[0]) && widthOf(end) > 0.95 * widths[column];
        if (column === stub) return isChinese || (readsOn(end, below) && (full || LEFT_HANGING.test(end.text)));
        // A further line of the description of an amount.
        if (line.cells.size === 1 && !isFigure(below.text) && [...open.values()].some((cell) => isFigure(textOf(cell))))
          return true;
        return (
          !isFigure(below.text) && (line.cells.has(stub) ? full && readsOn(end, below) : full || readsOn(end, below))
        );
      })
    );
  }

  for (const [index, line] of lines.entries()) {
    if (index === 0 || !carriesOn(line, index)) {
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
  const named = lines.filter(({ cells }) => cells.has(stub) && cells.size > 1);
  const nameOf = ({ cells }: TableLine): Segment => (cells.get(stub) as Segment[])[0];
  return named.slice(1).some((line, index) => {
    const above = named[index];
    const isApart = nameOf(line).top - nameOf(above).bottom > 1.5 * size;
    const hasNameBetween = lines
      .slice(lines.indexOf(above) + 1, lines.indexOf(line))
      .some(({ cells }) => cells.has(stub));
    return (
      !readsOn(nameOf(above), nameOf(line)) &&
      (haveFigures(above.cells, line.cells, stub) || (isApart && !hasNameBetween))
    );
  });
}
