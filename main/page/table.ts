import type { Box } from './box.ts';
import { joinWrapped } from './characters.ts';
import type { Placed } from './placed.ts';
import type { Line } from './text.ts';

/** Rows and columns count from 0. */
export interface Cell {
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
  box: Box;
  lines: Line[];
}

export interface Table extends Placed {
  kind: 'table';
  rows: number;
  columns: number;
  /** Row by row. A merged cell comes once, and an empty one not at all. */
  cells: Cell[];
  /** It carries on the last table of the page before, and has the same columns. */
  continued?: true;
  /** The header of the table that it carries on, where it does not repeat that. */
  carriedHeader?: string[];
}

const MOST_HEADER_ROWS = 5;
const AMOUNT = /^[$€£¥￥]?\d+[.,][\d.,]+$/;
/** A longer text is a note beside its rows, and no label. */
const LONGEST_LABEL = 200;

export const cellText = ({ lines }: Cell): string => joinWrapped(lines.map(({ text }) => text));

/** A text for each place of the table. A merged cell stands in its first. */
export function gridOf({ rows, columns, cells }: Table, textOf: (cell: Cell) => string = cellText): string[][] {
  const grid = Array.from({ length: rows }, () => Array<string>(columns).fill(''));
  for (const cell of cells) grid[cell.row][cell.column] = textOf(cell);
  return grid;
}

/** A header goes on while headings stand over several columns, and the first column has no new name beside theirs. */
export function headerRowsOf({ rows, cells, carriedHeader }: Table): number {
  if (carriedHeader) return 0;
  const top = cells.filter(({ row }) => row < MOST_HEADER_ROWS);
  const names = top.filter(({ column }) => column === 0).map(({ row }) => row);
  const dividesAbove = (row: number): boolean =>
    top.some(
      (wide) =>
        wide.row + wide.rowSpan === row &&
        wide.columnSpan > 1 &&
        top.some(
          (cell) => cell.row === row && cell.column > wide.column && cell.column < wide.column + wide.columnSpan,
        ),
    );
  const isHeader = (row: number): boolean =>
    top.some((cell) => cell.row < row && cell.row + cell.rowSpan > row && cell.column === 0) ||
    ((!names.includes(row) || names[0] === row || top.every((cell) => cell.row >= row || cell.columnSpan > 1)) &&
      !top.some((cell) => cell.row === row && AMOUNT.test(cellText(cell))));
  let count = 1;
  while (count < rows - 1 && dividesAbove(count) && isHeader(count)) count++;
  return count;
}

/** One header row, with each column's headings from the top down, and then rows that each have their group's label. */
export function labelledGridOf(table: Table, textOf: (cell: Cell) => string = cellText): string[][] {
  const { rows, columns, cells, carriedHeader } = table;
  const headerRows = headerRowsOf(table);
  const headings = Array.from({ length: columns }, (): string[] => []);
  const grid = Array.from({ length: rows }, () => Array<string>(columns).fill(''));
  for (const cell of cells) {
    const text = textOf(cell);
    const headed = cell.row < headerRows ? (headerRows > 1 ? cell.columnSpan : 1) : 0;
    for (const own of headings.slice(cell.column, cell.column + headed)) own.push(text);
    for (let row = cell.row; row < Math.min(rows, cell.row + cell.rowSpan); row++)
      grid[row][cell.column] = row === cell.row || text.length <= LONGEST_LABEL ? text : '(as above)';
  }
  return [carriedHeader ?? headings.map((own) => own.join(' / ')), ...grid.slice(headerRows)];
}
