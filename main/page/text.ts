/** Text as it stands on a page. Boxes are in pixels of that page. */
import { type Box, holdsCentreOf } from './box.ts';
import { cellCount, jointAfter } from './characters.ts';

/** What is shown just before a label: a ticked or empty box, or a chosen or other radio button. */
export type Tick = 'checked' | 'unchecked' | 'chosen' | 'unchosen';

/** Characters between spaces. Chinese has none, so each of its characters is a word. */
export interface Word {
  text: string;
  box: Box;
  /** From 0 to 1. */
  confidence: number;
  /** Where each character but the last ends, as a share of the box's width. */
  edges?: number[];
  doubtful?: true;
  /** Of a doubtful word: the recogniser's next likeliest readings. */
  alternatives?: string[];
  struck?: true;
  tick?: Tick;
}

export interface LineWord extends Word {
  /** Where it starts in the text of its line. */
  at: number;
}

/** As #rrggbb. */
export interface Colours {
  background: string;
  ink: string;
}

/** A stretch of a line in one colour, size and weight. */
export interface Phrase {
  /** Where it starts and ends in the text of its line. */
  at: number;
  end: number;
  /** Close round its ink. */
  box: Box;
  colours: Colours;
  size?: number;
  bold?: true;
  /** A wide gap, or the edge of a button, parts it from the one before. */
  apart?: true;
}

export interface Line {
  /** With its inner spacing, and none at the ends. */
  text: string;
  box: Box;
  confidence: number;
  /** Absent where a text layer says no more of its words than of the line: see `wordsOf`. */
  words?: LineWord[];
  /** In spaces. */
  indent?: number;
  emptyLinesAbove?: number;
  /** The height of its type's em. */
  size?: number;
  /** All of it. Known of a text layer, and of a label. */
  bold?: true;
  /** The hyphen that it ends with is no part of the word. Known only in a document's blocks. */
  broken?: true;
  colours?: Colours;
  /** Absent where nobody has looked at its pixels. */
  phrases?: Phrase[];
}

/** What stands before a line, with the page's own line breaks, indentation and empty lines. */
export function leadAsShown({ indent = 0, emptyLinesAbove = 0 }: Line, above?: Line): string {
  return '\n'.repeat(above ? 1 + emptyLinesAbove : 0) + ' '.repeat(indent);
}

/** What stands before a line that was only wrapped. */
export const leadUnwrapped = (_line: Line, above?: Line): string => jointAfter(above?.text ?? '');

export const sizeOf = ({ size, box }: Line): number => size ?? Math.min(box.width, box.height);

/** The words of a text that is known only as a whole, each with its share of the width. */
export function spreadWords({ text, box, confidence }: Pick<Line, 'text' | 'box' | 'confidence'>): LineWord[] {
  const cellWidth = box.width / Math.max(1, cellCount(text));
  let [cells, counted] = [0, 0];
  return [...text.matchAll(/\p{Script=Han}|[^\s\p{Script=Han}]+/gu)].map(({ 0: word, index: at }) => {
    cells += cellCount(text.slice(counted, at));
    counted = at;
    const place = { ...box, x: box.x + cells * cellWidth, width: cellCount(word) * cellWidth };
    return { text: word, box: place, confidence, at };
  });
}

export const wordsOf = (line: Line): LineWord[] => line.words ?? spreadWords(line);

export function charactersOf({ text, box, edges }: Word): { text: string; box: Box }[] {
  const characters = [...text];
  const shares = [0, ...(edges ?? characters.slice(1).map((_, index) => (index + 1) / characters.length)), 1];
  return characters.map((character, index) => ({
    text: character,
    box: { ...box, x: box.x + shares[index] * box.width, width: (shares[index + 1] - shares[index]) * box.width },
  }));
}

/** The part of a line whose characters have their centres in a box. */
export function textWithin(line: Line, area: Box): string {
  let [start, end] = [Infinity, 0];
  for (const word of wordsOf(line)) {
    let { at } = word;
    for (const { text, box } of charactersOf(word)) {
      if (holdsCentreOf(area, box)) [start, end] = [Math.min(start, at), at + text.length];
      at += text.length;
    }
  }
  return line.text.slice(start, end);
}
