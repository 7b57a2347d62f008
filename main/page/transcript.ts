/** The text of a page as a person is shown it, in which every character can be traced to its line and its pixels. */
import { areaOf, type Box, union } from './box.ts';
import type { Content, Element } from './elements.ts';
import { proportionalWords } from './letter-widths.ts';
import { groupBy } from './statistics.ts';
import type { Cell } from './table.ts';
import { charactersOf, leadAsShown, leadUnwrapped, type Line, type LineWord, wordsOf } from './text.ts';
import { flatten } from './tree.ts';

/** A part of a text, by its offsets. */
export interface Excerpt {
  start: number;
  end: number;
}

export type ShownCell = Excerpt & Omit<Cell, 'box' | 'lines'>;

export interface ShownTable extends Excerpt {
  kind: 'table';
  columns: number;
  cells: ShownCell[];
  /** It is Markdown. */
  isEscaped?: true;
}

export type ShownBlock = (Excerpt & { kind: 'lines' | 'code' }) | ShownTable;

export interface TracedLine extends Excerpt {
  line: Line;
  isCode: boolean;
}

export const excerptsMeet = (a: Excerpt, b: Excerpt): boolean => a.start < b.end && b.start < a.end;

/** In Markdown, a bar in a cell has a backslash before it, and the backslashes before that are doubled. */
export function shownCellText(text: string, { isEscaped }: ShownTable): string {
  if (!isEscaped) return text;
  return text.replace(/(?<!\\)(\\+)\|/g, (_escape, slashes: string) => `${slashes.slice(0, slashes.length >> 1)}|`);
}

/** An HTML row lists its empty cells, and leaves out the places that a merged cell covers. */
export function drawnRowsOf({ cells, columns }: ShownTable): (ShownCell | undefined)[][] {
  const byRow = groupBy(cells, ({ row }) => row);
  const coveredUntil = Array<number>(columns).fill(0);
  return Array.from({ length: (cells.at(-1)?.row ?? -1) + 1 }, (_, row) =>
    [...coveredUntil.keys()].flatMap((column) => {
      if (coveredUntil[column] > row) return [];
      const cell = byRow.get(row)?.find((own) => own.column === column);
      if (cell) coveredUntil.fill(row + cell.rowSpan, column, column + cell.columnSpan);
      return [cell];
    }),
  );
}

export const placedWordsOf = ({ line, isCode }: TracedLine): LineWord[] =>
  line.words || isCode ? wordsOf(line) : proportionalWords(line);

/** Round the characters of a line between two offsets in it. */
function boxOfCharacters(line: TracedLine, { start, end }: Excerpt): Box | undefined {
  let whole: Box | undefined;
  for (const word of placedWordsOf(line)) {
    let { at } = word;
    if (at >= end || at + word.text.length <= start) continue;
    for (const { text, box } of charactersOf(word)) {
      if (at >= start && at < end) whole = whole ? union(whole, box) : box;
      at += text.length;
    }
  }
  return whole;
}

export class Transcript {
  text = '';
  readonly blocks: ShownBlock[] = [];
  readonly lines: TracedLine[] = [];

  constructor({ elements }: Content) {
    const all = flatten(elements);
    for (const element of all) this.#addElement(element);
    for (const mark of all) {
      if (mark.kind !== 'mark' || !mark.note) continue;
      const lines = mark.note.split('\n').map((text) => ({ text, box: mark.box, confidence: 1 }));
      this.#addElement({ kind: 'text', box: mark.box, lines });
    }
  }

  linesAt(excerpt: Excerpt): TracedLine[] {
    let [first, past] = [0, this.lines.length];
    while (first < past) {
      const middle = (first + past) >> 1;
      if (this.lines[middle].end <= excerpt.start) first = middle + 1;
      else past = middle;
    }
    while (past < this.lines.length && this.lines[past].start < excerpt.end) past++;
    return this.lines.slice(first, past);
  }

  /** One for each line that it touches, and none where the text has no picture. */
  boxesOf(excerpt: Excerpt): Box[] {
    return this.linesAt(excerpt).flatMap((traced) => {
      const { line, start } = traced;
      const box = boxOfCharacters(traced, { start: excerpt.start - start, end: excerpt.end - start });
      return box && areaOf(line.box) > 0 ? [box] : [];
    });
  }

  #addLines(lines: Line[], lead: (line: Line, above?: Line) => string, isCode: boolean = false): Excerpt {
    const start = this.text.length;
    for (const [index, line] of lines.entries()) {
      this.text += lead(line, lines[index - 1]);
      this.lines.push({ line, isCode, start: this.text.length, end: this.text.length + line.text.length });
      this.text += line.text;
    }
    return { start, end: this.text.length };
  }

  #addElement(element: Element): void {
    if (element.kind !== 'table' && !('lines' in element && element.lines.length > 0)) return;
    if (this.blocks.length > 0) this.text += '\n\n';
    if (element.kind !== 'table') {
      const kind = element.kind === 'code' ? 'code' : 'lines';
      this.blocks.push({ kind, ...this.#addLines(element.lines, leadAsShown, kind === 'code') });
      return;
    }
    const start = this.text.length;
    const cells = element.cells.map(({ row, column, rowSpan, columnSpan, lines }, index) => {
      if (index > 0) this.text += row === element.cells[index - 1].row ? '\t' : '\n';
      return { row, column, rowSpan, columnSpan, ...this.#addLines(lines, leadUnwrapped) };
    });
    this.blocks.push({ kind: 'table', start, end: this.text.length, columns: element.columns, cells });
  }
}
