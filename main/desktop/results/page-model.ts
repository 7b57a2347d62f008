/** Rebuilds the model of a page from a stored result, which outlasts the cache and needs no password. */
import { diffArrays } from 'diff';
import { type Box, union } from '../../page/box.ts';
import type { Element } from '../../page/elements.ts';
import { type Line, type LineWord, spreadWords } from '../../page/text.ts';
import type { Doubt, PageResult, ReadPage, ResultElement, ResultLine, ResultText } from '../../protocol/page-result.ts';
import { type BoxedWord, type WordBoxes, wordsKeptFor } from '../../protocol/word-boxes.ts';

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** Words that were not read so, such as corrected ones, share the room of those that they stand for. */
function placedWords(line: Line, kept: BoxedWord[]): LineWord[] {
  const words = spreadWords(line);
  const changes = diffArrays<BoxedWord>(kept, words, { comparator: (a, b) => a.text === b.text });
  let next = 0;
  const boxes = changes.flatMap(({ added, removed, count }, index) => {
    if (added) {
      const replaced = changes[index - 1]?.removed ? changes[index - 1].value.map(({ box }) => box) : [];
      return Array<Box | undefined>(count).fill(replaced.length > 0 ? replaced.reduce(union) : undefined);
    }
    next += count;
    return removed ? [] : kept.slice(next - count, next).map(({ box }) => box);
  });
  return words.map((word, index) => ({ ...word, box: boxes[index] ?? word.box }));
}

function wordsIn(line: Line, doubts: Doubt[], kept: BoxedWord[]): LineWord[] {
  const placed = placedWords(line, kept);
  const doubtful = doubts.map((doubt): LineWord => ({
    ...doubt,
    at: doubt.at ?? line.text.indexOf(doubt.text),
    doubtful: true,
  }));
  const isSure = ({ at, text }: LineWord): boolean =>
    !doubtful.some((doubt) => doubt.at < at + text.length && at < doubt.at + doubt.text.length);
  return [...placed.filter(isSure), ...doubtful.filter(({ at }) => at >= 0)].sort((a, b) => a.at - b.at);
}

/** A page lists its lines in the order that its elements hold them, so each element takes the next few. */
class LineSupply {
  readonly #page: PageResult;
  readonly #boxes: WordBoxes;
  #taken = 0;

  constructor(page: PageResult, boxes: WordBoxes) {
    this.#page = page;
    this.#boxes = boxes;
  }

  get next(): ResultLine | undefined {
    return this.#page.lines?.[this.#taken];
  }

  /** The line whose text starts at an offset of an element's. One that is not listed has no place. */
  take(text: string, at: number, doubtful: Doubt[] = []): Line {
    const listed = this.next?.text === text ? this.next : undefined;
    if (listed) this.#taken++;
    const line = { text, box: listed?.box ?? NOWHERE, confidence: listed?.confidence ?? 1 };
    const doubts =
      listed?.doubtful ??
      doubtful
        .map((doubt) => ({ ...doubt, at: (doubt.at ?? 0) - at }))
        .filter((doubt) => doubt.at >= 0 && doubt.at < text.length);
    const kept = listed ? wordsKeptFor(this.#boxes, this.#page.number, line.box) : [];
    return doubts.length + kept.length > 0 ? { ...line, words: wordsIn(line, doubts, kept) } : line;
  }

  takeAsShown({ text, doubtful }: ResultText, isPlaced: boolean): Line[] {
    const lines: Line[] = [];
    let [at, emptyLinesAbove] = [0, 0];
    for (const row of text.split('\n')) {
      const indent = isPlaced ? row.search(/[^ ]/) : 0;
      if (indent >= 0) lines.push({ ...this.take(row.slice(indent), at + indent, doubtful), indent, emptyLinesAbove });
      emptyLinesAbove = indent >= 0 ? 0 : emptyLinesAbove + 1;
      at += row.length + 1;
    }
    return lines;
  }

  takeUnwrapped({ text, doubtful }: ResultText): Line[] {
    const lines: Line[] = [];
    for (let at = 0; at < text.length; at += text[at] === ' ' ? 1 : 0) {
      const own = this.next?.text && text.startsWith(this.next.text, at) ? this.next.text : text.slice(at);
      lines.push(this.take(own, at, doubtful));
      at += own.length;
    }
    return lines;
  }
}

function withoutChildren(element: ResultElement, supply: LineSupply): Element {
  if (element.kind === 'table') {
    const cells = element.cells.map(({ text, doubtful, ...cell }) => ({
      ...cell,
      lines: supply.takeUnwrapped({ text, doubtful }),
    }));
    return { ...element, cells, children: undefined };
  }
  if (element.kind !== 'text' && element.kind !== 'code' && element.kind !== 'heading')
    return { ...element, children: undefined };
  const { text, doubtful, ...rest } = element;
  return { ...rest, lines: supply.takeAsShown({ text, doubtful }, element.box.height > 0), children: undefined };
}

function toElement(element: ResultElement, supply: LineSupply): Element {
  return { ...withoutChildren(element, supply), children: element.children?.map((child) => toElement(child, supply)) };
}

/** A page with no elements, from release 0.1 or a vision model, gives one of all its lines. */
export function toReadPage(page: PageResult, boxes: WordBoxes = {}): ReadPage {
  const { number, method, width = 0, height = 0, error } = page;
  const supply = new LineSupply(page, boxes);
  const elements: Element[] = page.elements?.map((element) => toElement(element, supply)) ?? [
    { kind: 'text', box: NOWHERE, lines: (page.lines ?? []).map(({ text }) => supply.take(text, 0)) },
  ];
  return { number, method, width, height, error, elements, notices: [] };
}
