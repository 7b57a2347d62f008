/** What the bridge lends to analysis for one request. */
import type { Correction } from '../page/correction.ts';
import type { Progress } from '../protocol/result.ts';
import type { WordBoxes } from '../protocol/word-boxes.ts';
import type { ReadingContext, Store } from '../reading/context.ts';

export type ProgressReport = Pick<Progress, 'pagesDone' | 'pagesTotal' | 'secondsLeft' | 'waitingFor'> & {
  /** Called only when the report is written, which is not for every page of a fast document. */
  text: () => string;
};

export interface AnalysisContext extends ReadingContext {
  /** For files that another program must be handed. It is inside the home, and goes when the request ends. */
  workFolder: string;
  /** Which engine identities have proved that they can see. */
  sightTests: Store;
  onProgress(report: ProgressReport): void;
  /** Stores a file with the request's result, and gives its path. */
  keepFile(extension: string, bytes: Uint8Array): string;
  /** What the user has corrected in this source. Reading ahead has none, and keeps nothing. */
  corrections?(): Correction[];
  keepWordBoxes?(boxes: WordBoxes): void;
  /** The key that an engine's settings name, from the environment or the keychain. */
  keyFor(engineName: string): Promise<string | undefined>;
}
