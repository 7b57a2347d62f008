/** What the bridge lends to analysis for one request. */
import type { FileBytes } from '../documents/document.ts';
import type { Progress } from '../protocol/result.ts';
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

export type ProgressReport = Pick<Progress, 'pagesDone' | 'pagesTotal' | 'secondsLeft' | 'waitingFor'> & {
  /** Called only when the report is written, which is not for every page of a fast document. */
  text: () => string;
};

export interface AnalysisContext {
  settings: Settings;
  /** Fires when the user cancels. Answer with the pages that are finished. */
  signal: AbortSignal;
  /** Outlives the request. The bridge makes it forgetful for `no_cache`, passwords and reading ahead. */
  cache: Store;
  /** Belongs to this request and survives a crash. The bridge keeps it off the disk where there is a password. */
  checkpoints: Store;
  /** For files that another program must be handed. It is inside the home, and goes when the request ends. */
  workFolder: string;
  /** Which engine identities have proved that they can see. */
  sightTests: Store;
  /**
   * Runs one step of heavy work, such as a page, when its turn comes; other requests go between the steps. Never
   * nest turns, or wait for a model inside one. A step that keeps killing the bridge throws instead of running.
   * Steps whose names differ only in a number are parts of one long job, which lets short requests go first.
   */
  turn<Value>(step: string, work: () => Promise<Value>): Promise<Value>;
  /** Await it often in a step that may be long. It shows that the step advances, lets others in, and throws on a cancel. */
  pause(): Promise<void>;
  onProgress(report: ProgressReport): void;
  /** The key that an engine's settings name, from the environment or the keychain. */
  keyFor(engineName: string): Promise<string | undefined>;
}
