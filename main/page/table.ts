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
}

export const cellText = ({ lines }: Cell): string => joinWrapped(lines.map(({ text }) => text));

/** A text for each place of the table. A merged cell stands in its first. */
export function gridOf({ rows, columns, cells }: Table, textOf: (cell: Cell) => string = cellText): string[][] {
  const grid = Array.from({ length: rows }, () => Array<string>(columns).fill(''));
  for (const cell of cells) grid[cell.row][cell.column] = textOf(cell);
  return grid;
}
