/** The built-in reading of a source, which every depth starts from. */
import type { Document } from '../documents/document.ts';
import type { Notice } from '../page/notice.ts';
import type { Pixels } from '../page/pixels.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { ReadingContext } from './context.ts';

export interface SourceReading {
  format: Document['format'];
  pageCount: number;
  /** The chosen pages, in order; fewer where the request was cancelled. */
  pages: ReadPage[];
  notices: Notice[];
  /** The user ended the request before every page was read. */
  cancelled?: boolean;
  /** Every page came from the cache. */
  cached: boolean;
  /** A page that was read from its text layer, with what its pixels add. It takes a turn. */
  withPixelsSeen(page: ReadPage, context: ReadingContext): Promise<ReadPage>;
  /**
   * What there is to see on a page, upright and cut to the request's region: one picture, or each image of an
   * unplaced page. Heavy, so call it inside a turn.
   */
  pictures(pageNumber: number): Promise<Pixels[]>;
}
