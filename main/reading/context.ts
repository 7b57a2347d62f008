/** What the bridge lends to the reading of one source. */
import type { FileBytes } from '../documents/document.ts';
import type { WeightsPlaces } from '../models/ocr-weights.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { Settings } from '../protocol/settings.ts';

/** JSON values by key. A damaged or unwritable entry is simply absent. */
export interface Store {
  get<Value>(key: string): Promise<Value | undefined>;
  set(key: string, value: unknown): Promise<void>;
}

export interface Source {
  name: string;
  bytes: FileBytes;
  password?: string;
}

export interface PagesSoFar {
  pages: ReadPage[];
  /** Of the whole source. */
  pageCount: number;
  pagesDone: number;
  pagesTotal: number;
  secondsLeft?: number;
}

export interface ReadingContext {
  settings: Settings;
  weights: WeightsPlaces;
  /** Fires when the user cancels. Answer with the pages that are finished. */
  signal: AbortSignal;
  /** Outlives the request. The bridge makes it forgetful for `no_cache`, passwords and reading ahead. */
  cache: Store;
  /** Belongs to this request and survives a crash. The bridge keeps it off the disk where there is a password. */
  checkpoints: Store;
  /**
   * Runs one step of heavy work, such as a page, when its turn comes; other requests go between the steps. Never
   * nest turns, or wait for a model inside one. A step that keeps killing the bridge throws instead of running.
   * Steps whose names differ only in a number are parts of one long job, which lets short requests go first.
   */
  turn<Value>(step: string, work: () => Promise<Value>): Promise<Value>;
  /** Await it often in a step that may be long. It shows that the step advances, lets others in, and throws on a cancel. */
  pause(): Promise<void>;
}

export type OnPages = (soFar: PagesSoFar) => void;
