/** Makes a table of the model from a file's rows and cells. */
import type { Cell, Table } from '../../page/table.ts';
import { ownLines } from '../../page/tree.ts';
import type { Part } from '../document.ts';
import { ARCHIVE_LIMITS } from '../limits.ts';
import { checkLimit } from '../packages/archive.ts';
import { isImage, NOWHERE, verbatimLines } from '../parts.ts';

export interface StoredCell {
  parts: Part[];
  columnSpan?: number;
  /** It is the lower part of the cell above it. */
  continues?: boolean;
}

/** A picture is named in its cell, and read below the table. A table of one cell is only a frame round its content. */
export function tableOf(rows: StoredCell[][]): Part[] {
  if (rows.length === 1 && rows[0].length === 1) return rows[0][0].parts;
  const cells: Cell[] = [];
  const lowest = new Map<number, Cell>();
  let columns = 0;
  for (const [row, stored] of rows.entries()) {
    let column = 0;
    for (const { parts, columnSpan = 1, continues } of stored) {
      const lines = parts.flatMap((part) => (isImage(part) ? verbatimLines(`[${part.name}]`) : ownLines(part)));
      const above = continues ? lowest.get(column) : undefined;
      if (above && above.row + above.rowSpan === row && lines.length === 0) {
        above.rowSpan++;
      } else {
        const cell = { row, column, rowSpan: 1, columnSpan, box: NOWHERE, lines };
        cells.push(cell);
        lowest.set(column, cell);
      }
      column += columnSpan;
    }
    columns = Math.max(columns, column);
  }
  checkLimit(rows.length * columns, ARCHIVE_LIMITS.tableCells, 'cells in a table');
  const filled = cells.filter(({ lines }) => lines.length > 0);
  const table: Table = { kind: 'table', box: NOWHERE, rows: rows.length, columns, cells: filled };
  return filled.length > 0 ? [table, ...rows.flat().flatMap(({ parts }) => parts.filter(isImage))] : [];
}
