/** Makes cells of the faces of a lattice. A face is one cell, unless its text shows the lines that were left undrawn. */
import { boundsOf, centreY, heightOf, widthOf } from '../../../page/rect.ts';
import { groupBy, shareOf, sumOf } from '../../../page/statistics.ts';
import type { Table } from '../../../page/table.ts';
import { countBefore } from '../ruling.ts';
import { type Segment, segmentsOf, toRows } from '../segment.ts';
import { type Entry, toTable } from './cells.ts';
import { isFigure } from './contents.ts';
import { type Lattice, slotOf } from './lattice.ts';
import { holdsSeveralRows, isNamed, type TableLine, toRecords } from './records.ts';
import { type FilledFace, isCrowded, isFilled } from './sections.ts';

/** A table with no more bands than a header, a body and a total has no rules between its rows. */
const FEW_BANDS = 3;

function divideAcross(face: FilledFace, xs: number[]): Entry[] {
  const { row, column, rowEnd, columnEnd } = face;
  const whole = { row, column, rowEnd, columnEnd, segments: segmentsOf(face.lines), frame: face };
  if (columnEnd - column === 1 || !face.lines.every(isCrowded)) return [whole];
  const parts: Entry[] = [];
  for (const segment of whole.segments.toSorted((a, b) => a.left - b.left)) {
    const margin = Math.min(0.3 * heightOf(segment), widthOf(segment) / 2);
    const from = Math.max(column, slotOf(xs, segment.left + margin));
    const to = Math.max(from + 1, Math.min(columnEnd, slotOf(xs, segment.right - margin) + 1));
    const last = parts.at(-1);
    if (last && from < last.columnEnd) {
      last.segments.push(segment);
      last.columnEnd = Math.max(last.columnEnd, to);
    } else parts.push({ row, rowEnd, column: from, columnEnd: to, segments: [segment] });
  }
  return parts.length > 1 ? parts : [whole];
}

function tableLinesOf(entries: Entry[]): TableLine[] {
  const columnOf = new Map(entries.flatMap(({ column, segments }) => segments.map((segment) => [segment, column])));
  return toRows([...columnOf.keys()].filter(({ turned }) => !turned)).map((row) => ({
    ...boundsOf([row]),
    cells: groupBy(row.segments, (segment) => columnOf.get(segment) as number),
  }));
}

/** The heights at which rows end with no rule. */
function undrawnLines(entries: Entry[], xs: number[], size: number): number[] {
  const bands = [
    ...groupBy(
      entries.filter(({ row, rowEnd }) => rowEnd - row === 1),
      ({ row }) => row,
    ).values(),
  ].map(tableLinesOf);
  const lineCount = sumOf(bands, ({ length }) => length);
  const widths = xs.slice(1).map((x, column) => x - xs[column] - size);
  return bands.flatMap((lines, band) => {
    // A header's lines may be set far apart.
    if (lines.length < 2 || (band === 0 && bands.length > FEW_BANDS)) return [];
    const stub = lines.reduce((least, { cells }) => Math.min(least, ...cells.keys()), Infinity);
    const isBody =
      bands.length <= FEW_BANDS &&
      lines.length > Math.max(2, 0.6 * lineCount) &&
      shareOf(lines, (line) => isNamed(line, stub)) > 0.7;
    if (!isBody && !holdsSeveralRows(lines, stub, size)) return [];
    const records = toRecords(lines, { stub, widths }, size).map(boundsOf);
    return records.slice(1).map((record, index) => (records[index].bottom + record.top) / 2);
  });
}

/** Gives an entry its rows among all the lines, drawn or not. */
function divideDown(entry: Entry, drawn: number[], ys: number[], isFirst: boolean): Entry[] {
  const [row, rowEnd] = [slotOf(ys, drawn[entry.row] + 0.01), slotOf(ys, drawn[entry.rowEnd] - 0.01) + 1];
  const whole = { ...entry, row, rowEnd };
  if (rowEnd - row === 1) return [whole];
  const rowOf = (segment: Segment): number => Math.min(rowEnd - 1, Math.max(row, slotOf(ys, centreY(segment))));
  const parts = [...groupBy(entry.segments, rowOf)].sort(([a], [b]) => a - b);
  const isOneBand = entry.rowEnd - entry.row === 1;
  const isOnOwnLine = (segment: Segment): boolean =>
    Math.max(ys[rowOf(segment)] - segment.top, segment.bottom - ys[rowOf(segment) + 1]) < 0.2 * heightOf(segment);
  const isList =
    parts.length > 1 &&
    entry.segments.every(isOnOwnLine) &&
    (entry.segments.every(({ text }) => isFigure(text)) ||
      (parts.length > 2 &&
        parts.length === rowEnd - row &&
        parts.every(([, [first]]) => /^[\p{Lu}\d]/u.test(first.text))));
  const isGroupLabel = isFirst && parts.length === 1;
  if (isOneBand ? isGroupLabel : !isList) return [whole];
  return parts.map(([own, segments]) => ({ ...entry, row: own, rowEnd: own + 1, segments, frame: undefined }));
}

/** Numbers the rows by the lines at which some text starts, as others only cross an empty corner. */
function onUsedLines(entries: Entry[], ys: number[]): { entries: Entry[]; drawn: number[] } {
  const used = [...new Set(entries.map(({ row }) => row))].sort((a, b) => a - b);
  const end = entries.reduce((most, { rowEnd }) => Math.max(most, rowEnd), 0);
  const rowOf = (line: number): number => countBefore(used, line, Number);
  return {
    entries: entries.map((entry) => ({ ...entry, row: rowOf(entry.row), rowEnd: rowOf(entry.rowEnd) })),
    drawn: [...used, end].map((line) => ys[line]),
  };
}

export function toRuledTable(faces: FilledFace[], lattice: Lattice, size: number): Table {
  const { xs } = lattice;
  const filled = faces.filter(isFilled).flatMap((face) => divideAcross(face, xs));
  const { entries, drawn } = onUsedLines(filled, lattice.ys);
  const ys = [...drawn, ...undrawnLines(entries, xs, size)].sort((a, b) => a - b);
  const first = entries.reduce((least, { column }) => Math.min(least, column), Infinity);
  const bandCount = new Set(faces.map(({ row }) => row)).size;
  const emptyColumns = [...groupBy(faces, ({ column }) => column)]
    .filter(([, own]) => own.length >= 0.8 * bandCount)
    .map(([column]) => column);
  return toTable(
    entries.flatMap((entry) => divideDown(entry, drawn, ys, entry.column === first)),
    emptyColumns,
  );
}
