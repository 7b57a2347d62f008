/** The model of a page: a tree of elements in reading order. OCR and a PDF's text layer fill the same one. */
import type { Chart } from './chart.ts';
import type { Control } from './control.ts';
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

/** A pane, card or dialog. */
export interface Panel extends Placed {
  kind: 'panel';
}

/** A photo or a drawing. */
export interface Picture extends Placed {
  kind: 'picture';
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

export interface Content {
  elements: Element[];
  notices: Notice[];
}

export interface Page extends Content {
  /** In the pixels that the boxes refer to. */
  width: number;
  height: number;
}
