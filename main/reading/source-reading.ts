/** The built-in reading of a source, which every depth starts from. */
import type { Notice } from '../protocol/notice.ts';
import type { Block, Pixels } from '../protocol/reading.ts';
import type { PageResult } from '../protocol/result.ts';

export interface PageReading extends PageResult {
  blocks: Block[];
}

export interface SourceReading {
  format: 'image' | 'pdf' | 'notebook';
  /** A hash of the source's bytes and the region, for cache keys. */
  fingerprint: string;
  pageCount: number;
  /** The chosen pages, in order; fewer where the request was cancelled. */
  pages: PageReading[];
  notices: Notice[];
  /** The user ended the request before every page was read. */
  cancelled?: boolean;
  /** Every page came from the cache. */
  cached: boolean;
  /**
   * What there is to see on a page, upright and cut to the request's region: one picture, or each image output of a
   * notebook. Heavy, so call it inside a turn.
   */
  pictures(pageNumber: number): Promise<Pixels[]>;
}
