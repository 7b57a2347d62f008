import type { ProgressReport } from '../analysis/context.ts';
import type { Home } from '../exchange/home.ts';
import { writeProgress } from '../exchange/progress.ts';
import { RESULT_VERSION } from '../protocol/result.ts';

/** Each report holds all the text so far, so a fast document must not write one for every page. */
const LEAST_GAP_MS = 250;

export class ProgressWriter {
  readonly #write: (report: ProgressReport) => void;
  #lastWriteMs = -Infinity;
  #timer?: NodeJS.Timeout;

  constructor(home: Home, id: string, name: string) {
    this.#write = (report): void => {
      this.#lastWriteMs = performance.now();
      writeProgress(home, { version: RESULT_VERSION, id, name, ...report, text: report.text() });
    };
  }

  report(report: ProgressReport): void {
    this.close();
    const wait = this.#lastWriteMs + LEAST_GAP_MS - performance.now();
    if (wait <= 0 || report.waitingFor) this.#write(report);
    else this.#timer = setTimeout(() => this.#write(report), wait);
  }

  close(): void {
    clearTimeout(this.#timer);
  }
}
