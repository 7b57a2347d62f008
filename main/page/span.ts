import type { Box } from './box.ts';

/** A piece of a PDF's text layer on one baseline, with no wide gap inside it. */
export interface Span {
  text: string;
  box: Box;
  monospaced: boolean;
}
