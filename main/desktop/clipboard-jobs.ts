import { type Copy, mayReplace, readCopy } from '../clipboard/copy.ts';
import type { CopiedImage, SystemClipboard } from '../clipboard/system-clipboard.ts';
import type { Failure } from '../protocol/errors.ts';
import type { Result } from '../protocol/result.ts';
import type { Settings } from '../protocol/settings.ts';
import { type Jobs, settle } from './jobs.ts';
import { copyResults } from './result-copy.ts';

export interface Delivery {
  results: Result[];
  /** Of the sources that never became a request. */
  failures: Failure[];
  /** `overtaken`: the user copied something else after asking. */
  outcome: 'copied' | 'overtaken' | 'cancelled' | 'nothing-read';
}

interface Parts {
  clipboard: SystemClipboard;
  jobs: Jobs;
  settings(): Settings;
  report(delivery: Delivery): void;
}

/** Reads what is on the clipboard and puts the text in its place. */
export class ClipboardJobs {
  /** The image that our text last took the place of. */
  replacedImage?: CopiedImage;
  /** So that pressing twice, or during an automatic reading, makes no second request. */
  readonly #underWay = new Map<string, { replace: boolean }>();
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async readOnRequest(): Promise<void> {
    await this.#read(await readCopy(this.#parts.clipboard), true);
  }

  readAutomatically(copy: Copy): Promise<void> {
    return this.#read(copy, this.#parts.settings().automaticReplacesClipboard);
  }

  async #read(copy: Copy, replace: boolean): Promise<void> {
    const { jobs, settings, report } = this.#parts;
    const { depth } = settings();
    const key = `${depth} ${copy.fingerprint}`;
    const earlier = this.#underWay.get(key);
    if (earlier) {
      earlier.replace ||= replace;
      return;
    }
    const wanted = { replace };
    this.#underWay.set(key, wanted);
    try {
      const priority = replace ? 'high' : 'normal';
      const { values: results, failures } = await settle(
        copy.sources.map((source) => jobs.run({ source, depth, priority })),
      );
      if (wanted.replace) report({ results, failures, outcome: await this.#deliver(copy, results) });
      else if (failures.length > 0) report({ results, failures, outcome: 'nothing-read' });
    } finally {
      this.#underWay.delete(key);
    }
  }

  async #deliver(copy: Copy, results: Result[]): Promise<Delivery['outcome']> {
    if (results.some((result) => this.#parts.jobs.wasCancelled(result))) return 'cancelled';
    if (!results.some(({ text }) => text)) return 'nothing-read';
    if (!(await mayReplace(this.#parts.clipboard, copy))) return 'overtaken';
    await copyResults(this.#parts.clipboard, results, this.#parts.settings().clipboardFormat);
    this.replacedImage = copy.image;
    return 'copied';
  }
}
