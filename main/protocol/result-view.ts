/** A result as the window gets it: one page at a time, so that a long one opens as soon as a short one. */
import type { Box } from '../page/box.ts';
import type { Correction } from '../page/correction.ts';
import type { Excerpt, ShownBlock } from '../page/transcript.ts';
import type { EntryLabel } from './ipc-state.ts';
import type { PageResult, ResultElement } from './page-result.ts';
import type { Result } from './result.ts';

/** A search stops here. */
export const MOST_MATCHES = 2000;

export interface Overview extends EntryLabel, Omit<Result, 'text' | 'pages' | 'outline' | 'changes' | 'corrections'> {
  /** Changes with the text. */
  revision: string;
  pagesRead: number;
  /** Each page has a text of its own. Otherwise one text, that of page 0, is shown with them all. */
  isPaged: boolean;
  hasText: boolean;
  hasPicture: boolean;
  mayHaveTables: boolean;
  /** The text is the page's own, with its line breaks. */
  mayJoinLines: boolean;
}

export interface ShownPage extends Pick<PageResult, 'number' | 'width' | 'height' | 'error'> {
  /** Among the pages of the result. */
  index: number;
  /** The elements that are not text, without their children. */
  findings: ResultElement[];
}

/** The beginning of a text, as much as was asked for. */
export interface ShownText {
  text: string;
  blocks: ShownBlock[];
  /** Of the whole. */
  length: number;
}

export interface ResultView {
  overview: Overview;
  page?: ShownPage;
  shown: ShownText;
}

/** Characters of the text that is shown with a page, and the pixels that they were read from. */
export interface PlacedWords extends Excerpt {
  page: number;
  /** Absent where the words have no place. Its page differs only where one text is shown with all pages. */
  source?: { page: number; boxes: Box[] };
}

export interface ShownWord extends PlacedWords, Pick<Correction, 'text' | 'doubt'> {
  /** As it was read, where it has been corrected. */
  original?: string;
}
