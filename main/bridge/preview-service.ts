import { readFile } from 'node:fs/promises';
import { renderPreview } from '../reading/preview.ts';
import { attempt, readText, remove, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import {
  BEGUN,
  listPreviewRequests,
  previewFile,
  type PreviewRequest,
  previewRequestFile,
} from '../exchange/previews.ts';
import { savedSource } from '../exchange/sources.ts';
import type { Turns } from './turns.ts';

/** Makes the previews that the window asks for, one at a time. */
export class PreviewService {
  readonly #home: Home;
  readonly #turns: Turns;
  #isWorking = false;

  /** A preview that the last bridge began is dropped, since it may be what ended it. */
  constructor(home: Home, turns: Turns) {
    this.#home = home;
    this.#turns = turns;
    for (const request of listPreviewRequests(home))
      if (readText(previewRequestFile(home, request)) === BEGUN) remove(previewRequestFile(home, request));
  }

  async renderRequested(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    try {
      for (let [request] = listPreviewRequests(this.#home); request; [request] = listPreviewRequests(this.#home))
        await this.#render(request);
    } finally {
      this.#isWorking = false;
    }
  }

  async #render(request: PreviewRequest): Promise<void> {
    const home = this.#home;
    const contender = { priority: 'low', partsDone: 0, arrival: 0 } as const;
    const png = await this.#turns
      .take(contender, async () => {
        writeAtomically(previewRequestFile(home, request), BEGUN);
        const source = savedSource(home, request.id);
        return source ? renderPreview(await readFile(source), request.page, request.maxSide) : undefined;
      })
      .catch(() => undefined);
    // The result may have been deleted meanwhile.
    if (png && savedSource(home, request.id)) attempt(() => writeAtomically(previewFile(home, request), png));
    remove(previewRequestFile(home, request));
  }
}
