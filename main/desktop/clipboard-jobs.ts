import { type Copy, fingerprintOfAnyCopy, fingerprintOfBytes, mayReplace, readCopy } from '../clipboard/copy.ts';
import type { CopiedImage, SystemClipboard } from '../clipboard/system-clipboard.ts';
import { type Capture, CAPTURE_NAME } from '../protocol/capture.ts';
import type { Failure } from '../protocol/errors.ts';
import type { Result } from '../protocol/result.ts';
import { engineForDepth, type Settings } from '../protocol/settings.ts';
import { type Jobs, settle } from './jobs.ts';
import { copyResults } from './result-copy.ts';

/** After this long with no sign, people press again or give up. */
const SLOW_MS = 4000;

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
  storedResult(id: string): Result | undefined;
  report(delivery: Delivery): void;
  /** Someone has been waiting for this request for a while. */
  reportSlow(id?: string): void;
}

type Subject = Copy & Pick<Capture, 'marks'>;

/** The user has asked for a text on the clipboard. */
interface Asking {
  at: number;
  /** For a capture: the fingerprint of what the clipboard held then. */
  replaces?: Promise<string | undefined>;
}

interface Reading {
  /** Equal where the same answer would come. */
  key: string;
  subject: Subject;
  ids: string[];
  asking?: Asking;
  slowTimer?: NodeJS.Timeout;
}

/** Reads a copied image or a capture, and puts its text on the clipboard. */
export class ClipboardJobs {
  /** The image that our text last took the place of. */
  replacedImage?: CopiedImage;
  /** So that pressing twice, or during or after an automatic reading, makes no second request. */
  readonly #underWay = new Map<string, Reading>();
  #latest?: Reading;
  #written?: { subject: Subject; askedAt: number; fingerprint?: string };
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** While our own text is on the clipboard, the hotkey means the image that it came from. */
  async readOnRequest(): Promise<void> {
    const asking = { at: performance.now() };
    const subject = await readCopy(this.#parts.clipboard).catch(async (error: unknown) => {
      const written = this.#written;
      if (written?.fingerprint && written.fingerprint === (await this.#fingerprint())) return written.subject;
      throw error;
    });
    await this.#read(subject, asking);
  }

  readAutomatically(copy: Copy): Promise<void> {
    return this.#read(copy, this.#parts.settings().automaticReplacesClipboard ? { at: performance.now() } : undefined);
  }

  async readCapture({ png: bytes, marks }: Capture): Promise<void> {
    const subject: Subject = {
      sources: [{ bytes, name: CAPTURE_NAME }],
      image: { bytes, mediaType: 'image/png' },
      fingerprint: await fingerprintOfBytes(bytes),
      marks,
    };
    return this.#read(subject, { at: performance.now(), replaces: this.#fingerprint() });
  }

  async #read(subject: Subject, asking?: Asking): Promise<void> {
    const settings = this.#parts.settings();
    const engine = settings.engines[engineForDepth(settings, settings.depth)];
    const key = JSON.stringify([subject.fingerprint, subject.marks, settings.depth, engine]);
    const earlier = this.#underWay.get(key);
    const reading = earlier ?? { key, subject, ids: [] };
    if (asking) {
      reading.asking = asking;
      reading.slowTimer ??= setTimeout(() => this.#parts.reportSlow(reading.ids.at(0)), SLOW_MS);
    }
    if (earlier) return;
    this.#underWay.set(key, reading);
    try {
      const { values: results, failures } = await settle(this.#storedResults(reading) ?? this.#start(reading));
      clearTimeout(reading.slowTimer);
      if (reading.ids.length > 0) this.#latest = reading;
      if (reading.asking)
        this.#parts.report({ results, failures, outcome: await this.#deliver(subject, reading.asking, results) });
      else if (failures.length > 0) this.#parts.report({ results, failures, outcome: 'nothing-read' });
    } finally {
      this.#underWay.delete(key);
    }
  }

  /** A file that is copied anew may have changed, though its path has not. */
  #storedResults({ key, subject }: Reading): Promise<Result>[] | undefined {
    const latest = this.#latest;
    if (latest?.key !== key || !(subject.image || subject === latest.subject)) return undefined;
    const whole = latest.ids
      .flatMap((id) => this.#parts.storedResult(id) ?? [])
      .filter(({ status }) => status === 'done');
    return whole.length === subject.sources.length ? whole.map(async (result) => result) : undefined;
  }

  #start({ subject: { sources, marks }, asking, ids }: Reading): Promise<Result>[] {
    const request = { depth: this.#parts.settings().depth, marks, priority: asking ? 'high' : 'normal' } as const;
    return sources.map(async (source, index) => {
      const { id, finished } = await this.#parts.jobs.start({ ...request, source });
      ids[index] = id;
      return finished;
    });
  }

  /** Undefined where the clipboard's owner does not answer. */
  #fingerprint(): Promise<string | undefined> {
    return fingerprintOfAnyCopy(this.#parts.clipboard).catch(() => undefined);
  }

  /** Only by the user, or by the text of a later request. That of an earlier one makes way. */
  async #isOvertaken(subject: Subject, { at, replaces }: Asking): Promise<boolean> {
    if (!replaces && (await mayReplace(this.#parts.clipboard, subject))) return false;
    const now = await this.#fingerprint();
    if (replaces && now === (await replaces)) return false;
    return !(this.#written && this.#written.fingerprint === now && this.#written.askedAt < at);
  }

  async #deliver(subject: Subject, asking: Asking, results: Result[]): Promise<Delivery['outcome']> {
    const { clipboard, jobs, settings } = this.#parts;
    if (results.some((result) => jobs.wasCancelled(result))) return 'cancelled';
    if (!results.some(({ text }) => text)) return 'nothing-read';
    if (await this.#isOvertaken(subject, asking)) return 'overtaken';
    await copyResults(clipboard, results, settings().clipboardFormat);
    this.replacedImage = subject.image;
    this.#written = { subject, askedAt: asking.at, fingerprint: await this.#fingerprint() };
    return 'copied';
  }
}
