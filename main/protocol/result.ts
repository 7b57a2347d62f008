import type { Box } from '../page/box.ts';
import type { Correction } from '../page/correction.ts';
import type { Notice } from '../page/notice.ts';
import type { Change } from './change.ts';
import type { DrawnMark } from './drawn-marks.ts';
import type { Failure } from './errors.ts';
import { formatPages } from './page-ranges.ts';
import type { PageResult } from './page-result.ts';
import type { Depth, Kind } from './request.ts';
import { BUILTIN_ENGINE } from './settings.ts';

export const RESULT_VERSION = 1;

export type Status = 'done' | 'partial' | 'failed';

export interface Outline {
  pageCount: number;
  contents: { title: string; page?: number; level: number }[];
  scannedPages: number[];
  /** With a focus: the matching pages, among those whose text is known. */
  matchingPages?: number[];
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  estimated: boolean;
}

/** What analysis makes of a request. */
export interface Answer {
  status: Status;
  /** `builtin`, or the name of the vision engine whose words these are. */
  engine: string;
  model?: string;
  /** Where it went deeper than was asked. */
  depth?: Depth;
  leftMachine: boolean;
  text: string;
  /** The model's part of `text`, where the rest is the built-in engine's. */
  modelText?: string;
  pages: PageResult[];
  /** Of the whole source, however few were read. */
  pageCount?: number;
  notices: Notice[];
  /** Sentences on what is not in the characters, such as a drawn box, where the text does not tell of it. */
  findings?: string[];
  /** OCR had only the older weights that every installation carries. */
  olderWeights?: true;
  cached?: boolean;
  usage?: Usage;
  outline?: Outline;
  /** Of a comparison. Its `pages` are those of the later file. */
  changes?: Change[];
  /** What the user typed over the reading. The texts have it already. */
  corrections?: Correction[];
  error?: Failure;
}

/** The contents of `results/ID.json`. */
export interface Result extends Answer {
  version: number;
  id: string;
  kind: Kind;
  depth: Depth;
  focus?: string;
  /** Where only a part of the page was asked for. */
  region?: Box;
  /** Those that were given with the request. */
  marks?: DrawnMark[];
  /** The pages that were asked for, such as `1-3,7`. */
  pageRange?: string;
  /** What the source is called. */
  name: string;
  /** The saved copy of the source, for a second look. */
  source?: string;
  /** `results/ID.md`. */
  path: string;
  finishedAt: string;
  /** The notices, as sentences. */
  warnings: string[];
}

/** The contents of `progress/ID.json`. */
export interface Progress {
  version: number;
  id: string;
  name: string;
  pagesDone: number;
  pagesTotal: number;
  secondsLeft?: number;
  /** The vision engine that is at work, once the built-in reading is complete. */
  waitingFor?: string;
  /** The built-in reading so far. */
  text: string;
  warnings: string[];
}

/** Undefined for all of them. A result of release 0.1.0 shows it only by the pages that it has. */
export function pagesAskedFor({ pageRange, status, pages, pageCount = 1 }: Result): string | undefined {
  const isSelection = status === 'done' && pages.length > 0 && pages.length < pageCount;
  return pageRange ?? (isSelection ? formatPages(pages.map(({ number }) => number)) : undefined);
}

/** A sight test and the making of a file are no readings, and are listed nowhere. */
export const isInHistory = ({ kind }: Result): boolean => kind !== 'engine-test' && kind !== 'save';

/** By these the built-in engine says that it cannot tell what a page shows, or answer a question. */
export const callsForModel = ({ code }: Notice): boolean =>
  ['mostly_picture', 'no_text', 'no_answer_on_page', 'page_matches_only'].includes(code);

export function wasCancelled({ error }: Pick<Answer, 'error'>): boolean {
  return error?.code === 'cancelled';
}

export function failedAnswer(error: Failure): Answer {
  return { status: 'failed', engine: BUILTIN_ENGINE, leftMachine: false, text: '', pages: [], notices: [], error };
}
