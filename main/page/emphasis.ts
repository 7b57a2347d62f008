/** What singles out a piece of text: a person's drawing, a program's styling, or a status icon beside it. */
import type { Placed } from './placed.ts';

/** Where a piece of text stands, in words that whoever reads the page's text can find. */
export interface Whereabouts {
  /** The first cell of its row in a table. */
  row?: string;
  /** The heading of its column. */
  column?: string;
  /** As an editor's gutter gives it. */
  lineNumber?: number;
  /** The whole line, where the piece is only a part of it. */
  line?: string;
}

interface Emphasis extends Placed {
  /** By its name. */
  colour: string;
  where?: Whereabouts;
}

export type MarkShape = 'box' | 'ellipse' | 'arrow' | 'highlight' | 'underline';

/** What a person drew on the picture. */
export interface Mark extends Emphasis {
  kind: 'mark';
  shape: MarkShape;
  /** The text that it encloses or points at, a line for each row. Empty where there is none. */
  target: string;
  /** Where that text is, or else the spot that is meant. */
  aim: Placed;
  /** With no target, the nearest text. */
  near?: string;
  /** What the person typed beside it. It is in none of the page's lines. */
  note?: string;
}

export type StyleName = 'squiggle' | 'struck' | 'selected' | 'added' | 'removed' | 'highlighted';

export interface Style extends Emphasis {
  kind: 'style';
  style: StyleName;
  text: string;
}

export type IconShape = 'cross' | 'tick' | 'exclamation mark' | 'triangle' | 'dot';

/** A red, yellow or green sign beside a line. */
export interface Icon extends Emphasis {
  kind: 'icon';
  shape: IconShape;
  /** Absent for a plain dot, which may as well be a breakpoint or a legend's key. */
  status?: 'error' | 'warning' | 'success';
  /** The text beside it. */
  label: string;
}

/** Of a flat list of elements. They follow the page's own text, so that they are not lost with the marks. */
export function notesAmong(elements: { kind: string }[]): string[] {
  return elements.flatMap((element) => (element.kind === 'mark' ? ((element as Mark).note ?? []) : []));
}
