/** Finds the tables and forms whose cells are drawn. A window's frames and a chart's grid are lattices too. */
import { isHan } from '../../../page/characters.ts';
import type { Element } from '../../../page/elements.ts';
import {
  areaOf,
  boundsOf,
  heightOf,
  overlapY,
  type Rect,
  RowIndex,
  shareInside,
  toBox,
  toRect,
  widthOf,
} from '../../../page/rect.ts';
import { groupBy, shareOf, sumOf } from '../../../page/statistics.ts';
import type { Table } from '../../../page/table.ts';
import { countsUp } from '../code.ts';
import type { Ruling } from '../ruling.ts';
import { commonPitch, lengthOf, type Segment, segmentsOf, textSize } from '../segment.ts';
import { linesOfCell } from './cells.ts';
import { isFigure, isLoneHan, isShortcut } from './contents.ts';
import { findLattices, type Lattice } from './lattice.ts';
import { toRuledTable } from './ruled-cells.ts';
import { fill, type FilledFace, isCrowded, toSections } from './sections.ts';

/** A label beside all the rows of a table has no more characters. */
const LONGEST_SIDE_LABEL = 16;
/** More lines in one of a few cells make it a pane. */
const MOST_LINES = 8;
const LEAST_FILLED = 0.25;
/** In line heights. */
const SHORT_UPRIGHT = 3;
/** In pixels. */
const BORDER = 6;

const textsOf = (faces: FilledFace[]): Segment[] => faces.flatMap(({ lines }) => segmentsOf(lines));
const isFilled = ({ lines }: FilledFace): boolean => lines.length > 0;

/** Without a sidebar that the table's rules run up to. */
function withoutSidebars(faces: FilledFace[]): FilledFace[] {
  const height = heightOf(boundsOf(faces));
  if (faces.every((face) => heightOf(face) === height)) return faces;
  return faces.filter((face) => heightOf(face) < height || sumOf(textsOf([face]), lengthOf) <= LONGEST_SIDE_LABEL);
}

/** Only some of its columns are drawn, so white space must show them. */
function hidesColumns(faces: FilledFace[]): boolean {
  return [...groupBy(faces.filter(isFilled), ({ column }) => column).values()].some((column) => {
    const lines = column.flatMap((face) => (face.columnEnd - face.column === 1 ? face.lines : []));
    const crowded = lines.filter(isCrowded);
    return (
      crowded.length >= Math.max(2, 0.5 * lines.length) &&
      (crowded[0] === lines[0] || shareOf(crowded, ({ segments }) => isFigure(segments[1].text)) > 0.5)
    );
  });
}

/** It has many lines, and they are code, a list beside other rows, or several things side by side. */
function isPane(face: FilledFace): boolean {
  const { lines } = face;
  const isList = shareOf(lines, (line) => widthOf(line) < 0.7 * widthOf(face)) > 0.7;
  return (
    lines.length > MOST_LINES &&
    (shareOf(lines, isCrowded) > 0.3 || (isList && face.rowEnd - face.row > 1 && !isFormRow([face])))
  );
}

function isTable({ rows, columns, cells }: Table, faces: FilledFace[]): boolean {
  const filled = faces.filter(isFilled);
  const inRow = [...groupBy(cells, ({ row }) => row).values()].map(({ length }) => length);
  const bands = new Set(filled.map(({ row }) => row)).size;
  const isAstride = (face: FilledFace): boolean =>
    face.lines.some((line) => Math.max(face.top - line.top, line.bottom - face.bottom) > 0.3 * heightOf(line));
  const isListing =
    filled.some((face) => face.lines.length > 1 && countsUp(face.lines.map(({ segments }) => segments[0]))) &&
    commonPitch(textsOf(filled)) !== undefined;
  const arePanes =
    bands <= 3 && (columns === 2 || rows === bands) && filled.some(({ lines }) => lines.length > MOST_LINES);
  const isMenu =
    columns <= 3 &&
    shareOf(
      cells.filter(({ column }) => column === columns - 1),
      (cell) => isShortcut(cell.lines[0].text),
    ) > 0.6 &&
    filled.some(({ lines }) => lines.length > 1);
  const inColumn = groupBy(cells, (cell) => `${cell.column} ${cell.columnSpan}`);
  const isRegular =
    shareOf(cells, (cell) => (inColumn.get(`${cell.column} ${cell.columnSpan}`)?.length ?? 0) > 1) >= 0.6;
  return (
    bands > 1 &&
    (isRegular || (cells.length > 4 && filled.length >= 0.7 * faces.length)) &&
    !filled.some(isPane) &&
    shareOf(filled, (face) => face.columnEnd - face.column === 1 && face.lines.some(isCrowded)) < 0.3 &&
    !isMenu &&
    shareOf(filled, ({ isClosed }) => isClosed) >= 0.7 &&
    inRow.filter((count) => count > 1).length > 1 &&
    Math.max(...inRow.slice(0, 3)) >= 0.5 * columns &&
    sumOf(cells, (cell) => cell.rowSpan * cell.columnSpan) >= LEAST_FILLED * rows * columns &&
    shareOf(filled, isAstride) < 0.15 &&
    !isListing &&
    !arePanes
  );
}

/** The boxes of a form, such as an invoice's, where a label written downwards names the box beside it. */
function isFormRow(faces: FilledFace[]): boolean {
  return faces.some((face) => {
    const segments = textsOf([face]);
    return segments[0]?.vertical || (face.lines.length > 1 && segments.every(({ text }) => isLoneHan(text)));
  });
}

/** Highlights, selections and an editor's guides make lattices too. Only with drawn columns and no code may many cells be merged. */
function isCredible({ box, cells }: Table, segments: Segment[], { drawn }: Ruling): boolean {
  const plain = shareOf(cells, ({ rowSpan, columnSpan }) => rowSpan * columnSpan === 1);
  if (commonPitch(segments) && !segments.some(({ text }) => isHan(text))) return plain >= 0.9;
  if (plain >= 0.75) return true;
  const bounds = toRect(box);
  const inside = drawn.filter(({ left, right }) => left > bounds.left + BORDER && right < bounds.right - BORDER);
  return sumOf(inside, (rule) => Math.max(0, overlapY(rule, bounds))) >= 0.7 * box.height;
}

function elementsOf(section: FilledFace[], lattice: Lattice, ruling: Ruling, size: number): Element[] {
  const filled = section.filter(isFilled);
  if (filled.every((face) => textsOf([face]).every(({ turned }) => turned))) return [];
  const table = hidesColumns(section) ? undefined : toRuledTable(section, lattice, size);
  if (table && isTable(table, section) && isCredible(table, textsOf(filled), ruling)) return [table];
  if (!isFormRow(filled) || filled.some(({ lines }) => lines.length > MOST_LINES)) return [];
  return filled.map((face) => ({
    kind: 'text',
    box: toBox(boundsOf(face.lines)),
    lines: linesOfCell(textsOf([face])),
  }));
}

/** A short upright through the midst of a line is a letter's stem, or the side of a highlight. */
function isInLetters(rule: Rect, texts: RowIndex<Segment>, size: number): boolean {
  const crosses = (text: Segment): boolean =>
    overlapY(text, rule) > 0.5 * heightOf(text) &&
    Math.min(rule.left - text.left, text.right - rule.right) > 0.5 * size;
  return heightOf(rule) < SHORT_UPRIGHT * size && texts.near(rule, 0, 0).some(crosses);
}

/** Gives the elements of each table or row of boxes, and the text that is in none. */
export function takeRuled(segments: Segment[], ruling: Ruling): { found: Element[][]; rest: Segment[] } {
  if (ruling.upright.length === 0 || segments.every(({ turned }) => turned)) return { found: [], rest: segments };
  const size = textSize(segments.filter(({ turned }) => !turned));
  const free = new RowIndex(segments);
  const upright = ruling.upright.filter((rule) => !isInLetters(rule, free, size));
  const lattices = findLattices({ ...ruling, upright }, size).sort((a, b) => areaOf(a) - areaOf(b));

  const taken = new Set<Segment>();
  const found: Element[][] = [];
  for (const lattice of lattices) {
    const inside = free
      .near(lattice, 0, 0)
      .filter((segment) => !taken.has(segment) && shareInside(segment, lattice) > 0.6);
    if (inside.length < 2) continue;
    const faces = fill(lattice, inside);
    const facesOf = groupBy(
      faces.flatMap((face) => face.sources.map((source) => ({ source, face }))),
      ({ source }) => source,
    );
    for (const section of toSections(faces, size).map(withoutSidebars)) {
      const own = new Set(section);
      const sources = section.flatMap((face) => face.sources);
      // Text that was cut at a rule goes whole, or not at all.
      if (sources.some((source) => facesOf.get(source)?.some(({ face }) => !own.has(face)))) continue;
      const elements = elementsOf(section, lattice, ruling, size);
      if (elements.length === 0) continue;
      found.push(elements);
      for (const source of sources) taken.add(source);
    }
  }
  return { found, rest: segments.filter((segment) => !taken.has(segment)) };
}
