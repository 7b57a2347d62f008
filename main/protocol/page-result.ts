/** A page once it is read, and as `pages` in a result gives it. */
import type { Box } from '../page/box.ts';
import type { Element, Page } from '../page/elements.ts';
import type { Cell } from '../page/table.ts';
import type { Failure } from './errors.ts';

export type PageMethod =
  | 'ocr'
  | 'text-layer'
  | 'text-layer+ocr'
  | 'notebook'
  | 'document'
  | 'vision'
  | 'blank'
  | 'failed';

/** Its text is the file's own and has no places, as in a notebook, a Word document or a slide. */
export const isUnplaced = ({ method }: { method: PageMethod }): boolean =>
  method === 'notebook' || method === 'document';

/** An unplaced or failed page has a size of 0. */
export interface ReadPage extends Page {
  number: number;
  method: PageMethod;
  /** It was read from its text layer, and has a drawing that the finders have yet to see. */
  drawn?: true;
  error?: Failure;
}

export interface Doubt {
  text: string;
  box: Box;
  confidence: number;
  /** The recogniser's next likeliest readings. */
  alternatives?: string[];
  /** Where it starts in the text that it is listed with. Release 0.1 did not say. */
  at?: number;
}

export interface ResultLine {
  text: string;
  box: Box;
  confidence: number;
  doubtful: Doubt[];
}

export interface ResultText {
  text: string;
  doubtful?: Doubt[];
}

export type ResultCell = Omit<Cell, 'lines'> & ResultText;

type WithText<Kind> = Kind extends { lines: unknown }
  ? Omit<Kind, 'lines' | 'children'> & ResultText
  : Kind extends { cells: unknown }
    ? Omit<Kind, 'cells' | 'children'> & { cells: ResultCell[] }
    : Omit<Kind, 'children'>;

/** An element of the model, with its lines written as text. */
export type ResultElement = WithText<Element> & { children?: ResultElement[] };

export interface PageResult {
  number: number;
  method: PageMethod;
  text: string;
  /** The size in pixels that boxes and regions refer to. */
  width?: number;
  height?: number;
  lines?: ResultLine[];
  /** In reading order. Absent in a result of release 0.1, and where the text is a vision model's. */
  elements?: ResultElement[];
  error?: Failure;
}
