import { readFile } from 'node:fs/promises';
import { renderPreview } from '../reading/preview.ts';
import { attempt, readText, remove, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { BEGUN, listWishes, previewFile, type PreviewWish, wishFile } from '../exchange/previews.ts';
import { savedSource } from '../exchange/sources.ts';
import type { Turns } from './turns.ts';

/** Makes the previews that the window wishes for, one at a time. */
export class PreviewService {
  readonly #home: Home;
  readonly #turns: Turns;
  #isWorking = false;

  /** A preview that the last bridge began is dropped, since it may be what ended it. */
  constructor(home: Home, turns: Turns) {
    this.#home = home;
    this.#turns = turns;
    for (const wish of listWishes(home)) if (readText(wishFile(home, wish)) === BEGUN) remove(wishFile(home, wish));
  }

  async grantWishes(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    try {
      for (let [wish] = listWishes(this.#home); wish; [wish] = listWishes(this.#home)) await this.#grant(wish);
    } finally {
      this.#isWorking = false;
    }
  }

  async #grant(wish: PreviewWish): Promise<void> {
    const home = this.#home;
    const contender = { priority: 'low', partsDone: 0, arrival: 0 } as const;
    const png = await this.#turns
      .take(contender, async () => {
        writeAtomically(wishFile(home, wish), BEGUN);
        const source = savedSource(home, wish.id);
        return source ? renderPreview(await readFile(source), wish.page, wish.maxSide) : undefined;
      })
      .catch(() => undefined);
    // The result may have been deleted meanwhile.
    if (png && savedSource(home, wish.id)) attempt(() => writeAtomically(previewFile(home, wish), png));
    remove(wishFile(home, wish));
  }
}
