/** Lays out monospaced rows with the indentation, inner spacing and empty lines that the picture shows. */
import { cellCount } from '../../page/characters.ts';
import type { Element } from '../../page/elements.ts';
import { boundsOf, centreY, toBox } from '../../page/rect.ts';
import { bestOf, median, shareOf } from '../../page/statistics.ts';
import { cellsOf, linePitch, type Row, type Segment, textLengthOf, toLine } from './segment.ts';
import { unifyStrokes } from './strokes.ts';

const MAX_EMPTY_LINES = 3;
/** Perhaps with a breakpoint or a fold mark beside it. */
const LINE_NUMBER = /^\W{0,2}(\d{1,6})\W{0,2}$/;

/** Whether a column of text is mostly rising whole numbers. */
export function countsUp(segments: Segment[]): boolean {
  const numbers = segments.map(({ text }) => Number(LINE_NUMBER.exec(text)?.[1] ?? NaN));
  return numbers.length >= 2 && shareOf(numbers.slice(1), (number, index) => number === numbers[index] + 1) >= 0.6;
}

/** A line number close to its code is read with it. Gives the two apart. */
function splitNumber(segment: Segment, pitch: number): Segment[] {
  const [, number, code] = /^(\d+) +(.+)$/.exec(segment.text) ?? [];
  if (!number) return [segment];
  const { left, right } = cellsOf(segment, pitch);
  const [numberEnd, codeStart] = [left + number.length * pitch, right - cellCount(code) * pitch];
  return [
    { ...segment, text: number, right: numberEnd, cells: { left, right: numberEnd, pitch } },
    { ...segment, text: code, left: codeStart, cells: { left: codeStart, right, pitch } },
  ];
}

/** Line numbers stand apart from the grid of their code, and often in another size. Gives each row's number and the rest. */
function partGutter(rows: Row[], pitch: number): { number?: Segment; code: Segment[] }[] {
  const parted = rows.map(({ segments }) => [...splitNumber(segments[0], pitch), ...segments.slice(1)]);
  const numbers = parted.map(([first]) => first).filter(({ text }) => LINE_NUMBER.test(text));
  const standsApart = rows.some(({ segments }) => LINE_NUMBER.test(segments[0].text));
  if (!standsApart || numbers.length < 0.5 * rows.length || !countsUp(numbers))
    return rows.map(({ segments }) => ({ code: segments }));
  const edge = median(numbers.map(({ right }) => right));
  return parted.map((segments) =>
    segments[0].left < edge && segments[0].right < edge + 3 * pitch
      ? { number: segments[0], code: segments.slice(1) }
      : { code: segments },
  );
}

/** Gaps are counted from the text before, which a wide character may have pushed off the grid, or else from the margin. */
function spaceOut(segments: Segment[], margin: number, pitch: number): string {
  let from = margin;
  return segments.reduce((line, segment) => {
    const { left, right } = cellsOf(segment, pitch);
    const gap = (left - from) / pitch;
    const spaces =
      Math.abs(gap - Math.round(gap)) < 0.2 ? Math.round(gap) : Math.round((left - margin) / pitch) - cellCount(line);
    from = right;
    return line + ' '.repeat(Math.max(spaces, line && gap > 0.3 ? 1 : 0)) + segment.text;
  }, '');
}

/** On the grid of the longest segment, if that is near enough for the pitch to be trusted. */
function leftMargin(segments: Segment[], pitch: number): number {
  const lefts = segments.map((segment) => cellsOf(segment, pitch).left);
  const leftmost = lefts.reduce((a, b) => Math.min(a, b), Infinity);
  const margin = median(lefts.filter((left) => left < leftmost + 0.5 * pitch));
  const longest = bestOf(segments, textLengthOf);
  const cells = longest ? (cellsOf(longest, pitch).left - margin) / pitch : 0;
  return cells < 24 ? margin + pitch * (cells - Math.round(cells)) : margin;
}

export function layOutCode(rows: Row[], pitch: number): Element {
  const parted = partGutter(rows, pitch);
  const numbers = parted.flatMap(({ number }) => number ?? []);
  const margin = leftMargin(
    parted.flatMap(({ code }) => code),
    pitch,
  );
  const gutterWidth = numbers.reduce((most, { text }) => Math.max(most, text.length), 0);
  const gutterGap = (margin - median(numbers.map((number) => cellsOf(number, pitch).right))) / pitch;
  const afterNumber = ' '.repeat(numbers.length ? Math.max(1, Math.round(gutterGap)) : 0);
  const step = linePitch(rows);

  const texts = unifyStrokes(
    parted.map(({ number, code }) =>
      ((number?.text ?? '').padStart(gutterWidth) + afterNumber + spaceOut(code, margin, pitch)).trimEnd(),
    ),
  );
  const lines = rows.map((row, index) => {
    const skipped = index > 0 ? Math.round((centreY(row) - centreY(rows[index - 1])) / step - 0.1) - 1 : 0;
    const text = texts[index].trimStart();
    const emptyLinesAbove = Math.min(MAX_EMPTY_LINES, Math.max(0, skipped));
    return { ...toLine(row.segments, text), indent: texts[index].length - text.length, emptyLinesAbove };
  });
  return { kind: 'code', box: toBox(boundsOf(rows)), lines };
}
