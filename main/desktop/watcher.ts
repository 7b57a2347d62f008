import { type Copy, readCopy, readUnaskedCopy } from '../clipboard/copy.ts';
import type { CopiedImage, SystemClipboard } from '../clipboard/system-clipboard.ts';
import type { Settings } from '../protocol/settings.ts';

interface Parts {
  clipboard: SystemClipboard;
  readAhead(copy: Copy): Promise<void>;
  forgetReadAhead(): void;
  readAutomatically(copy: Copy): void;
  onError(error: unknown): void;
}

/** Acts on new copies according to the mode. It is told of changes and never polls, so a copy is fetched once. */
export class Watcher {
  #mode: Settings['mode'] = 'paused';
  #stopWatching?: () => void;
  /** A copy that was made in another mode is dropped. */
  #modeChanges = 0;
  /** Only the latest copy is worth reading ahead. */
  #copies = 0;
  /** Clipboard managers announce a copy again when they take it over, and our own writes are announced too. */
  #lastSeen?: string;
  #isReadAhead = false;
  #steps: Promise<void> = Promise.resolve();
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  setMode(mode: Settings['mode']): void {
    if (mode === this.#mode) return;
    this.#mode = mode;
    this.#modeChanges++;
    this.#inTurn(async () => this.#forget()).catch(this.#parts.onError);
    if (mode === 'paused') {
      this.#stopWatching?.();
      this.#stopWatching = undefined;
    } else {
      this.#stopWatching ??= this.#parts.clipboard.watch(() => this.#noticeCopy());
    }
  }

  /** Copies an image without taking that for a copy of the user's. */
  putBack(image: CopiedImage): Promise<void> {
    return this.#inTurn(async () => {
      await this.#parts.clipboard.writeImage(image);
      // Some systems encode it anew, so only reading it back tells what it will look like.
      this.#lastSeen = (await readCopy(this.#parts.clipboard)).fingerprint;
    });
  }

  #inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.#steps.then(step);
    this.#steps = done.catch(() => {});
    return done;
  }

  #forget(): void {
    this.#lastSeen = undefined;
    if (this.#isReadAhead) this.#parts.forgetReadAhead();
    this.#isReadAhead = false;
  }

  /** The fetch begins at once, before the next copy can take the image away. Copies are then acted on in their order. */
  #noticeCopy(): void {
    const modeChanges = this.#modeChanges;
    const number = ++this.#copies;
    const fetching = readUnaskedCopy(this.#parts.clipboard);
    // The fetch may fail before its turn comes, which must not count as an unhandled rejection.
    fetching.catch(() => {});
    this.#inTurn(async () => {
      const copy = await fetching;
      const isOvertaken = this.#mode === 'hotkey' && number !== this.#copies;
      if (modeChanges === this.#modeChanges && !isOvertaken) await this.#actOn(copy);
    }).catch(this.#parts.onError);
  }

  async #actOn(copy?: Copy): Promise<void> {
    if (copy && copy.fingerprint === this.#lastSeen) return;
    this.#forget();
    if (!copy) return;
    this.#lastSeen = copy.fingerprint;
    if (this.#mode === 'automatic') return this.#parts.readAutomatically(copy);
    this.#isReadAhead = true;
    await this.#parts.readAhead(copy);
  }
}
