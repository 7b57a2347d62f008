/** The cells of the body of a table without a grid. */
import { boundsOf, centreY, type Rect, widthOf } from '../../../page/rect.ts';
import { groupBy, median, splitWhere } from '../../../page/statistics.ts';
import { isRuledBetween } from '../ruling.ts';
import type { Row } from '../segment.ts';
import type { Entry } from './cells.ts';
import { cutAtGutters, lanesOf } from './lanes.ts';
import { holdsSeveralRows, type TableLine, toRecords } from './records.ts';
import type { Ground } from './stretch.ts';

/** With fewer bands between rules, the rules part groups of rows, or a total, and not each row. */
const LEAST_RULED_ROWS = 3;
const MOST_LINES_OF_A_ROW = 4;
/** Only the first columns name groups. */
const LABEL_COLUMNS = 2;

function rowsOf(lines: TableLine[], lanes: Rect[], { size, ruling }: Ground): TableLine[][] {
  const bounds = boundsOf(lanes);
  const columns = { stub: 0, widths: lanes.map(widthOf) };
  const bands = splitWhere(lines, (above, line) => isRuledBetween(above, line, bounds, ruling, 0.5));
  const isRuledThroughout =
    bands.length >= LEAST_RULED_ROWS && median(bands.map(({ length }) => length)) <= MOST_LINES_OF_A_ROW;
  const ruledStep = median(
    bands.slice(1).map(([line], index) => centreY(line) - centreY(bands[index][bands[index].length - 1])),
  );
  // Its lines are as far apart as those with a rule between them, and each names something.
  const isGroup = (band: TableLine[]): boolean =>
    band.every(({ cells }) => /^\p{Lu}/u.test(cells.get(0)?.[0].text ?? '')) &&
    band.slice(1).every((line, index) => centreY(line) - centreY(band[index]) > ruledStep - 0.25 * size);
  const isWhole = ({ cells }: TableLine): boolean => cells.size === lanes.length;
  return bands.flatMap((band) => {
    const isOneRow =
      isRuledThroughout &&
      !isGroup(band) &&
      !holdsSeveralRows(band, 0, size) &&
      !holdsSeveralRows(band, 1, size) &&
      !(band.length > 1 && band.every(isWhole) && bands.length < 2 * LEAST_RULED_ROWS);
    return isOneRow ? [band] : toRecords(band, columns, size);
  });
}

/** A label that stands alone between two rules, beside several rows, names them all. */
function spanLabels(rows: Entry[][], firstRow: number, bounds: Rect[], lanes: Rect[], { ruling }: Ground): void {
  for (let column = 0; column < Math.min(LABEL_COLUMNS, lanes.length - 2); column++) {
    const groups = splitWhere([...rows.keys()], (a, b) => isRuledBetween(bounds[a], bounds[b], lanes[column], ruling));
    for (const group of groups.length > 1 ? groups : []) {
      const own = group.flatMap((row) =>
        rows[row].filter((entry) => entry.column <= column && entry.columnEnd > column),
      );
      const isBesideAll = group.every((row) => rows[row].some((entry) => entry.column === column + 1));
      if (own.length !== 1 || own[0].columnEnd - own[0].column > 1 || !isBesideAll) continue;
      Object.assign(own[0], { row: firstRow + group[0], rowEnd: firstRow + group[0] + group.length });
    }
  }
}

export function bodyEntries(body: Row[], firstRow: number, lanes: Rect[], ground: Ground): Entry[] {
  const lines = body.map((row): TableLine => {
    const segments = row.segments.flatMap((segment) => cutAtGutters(segment, lanes));
    return { ...boundsOf([row]), cells: groupBy(segments, (segment) => lanesOf(segment, lanes)[0]) };
  });
  const records = rowsOf(lines, lanes, ground);
  const rows = records.map((record, index) => {
    const parts = groupBy(
      record.flatMap(({ cells }) => [...cells]),
      ([column]) => column,
    );
    const columns = [...parts.keys()].sort((a, b) => a - b);
    return columns.map((column, place): Entry => {
      const segments = (parts.get(column) ?? []).flatMap(([, own]) => own);
      // A wide cell gives way to one that has a place of its own under it.
      const reach = Math.min(lanesOf(boundsOf(segments), lanes)[1], columns[place + 1] ?? lanes.length);
      const row = firstRow + index;
      return { row, rowEnd: row + 1, column, columnEnd: Math.max(column + 1, reach), segments };
    });
  });
  spanLabels(rows, firstRow, records.map(boundsOf), lanes, ground);
  return rows.flat();
}
