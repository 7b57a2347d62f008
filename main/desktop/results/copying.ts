/** The parts of a result that can be copied by themselves. */
import { blocksOf } from '../../page/blocks.ts';
import { type Box, holdsCentreOf, overlaps } from '../../page/box.ts';
import { onSameRow, toRect } from '../../page/rect.ts';
import { shareOf, splitWhere } from '../../page/statistics.ts';
import { gridOf, type Table } from '../../page/table.ts';
import type { LineWord } from '../../page/text.ts';
import { placedWordsOf, shownCellText, type ShownTable, type TracedLine } from '../../page/transcript.ts';
import { elementsOfKind } from '../../page/tree.ts';
import { writeTabbed } from '../../writers/cells.ts';
import { isRound, valueRows } from '../../writers/chart-tables.ts';
import { writeParagraph } from '../../writers/lines.ts';
import { writeElement } from '../../writers/page-text.ts';
import type { ShownResult } from './shown-result.ts';

/** Perhaps with a breakpoint or a fold mark before it, and a rule after it. */
const GUTTER = /^(\W{0,8}?(\d{1,6})(?::| {0,8}[|│])?)(?= |$)/;
/** A wrapped line has no number, and a fold skips some. */
const NUMBERED = 0.6;

/** Each paragraph on one line, also where a page broke it. Code and tables stay as they are. */
export function withLinesJoined(shown: ShownResult): string {
  const blocks = blocksOf(shown.result.pages.map((_, index) => shown.traceOf(index).model));
  const texts = blocks.map(({ element, depth }) => {
    const isProse = (element.kind === 'text' || element.kind === 'heading') && element.box.height > 0;
    return { text: isProse ? '  '.repeat(depth ?? 0) + writeParagraph(element.lines) : writeElement(element), depth };
  });
  return splitWhere(
    texts.filter(({ text }) => text),
    (above, block) => above.depth === undefined || block.depth === undefined,
  )
    .map((list) => list.map(({ text }) => text).join('\n'))
    .join('\n\n');
}

function dedented(rows: string[]): string {
  const indent = rows.reduce((least, row) => (row.trim() ? Math.min(least, row.search(/\S/)) : least), Infinity);
  return rows.map((row) => row.slice(indent)).join('\n');
}

/** Figures that do not count up, as in a log or a list of sizes, are part of the text. */
export function withoutLineNumbers(code: string): string {
  const rows = code.split('\n').map((row) => ({ row, gutter: GUTTER.exec(row) }));
  const numbers = rows.flatMap(({ gutter }) => (gutter ? Number(gutter[2]) : []));
  const isNumbered =
    numbers.length >= NUMBERED * rows.filter(({ row }) => row).length &&
    shareOf(numbers.slice(1), (number, index) => number === numbers[index] + 1) >= NUMBERED;
  if (!isNumbered) return code;
  return dedented(rows.map(({ row, gutter }) => row.slice(gutter?.[1].length).padStart(row.length).trimEnd()));
}

function gridOfShown(text: string, table: ShownTable): string[][] {
  const grid: string[][] = [];
  for (const cell of table.cells)
    (grid[cell.row] ??= Array<string>(table.columns).fill(''))[cell.column] = shownCellText(
      text.slice(cell.start, cell.end),
      table,
    );
  return Array.from(grid, (row = Array<string>(table.columns).fill('')) => row);
}

/** With its parts on the pages before and after. */
function wholeTable(shown: ShownResult, page: number, place: number): Table {
  const models = shown.result.pages.map((_, index) => shown.traceOf(index).model);
  const part = elementsOfKind(models[page].elements, 'table')[place];
  const last = part.cells.at(-1)?.lines;
  const tables = blocksOf(models).flatMap(({ element }) => (element.kind === 'table' ? element : []));
  return tables.find(({ cells }) => cells.some(({ lines }) => lines === last)) ?? part;
}

/** A table as cells, or code without its line numbers. */
export function blockText(shown: ShownResult, page: number, start: number): string {
  const { text, blocks } = shown.beginningOf(page, Infinity);
  const block = blocks.find((one) => one.start === start);
  if (block?.kind !== 'table') return withoutLineNumbers(text.slice(start, block?.end ?? start));
  if (!shown.isTranscript(page)) return writeTabbed(gridOfShown(text, block));
  return writeTabbed(gridOf(wholeTable(shown, page, blocks.filter(({ kind }) => kind === 'table').indexOf(block))));
}

/** The cells hold plain numbers, so the heading of a series has its unit, and says where it was measured. */
export function chartText(shown: ShownResult, page: number, place: number): string {
  const chart = elementsOfKind(shown.traceOf(page).model.elements, 'chart').at(place);
  if (!chart) return '';
  const [[label, ...names], ...rows] = valueRows(chart, (point) =>
    'rank' in point ? `#${point.rank}` : String(point.value),
  );
  const headings = chart.series.map(({ unit, points }, index) => {
    const notes = [points.some(({ printed }) => !printed) && '≈', isRound(chart) ? '%' : unit].filter(Boolean);
    return notes.length > 0 ? `${names[index]} (${notes.join(' ')})` : names[index];
  });
  return writeTabbed([[label, ...headings], ...rows]);
}

export function wordsWithin(shown: ShownResult, page: number, area: Box): (TracedLine & { words: LineWord[] })[] {
  return shown
    .traceOf(page)
    .transcript.lines.filter(({ line }) => overlaps(line.box, area))
    .map((traced) => ({ ...traced, words: placedWordsOf(traced).filter(({ box }) => holdsCentreOf(area, box)) }))
    .filter(({ words }) => words.length > 0);
}

/** In reading order. Cells of one row are parted by tabs, and code keeps its indentation. */
export function textOfWords(shown: ShownResult, page: number, area: Box): string {
  const rows = splitWhere(wordsWithin(shown, page, area), (a, b) => !onSameRow(toRect(a.line.box), toRect(b.line.box)));
  return dedented(
    rows.map((row) => {
      const texts = row.map(({ line, words }) => {
        const last = words[words.length - 1];
        return line.text.slice(words[0].at, last.at + last.text.length);
      });
      const [{ line, words, isCode }] = row;
      return ' '.repeat(isCode ? (line.indent ?? 0) + words[0].at : 0) + texts.join('\t');
    }),
  );
}
