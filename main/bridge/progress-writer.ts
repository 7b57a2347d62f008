import { INSTRUCTIONS_NOTICE, readsAsInstructions } from '../analysis/checks/instructions.ts';
import type { ProgressReport } from '../analysis/context.ts';
import type { Home } from '../exchange/home.ts';
import { writeProgress } from '../exchange/progress.ts';
import { describeNotice } from '../protocol/result-text.ts';
import { RESULT_VERSION } from '../protocol/result.ts';

/** Each report holds all the text so far, so a fast document must not write one for every page. */
const LEAST_GAP_MS = 250;
/** The gap grows with the text, since on a busy machine the reports took a fifth of a long document's time. */
const CHARACTERS_FOR_A_MS = 400;
const LONGEST_GAP_MS = 3000;

export class ProgressWriter {
  readonly #write: (report: ProgressReport) => void;
  #lastWriteMs = -Infinity;
  #timer?: NodeJS.Timeout;
  #checkedText = '';
  #holdsInstructions = false;

  constructor(home: Home, id: string, name: string) {
    this.#write = (report): void => {
      this.#lastWriteMs = performance.now();
      const text = report.text();
      writeProgress(home, { version: RESULT_VERSION, id, name, ...report, text, warnings: this.#warningsFor(text) });
    };
  }

  /** A client that stops waiting hands this text to an agent, so it is checked as a result is. */
  #warningsFor(text: string): string[] {
    this.#holdsInstructions ||= readsAsInstructions(
      text.startsWith(this.#checkedText) ? text.slice(this.#checkedText.length) : text,
    );
    this.#checkedText = text;
    return this.#holdsInstructions ? [describeNotice(INSTRUCTIONS_NOTICE)] : [];
  }

  report(report: ProgressReport): void {
    this.close();
    const gap = Math.min(LEAST_GAP_MS + this.#checkedText.length / CHARACTERS_FOR_A_MS, LONGEST_GAP_MS);
    const wait = this.#lastWriteMs + gap - performance.now();
    if (wait <= 0 || report.waitingFor) this.#write(report);
    else this.#timer = setTimeout(() => this.#write(report), wait);
  }

  close(): void {
    clearTimeout(this.#timer);
  }
}
