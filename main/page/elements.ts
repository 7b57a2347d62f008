/** The model of a page: a tree of elements in reading order. OCR and a PDF's text layer fill the same one. */
import type { Chart } from './chart.ts';
import type { Control } from './control.ts';
import type { Background, Panel, Picture } from './design.ts';
import type { Diagram } from './diagram.ts';
import type { Icon, Mark, Style } from './emphasis.ts';
import type { Notice } from './notice.ts';
import type { Placed } from './placed.ts';
import type { Table } from './table.ts';
import type { Line } from './text.ts';

export type TextRole = 'caption' | 'footnote' | 'running-head' | 'page-number';

/** A paragraph, a list or a label. */
export interface Text extends Placed {
  kind: 'text';
  /** A notebook's Markdown, or our own words round a cell, an image or a note, which are not the source's. */
  part?: 'markdown' | 'frame';
  /** Absent in the run of the text. */
  role?: TextRole;
  lines: Line[];
}

/** Monospaced lines, which keep their spacing. */
export interface Code extends Placed {
  kind: 'code';
  /** What a notebook's cell runs, or what it printed. */
  part?: 'input' | 'output';
  language?: string;
  lines: Line[];
}

export interface Heading extends Placed {
  kind: 'heading';
  /** From 1, the largest. */
  level: number;
  lines: Line[];
}

/** Ink that looks like text, and could not be read. */
export interface Unread extends Placed {
  kind: 'unread';
}

/** Add a kind here, and the compiler points at each writer that must handle it. */
export type Element = (
  | Text
  | Code
  | Heading
  | Table
  | Panel
  | Picture
  | Chart
  | Diagram
  | Control
  | Mark
  | Style
  | Icon
  | Unread
) & {
  children?: Element[];
};

export type ElementKind = Element['kind'];
export type ElementOf<Kind extends ElementKind> = Extract<Element, { kind: Kind }>;

/** Whether it holds some of the page's own text. */
export const isWritten = (element: Element): element is ElementOf<'text' | 'code' | 'heading' | 'table'> =>
  ['text', 'code', 'heading', 'table'].includes(element.kind);

/** A chart whose values were read, or a diagram. */
export function isReadFigure(element: Element): boolean {
  return element.kind === 'diagram' || (element.kind === 'chart' && element.series.length > 0);
}

export interface Content {
  elements: Element[];
  notices: Notice[];
  /** Absent where nobody has looked at the pixels. */
  background?: Background;
}

export interface Page extends Content {
  /** In the pixels that the boxes refer to. */
  width: number;
  height: number;
}
