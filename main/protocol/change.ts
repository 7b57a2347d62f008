/** What `compare` finds between two pictures. */
import type { Box } from '../page/box.ts';

export interface Difference {
  /** Such as `text`, `fill`, `width` or `font size`. */
  property: string;
  from: string | number;
  to: string | number;
}

export interface Change {
  change: 'text' | 'moved' | 'resized' | 'colour' | 'state' | 'added' | 'removed';
  /** Names the element by its own text, by the first text in it, or by the nearest. */
  text: string;
  /** What it is, where it is not just that text. An `area` is any other part whose pixels differ. */
  element?: 'panel' | 'control' | 'area';
  /** Its box in each picture that has it. */
  before?: Box;
  after?: Box;
  /** Of a move, in pixels to the right and down. */
  dx?: number;
  dy?: number;
  differences?: Difference[];
  /** The names of other elements that changed in just the same way. */
  alike?: string[];
  /** How many elements only moved or stretched to follow it. */
  followers?: number;
  /** OCR was unsure of a word of the text that changed. */
  doubtful?: true;
  /** Where the sources have several. */
  page?: number;
}
