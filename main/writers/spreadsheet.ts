/** Tables as CSV and XLSX. What a page says is never a formula. */
import { stringify } from 'csv-stringify/sync';
import writeXlsxFile, { type Cell as SheetCell, type CellObject } from 'write-excel-file/node';
import { cellCount } from '../page/characters.ts';
import { type Cell, labelledGridOf, type Table } from '../page/table.ts';
import { withoutFormula } from './cells.ts';
import { writeUnwrapped } from './lines.ts';

export interface PagedTable {
  table: Table;
  page: number;
}

/** A leading zero makes a code, and so do ten digits in a row: a phone, an account or an invoice. */
const NUMBER = /^-?(?:0|[1-9]\d{0,8}|[1-9]\d{0,2}((?:,\d{3}){1,3}))(?:\.(\d{1,6}))?(%)?$/;
/** Excel keeps no more. */
const MOST_DIGITS = 15;
const LONGEST_CELL = 32_767;
/** In characters. */
const COLUMN_WIDTH = { least: 8, most: 60, margin: 2 };

const textOf = ({ lines }: Cell): string => writeUnwrapped(lines).text;

/** Excel takes a file for UTF-8 only if it has a BOM. Tables follow each other after an empty line. */
export function writeCsv(tables: PagedTable[]): Uint8Array {
  const rows = tables.flatMap(({ table }, index) => [...(index > 0 ? [[]] : []), ...labelledGridOf(table, textOf)]);
  // Where Excel splits at semicolons, a formula could start in the middle of a cell that is not quoted.
  return Buffer.from(
    stringify(rows, {
      bom: true,
      record_delimiter: 'windows',
      quoted_match: /[;\t]/,
      cast: { string: withoutFormula },
    }),
  );
}

/** A figure is a number that is shown as it was printed. All else is text. */
function valueOf(text: string): CellObject {
  const [figure, thousands, decimals, percent = ''] = NUMBER.exec(text) ?? [];
  if (!figure || figure.replace(/\D/g, '').length > MOST_DIGITS)
    return { type: String, value: text.slice(0, LONGEST_CELL), format: '@', wrap: true };
  const value = Number(figure.replaceAll(',', '').replace('%', 'e-2'));
  return {
    type: Number,
    value,
    format: `${thousands ? '#,##0' : '0'}${decimals ? `.${'0'.repeat(decimals.length)}` : ''}${percent}`,
  };
}

function sheetOf({ rows, columns, cells }: Table): { data: SheetCell[][]; columns: { width: number }[] } {
  const data = Array.from({ length: rows }, () => Array<SheetCell>(columns).fill(null));
  const widths = Array<number>(columns).fill(COLUMN_WIDTH.least);
  for (const cell of cells) {
    const { row, column, rowSpan, columnSpan } = cell;
    const text = textOf(cell);
    data[row][column] = {
      ...valueOf(text),
      alignVertical: 'top',
      ...(rowSpan * columnSpan > 1 && { rowSpan, columnSpan }),
    };
    if (columnSpan === 1) widths[column] = Math.max(widths[column], cellCount(text) + COLUMN_WIDTH.margin);
  }
  return { data, columns: widths.map((width) => ({ width: Math.min(width, COLUMN_WIDTH.most) })) };
}

/** A sheet for each table. */
export function writeXlsx(tables: PagedTable[]): Promise<Uint8Array> {
  const sheets = tables.map(({ table, page }, index) => ({
    ...sheetOf(table),
    sheet: `Table ${index + 1} (page ${page})`,
  }));
  return writeXlsxFile(sheets).toBuffer();
}
