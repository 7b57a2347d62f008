/** Ties a table at the top of a page to the one that the page before ended with. */
import { union } from './box.ts';
import { overlapX, type Rect, toRect, widthOf } from './rect.ts';
import { bestOf, groupBy, shareOf } from './statistics.ts';
import { type Cell, cellText, headerRowsOf, labelledGridOf, type Table } from './table.ts';

/** How far each column reaches, by the cells that lie in it alone. */
function columnsOf({ columns, cells }: Table): (Rect | undefined)[] {
  const own = groupBy(
    cells.filter(({ columnSpan }) => columnSpan === 1),
    ({ column }) => column,
  );
  return Array.from({ length: columns }, (_, column) => {
    const boxes = own.get(column)?.map(({ box }) => box);
    return boxes && toRect(boxes.reduce(union));
  });
}

/** For each column of the later table, that of the earlier one which it lies under. */
function matchColumns(earlier: Table, later: Table): number[] | undefined {
  const [above, below] = [columnsOf(earlier), columnsOf(later)];
  // Facing pages have different margins, and a scan lies a little to one side.
  for (const shift of [0, earlier.box.x - later.box.x]) {
    const shareUnder = (own?: Rect, other?: Rect): number =>
      own && other
        ? overlapX({ ...own, left: own.left + shift, right: own.right + shift }, other) /
          Math.min(widthOf(own), widthOf(other))
        : 0;
    const matches = below.map((own, column) => {
      if (below.length === above.length)
        return !own || !above[column] || shareUnder(own, above[column]) > 0.3 ? column : -1;
      const best = bestOf(above.keys(), (other) => shareUnder(own, above[other])) as number;
      return shareUnder(own, above[best]) > 0.5 ? best : -1;
    });
    if (matches.every((column, index) => column > (matches[index - 1] ?? -1))) return matches;
  }
  return undefined;
}

const hasDigit = (text: string): boolean => /\d/.test(text);

/** Words over columns of figures. */
function hasOwnHeader({ cells, rows }: Table): boolean {
  const first = cells.filter(({ row }) => row === 0);
  const overFigures = first.filter(({ column }) => {
    const under = cells.filter((cell) => cell.row > 0 && cell.column === column);
    return rows > 1 && shareOf(under, (cell) => hasDigit(cellText(cell))) > 0.8;
  });
  return (
    overFigures.length > 0 && overFigures.every((cell) => /\p{L}{2}/u.test(cellText(cell)) && !hasDigit(cellText(cell)))
  );
}

/** The later table in the columns of the earlier one, if it carries that on. */
export function asContinuation(earlier: Table, later: Table): Table | undefined {
  const matches = later.columns <= earlier.columns && later.columns > 1 && matchColumns(earlier, later);
  if (!matches) return undefined;
  const cells = later.cells.map((cell): Cell => {
    const column = matches[cell.column];
    return { ...cell, column, columnSpan: matches[cell.column + cell.columnSpan - 1] + 1 - column };
  });
  const table: Table = { ...later, columns: earlier.columns, cells, continued: true };
  const [[header], [own]] = [labelledGridOf(earlier), labelledGridOf(table)];
  if (shareOf(header, (text, column) => text === own[column]) > 0.6) return table;
  return hasOwnHeader(later) ? undefined : { ...table, carriedHeader: header };
}

/** One table of the parts on several pages, without the headers that they repeat. */
export function joinTables([first, ...others]: Table[]): Table {
  const whole = { ...first, cells: [...first.cells] };
  for (const part of others) {
    const repeated = headerRowsOf(part);
    for (const cell of part.cells) {
      if (cell.row >= repeated) whole.cells.push({ ...cell, row: cell.row - repeated + whole.rows });
    }
    whole.rows += part.rows - repeated;
  }
  return whole;
}
