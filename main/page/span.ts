import type { Box } from './box.ts';
import type { Word } from './text.ts';

/** A piece of a PDF's text layer on one baseline, with no wide gap inside it. */
export interface Span {
  text: string;
  box: Box;
  monospaced: boolean;
  /** The height of its type's em. */
  size?: number;
  /** All of it is in a bold face, or printed twice to look so. */
  bold?: boolean;
  /** A column of upright characters, read downwards. */
  vertical?: true;
  /** It is turned on its side, as the heading of a narrow column is. */
  sideways?: true;
  /** Only where a rule runs through it, since they are slow to find. */
  words?: Word[];
}
