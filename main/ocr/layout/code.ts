/** Writes monospaced rows with the indentation, inner spacing and empty lines that the picture shows. */
import type { Block } from '../../protocol/reading.ts';
import { centreY } from '../geometry.ts';
import { median, shareOf } from '../statistics.ts';
import { makeBlock } from './block.ts';
import { cellsOf, linePitch, type Row, type Segment, segmentsOf, toLine } from './segment.ts';

const MAX_EMPTY_LINES = 3;

/** Whether a column of text is mostly rising whole numbers. */
export function countsUp(segments: Segment[]): boolean {
  const numbers = segments.map(({ text }) => Number(/^\W*(\d{1,6})\W*$/.exec(text)?.[1] ?? NaN));
  return numbers.length >= 2 && shareOf(numbers.slice(1), (number, index) => number === numbers[index] + 1) >= 0.6;
}

/** Line numbers stand apart from the grid of their code, and often in another size. */
function findGutter(rows: Row[]): Set<Segment> {
  const numbers = rows.map(({ segments }) => segments[0]).filter(({ text }) => /^\W{0,2}\d{1,6}\W{0,2}$/.test(text));
  if (numbers.length < 0.5 * rows.length || !countsUp(numbers)) return new Set();
  const edge = median(numbers.map(({ right }) => right));
  return new Set(rows.map(({ segments }) => segments[0]).filter(({ left }) => left < edge));
}

function spaceOut(segments: Segment[], margin: number, pitch: number): string {
  let from = margin;
  return segments.map((segment, index) => {
    const { left, right } = cellsOf(segment, pitch);
    const spaces = Math.max(0, Math.round((left - from) / pitch), index > 0 && left - from > 0.3 * pitch ? 1 : 0);
    from = right;
    return ' '.repeat(spaces) + segment.text;
  }).join('');
}

function leftMargin(segments: Segment[], pitch: number): number {
  const lefts = segments.map((segment) => cellsOf(segment, pitch).left);
  const leftmost = lefts.reduce((a, b) => Math.min(a, b), Infinity);
  return median(lefts.filter((left) => left < leftmost + 0.5 * pitch));
}

export function writeCode(rows: Row[], pitch: number): Block {
  const gutter = findGutter(rows);
  const code = segmentsOf(rows).filter((segment) => !gutter.has(segment));
  const margin = leftMargin(code, pitch);
  const gutterWidth = [...gutter].reduce((most, { text }) => Math.max(most, text.length), 0);
  const gutterGap = Math.max(1, Math.round((margin - median([...gutter].map((number) => cellsOf(number, pitch).right))) / pitch));
  const step = linePitch(rows);

  const texts = rows.map(({ segments }) => {
    if (gutter.size === 0) return spaceOut(segments, margin, pitch);
    const number = gutter.has(segments[0]) ? segments[0].text : '';
    return (number.padStart(gutterWidth) + ' '.repeat(gutterGap) + spaceOut(segments.slice(number ? 1 : 0), margin, pitch)).trimEnd();
  });
  const text = texts.map((line, index) => {
    const skipped = index > 0 ? Math.round((centreY(rows[index]) - centreY(rows[index - 1])) / step - 0.1) - 1 : 0;
    return '\n'.repeat(Math.min(MAX_EMPTY_LINES, Math.max(0, skipped))) + line;
  }).join('\n');
  return makeBlock('code', segmentsOf(rows), text, rows.map((row, index) => toLine(row.segments, texts[index].trim())));
}
