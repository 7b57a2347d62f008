/** Tells a ruled table from the other lattices: a window's panes, a menu, an editor's guides and a chart's grid. */
import { isHan } from '../../../page/characters.ts';
import { heightOf, overlapY, toRect, widthOf } from '../../../page/rect.ts';
import { groupBy, shareOf, sumOf } from '../../../page/statistics.ts';
import type { Cell, Table } from '../../../page/table.ts';
import { countsUp } from '../code.ts';
import type { Ruling } from '../ruling.ts';
import { commonPitch } from '../segment.ts';
import { isFigure, isShortcut } from './contents.ts';
import { type FilledFace, isCrowded, isFilled, isSideLabel, MOST_LINES, textsOf } from './sections.ts';

const LEAST_FILLED = 0.25;
/** One of so many first rows is mostly filled, below a header of several. */
const FIRST_ROWS = 6;
/** In pixels. */
const BORDER = 6;

const isPlain = ({ rowSpan, columnSpan }: Cell): boolean => rowSpan * columnSpan === 1;
const isNarrow = ({ column, columnEnd }: FilledFace): boolean => columnEnd - column === 1;

/** Only some of its columns are drawn, so white space must show them. */
export function hidesColumns(faces: FilledFace[]): boolean {
  return [...groupBy(faces.filter(isNarrow), ({ column }) => column).values()].some((column) => {
    const lines = column.flatMap((face) => face.lines);
    const crowded = lines.filter(isCrowded);
    return (
      crowded.length >= Math.max(2, 0.5 * lines.length) &&
      (crowded[0] === lines[0] || shareOf(crowded, ({ segments }) => isFigure(segments[1].text)) > 0.5)
    );
  });
}

/** It has many lines, and they are a list beside other rows, or have several things side by side. */
function isPane(face: FilledFace): boolean {
  const { lines } = face;
  if (lines.length <= MOST_LINES) return false;
  const isList = shareOf(lines, (line) => widthOf(line) < 0.7 * widthOf(face)) > 0.7;
  return shareOf(lines, isCrowded) > 0.3 || (isList && face.rowEnd - face.row > 1 && !isSideLabel(face));
}

function isWindow({ rows, columns, cells }: Table, filled: FilledFace[], bands: number): boolean {
  const isListing =
    filled.some(({ lines }) => countsUp(lines.map(({ segments }) => segments[0]))) &&
    commonPitch(textsOf(filled)) !== undefined;
  const arePanes =
    bands <= 3 && (columns === 2 || rows === bands) && filled.some(({ lines }) => lines.length > MOST_LINES);
  const areToolbars = shareOf(filled, (face) => isNarrow(face) && shareOf(face.lines, isCrowded) > 0.8) >= 0.3;
  const last = cells.filter(({ column }) => column === columns - 1);
  const isMenu =
    columns <= 3 &&
    shareOf(last, ({ lines }) => isShortcut(lines[0].text)) > 0.6 &&
    filled.some(({ lines }) => lines.length > 1);
  // Panes end where they will, so most of their text lies in faces that reach over several rows.
  const linesIn = (some: Cell[]): number => sumOf(some, ({ lines }) => lines.length);
  const areStaggered = rows > 2 && linesIn(cells.filter(({ rowSpan }) => rowSpan > 1)) > 0.6 * linesIn(cells);
  const areBusy =
    shareOf(cells, isPlain) < 0.6 &&
    shareOf(
      filled.flatMap(({ lines }) => lines),
      isCrowded,
    ) > 0.2;
  return areStaggered || areBusy || isListing || arePanes || areToolbars || isMenu || filled.some(isPane);
}

/** Its text keeps inside closed cells, and fills enough of them. The labels of a chart do neither. */
function holdsItsText({ rows, columns, cells }: Table, filled: FilledFace[]): boolean {
  const inRow = [...groupBy(cells, ({ row }) => row).values()].map(({ length }) => length);
  const isAstride = (face: FilledFace): boolean =>
    face.lines.some((line) => Math.max(face.top - line.top, line.bottom - face.bottom) > 0.3 * heightOf(line));
  return (
    inRow.filter((count) => count > 1).length > 1 &&
    Math.max(...inRow.slice(0, FIRST_ROWS)) >= 0.5 * columns &&
    sumOf(cells, (cell) => cell.rowSpan * cell.columnSpan) >= LEAST_FILLED * rows * columns &&
    shareOf(filled, ({ isClosed }) => isClosed) >= 0.7 &&
    shareOf(filled, isAstride) < 0.15
  );
}

/** Highlights, fields and guides make lattices too. So only where columns are drawn, and not in code, may cells be irregular. */
function isRegularEnough({ box, rows, columns, cells }: Table, faces: FilledFace[], { drawn }: Ruling): boolean {
  const segments = textsOf(faces);
  const plain = shareOf(cells, isPlain);
  if (plain < 0.9 && commonPitch(segments) && !segments.some(({ text }) => isHan(text))) return false;
  const bounds = toRect(box);
  const inside = drawn.filter(({ left, right }) => left > bounds.left + BORDER && right < bounds.right - BORDER);
  if (sumOf(inside, (rule) => Math.max(0, overlapY(rule, bounds))) < 0.7 * box.height)
    return plain >= 0.75 && (cells.length > 0.85 * rows * columns || (rows > 4 && columns > 3));
  const alike = [...groupBy(cells, (cell) => `${cell.column} ${cell.columnSpan}`).values()];
  const alone = alike.filter(({ length }) => length === 1).length;
  return alone <= 0.4 * cells.length || (cells.length > 4 && shareOf(faces, isFilled) >= 0.7);
}

export function isRuledTable(table: Table, faces: FilledFace[], ruling: Ruling): boolean {
  const filled = faces.filter(isFilled);
  const bands = new Set(filled.map(({ row }) => row)).size;
  return (
    bands > 1 && holdsItsText(table, filled) && !isWindow(table, filled, bands) && isRegularEnough(table, faces, ruling)
  );
}
