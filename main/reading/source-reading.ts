/** The built-in reading of a source, which every depth starts from. */
import type { Document } from '../documents/document.ts';
import type { Notice } from '../page/notice.ts';
import type { Pixels } from '../page/pixels.ts';
import type { ReadPage } from '../protocol/page-result.ts';

export interface SourceReading {
  format: Document['format'];
  /** A hash of the source's bytes and the region, for cache keys. */
  fingerprint: string;
  pageCount: number;
  /** The chosen pages, in order; fewer where the request was cancelled. */
  pages: ReadPage[];
  notices: Notice[];
  /** The user ended the request before every page was read. */
  cancelled?: boolean;
  /** Every page came from the cache. */
  cached: boolean;
  /**
   * What there is to see on a page, upright and cut to the request's region: one picture, or each image of an
   * unplaced page. Heavy, so call it inside a turn.
   */
  pictures(pageNumber: number): Promise<Pixels[]>;
}
