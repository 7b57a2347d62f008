/** Finds tables among rows, ruled or not. */
import type { Element } from '../../page/elements.ts';
import { boundsOf, byLeft, centreY, heightOf, onSameRow, overlapX, overlapY, toBox, widthOf } from '../../page/rect.ts';
import { median, quantile, shareOf, splitWhere, sumOf } from '../../page/statistics.ts';
import type { Cell } from '../../page/table.ts';
import type { Furniture } from '../scene.ts';
import { countsUp } from './code.ts';
import { layOutFlow } from './flow.ts';
import { type Ruling, rulingOf } from './ruling.ts';
import { commonPitch, isTyped, type Row, type Segment, segmentsOf, toLine } from './segment.ts';
import { findColumns, type Grid, isAligned } from './table-columns.ts';

/** In line heights. */
const MAX_ROW_GAP = 4;
/** Bullets, list numbers and icons. */
const MARKER = /^([^\p{L}\p{N}]{1,2}|[([]?(\d{1,3}(\.\d+)*|[a-z]|[ivx]+)[.)\]、]|\d+(\.\d+)+)$/u;

function isRuledBetween(above: Row, below: Row, { level }: Ruling): boolean {
  const both = boundsOf([above, below]);
  return level.some(
    (rule) =>
      centreY(rule) > centreY(above) &&
      centreY(rule) < centreY(below) &&
      overlapX(rule, both) > 0.3 * widthOf(both) &&
      overlapY(rule, above) < 0 &&
      overlapY(rule, below) < 0,
  );
}

/** Whether a row leaves most of the gaps of another open. */
function keepsGaps(row: Row, model: Row): boolean {
  const { segments } = model;
  const bridged = shareOf(segments.slice(1), (after, index) =>
    row.segments.some(({ left, right }) => left < segments[index].right && right > after.left),
  );
  return bridged < (row.segments.length > 1 ? 0.51 : 0.01);
}

/** The end of the stretch of rows from `start` that could be one table. */
function stretchEnd(rows: Row[], start: number, size: number): number {
  let [model, end] = [rows[start], start + 1];
  const gapAbove = (index: number): number => rows[index].top - rows[index - 1].bottom;
  for (let index = end, widestGap = 0; index < rows.length; index++) {
    const row = rows[index];
    const limit = index > start + 2 ? Math.min(MAX_ROW_GAP * size, 1.5 * widestGap + size) : MAX_ROW_GAP * size;
    if (gapAbove(index) > limit || !keepsGaps(row, model) || !keepsGaps(model, row)) break;
    // Buttons below a form stand beside its columns, not in them.
    const isBeside = (segment: Segment): boolean => overlapX(segment, boundsOf(rows.slice(start, index))) < 0;
    if (index > start + 1 && gapAbove(index) > 1.2 * widestGap && isBeside(row.segments[row.segments.length - 1]))
      break;
    widestGap = Math.max(widestGap, gapAbove(index));
    // A last row of one cell must keep the beat of the table, or it is the text that follows.
    const onBeat =
      end === index &&
      index > start + 1 &&
      (gapAbove(index) < 0.7 * widestGap ||
        Math.abs(centreY(row) - 2 * centreY(rows[index - 1]) + centreY(rows[index - 2])) < 0.15 * size);
    if (row.segments.length > 1 || onBeat) end = index + 1;
    if (row.segments.length >= model.segments.length) model = row;
  }
  return end;
}

function isTable(rows: Row[], { columns, spanning }: Grid, size: number, ruling: Ruling): boolean {
  const full = rows.filter(({ segments }) => segments.length > 1).length;
  if (columns.length < 2 || full < 2) return false;
  const bounds = boundsOf(rows);
  const ruledRows = rows.slice(1).filter((row, index) => isRuledBetween(rows[index], row, ruling)).length;
  const isGridded =
    ruledRows > 0 &&
    ruling.upright.some(
      (rule) =>
        overlapY(rule, bounds) > 0.5 * heightOf(bounds) &&
        rule.left > columns[0].right - 1 &&
        rule.right < bounds.right,
    );
  const isRuledThroughout = ruledRows >= Math.max(2, 0.6 * (rows.length - 1));
  const segments = segmentsOf(rows);
  const first = [...columns[0].members.keys()].sort((a, b) => a.top - b.top);
  // An editor's guides and highlights look like ruling.
  const isNumberedCode = countsUp(first) && commonPitch(segments) !== undefined;
  if (isGridded && (isRuledThroughout || !isNumberedCode)) return true;

  const filled = sumOf(columns, ({ members }) => new Set(members.values()).size) / (columns.length * rows.length);
  const isList = columns.length === 2 && shareOf(first, ({ text }) => MARKER.test(text)) > 0.6;
  const isListing =
    countsUp(first) && /^\W*\d/.test(first[0].text) && (columns.length === 2 || filled < 0.8 || isNumberedCode);
  if (isList || isListing || (isTyped(rows) && !isRuledThroughout)) return false;
  return (
    (full > 2 || columns.length > 2 || ruledRows > 0) &&
    filled >= 0.45 &&
    full >= 0.35 * rows.length &&
    spanning.size <= 0.15 * segments.length &&
    shareOf(columns, (column) => isAligned(column, size)) > 0.7
  );
}

/** Groups the lines of text that make one row of cells. */
function gatherWrapped(rows: Row[], columnCount: number, size: number, ruling: Ruling): Row[][] {
  const gaps = rows.slice(1).map((row, index) => row.top - rows[index].bottom);
  const ruledGaps = gaps.filter((_, index) => isRuledBetween(rows[index], rows[index + 1], ruling));
  const rowGap = ruledGaps.length >= 2 ? median(ruledGaps) : quantile(gaps, 0.75);
  return splitWhere(rows, (above, row) => {
    const gap = row.top - above.bottom;
    const isSparse = Math.min(above.segments.length, row.segments.length) < columnCount;
    return isRuledBetween(above, row, ruling) || !isSparse || gap > 0.7 * rowGap || gap > rowGap - 0.35 * size;
  });
}

function toCell(segments: Segment[], row: number, column: number, { columns, spanning }: Grid): Cell {
  const bounds = boundsOf(segments);
  const reach = segments.some((segment) => spanning.has(segment))
    ? columns.findLastIndex((other) => overlapX(other, bounds) > 0)
    : column;
  const lines = segments
    .sort((a, b) => (onSameRow(a, b) ? byLeft(a, b) : a.top - b.top))
    .map((segment) => toLine([segment]));
  return { row, column, rowSpan: 1, columnSpan: Math.max(1, reach - column + 1), box: toBox(bounds), lines };
}

function layOutTable(lines: Row[], grid: Grid, size: number, ruling: Ruling): Element {
  const rows = gatherWrapped(lines, grid.columns.length, size, ruling).map(segmentsOf);
  const cells = rows.flatMap((segments, row) =>
    grid.columns.flatMap(({ members }, column) => {
      const own = segments.filter((segment) => members.has(segment));
      return own.length > 0 ? toCell(own, row, column, grid) : [];
    }),
  );
  // A wide cell gives way to one that has a place of its own under it.
  for (const [index, cell] of cells.entries()) {
    const next = cells[index + 1];
    if (next?.row === cell.row) cell.columnSpan = Math.min(cell.columnSpan, next.column - cell.column);
  }
  return { kind: 'table', box: toBox(boundsOf(lines)), rows: rows.length, columns: grid.columns.length, cells };
}

/** Lays out the tables among rows, and the text between them. */
export function layOutRows(rows: Row[], size: number, furniture: Furniture): Element[] {
  const ruling = rulingOf(furniture);
  const elements: Element[] = [];
  let written = 0;
  for (let start = 0, failedEnd = 0, retries = 0; start < rows.length; start++) {
    if (rows[start].segments.length < 2 || (start < failedEnd && ++retries > 2)) continue;
    const end = stretchEnd(rows, start, size);
    const stretch = rows.slice(start, end);
    const grid = findColumns(stretch, ruling.upright);
    if (isTable(stretch, grid, size, ruling)) {
      elements.push(...layOutFlow(rows.slice(written, start)), layOutTable(stretch, grid, size, ruling));
      [written, start] = [end, end - 1];
    } else if (start >= failedEnd) [failedEnd, retries] = [end, 0];
  }
  return [...elements, ...layOutFlow(rows.slice(written))];
}
