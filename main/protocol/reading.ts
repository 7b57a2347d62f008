/** What a reader finds on one page. Boxes are in pixels of the page as it was given to the reader. */
import type { Notice } from './notice.ts';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Raw 8-bit pixels, row by row: grey, RGB, or RGB with straight alpha. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
  channels: 1 | 3 | 4;
}

export interface Word {
  text: string;
  box: Box;
  /** From 0 to 1. */
  confidence: number;
}

export interface Line extends Word {
  /** The words of this line that the reader is unsure of. */
  doubtful: Word[];
}

/** A piece of a PDF's text layer on one baseline, with no wide gap inside it. */
export interface Span {
  text: string;
  box: Box;
  monospaced: boolean;
}

/** A pane, column, paragraph or table. */
export interface Block {
  kind: 'text' | 'code' | 'table';
  box: Box;
  /** Laid out: indented code, or a Markdown table. */
  text: string;
  lines: Line[];
  /** A table's cells, header first. */
  rows?: string[][];
  /** As #rrggbb. Absent for a text layer. */
  colours?: { background: string; ink: string };
}

export interface Reading {
  width: number;
  height: number;
  /** All blocks, in reading order. */
  text: string;
  blocks: Block[];
  notices: Notice[];
}
