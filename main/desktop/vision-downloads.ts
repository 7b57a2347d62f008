import { existsSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { addModel, type AddOptions } from '../models/add.ts';
import { requireFit } from '../models/machine-fit.ts';
import { bytesOf, SMALL_VISION_MODEL, VISION_MODELS, type VisionModel } from '../models/manifest.ts';
import { removeModel } from '../models/stored-files.ts';
import { toFailure } from '../protocol/errors.ts';
import type { VisionOffer } from '../protocol/ipc-state.ts';
import type { Connection } from '../supervisor/connection.ts';
import { addLocalEngine, isFitForUse, removeLocalEngine } from '../supervisor/local-engine.ts';
import type { EngineTests } from './engine-tests.ts';
import type { SettingsStore } from './settings-store.ts';

interface Services {
  connection: Connection;
  settings: SettingsStore;
  engineTests: EngineTests;
}

interface Download extends Pick<VisionOffer, 'percent' | 'failure'> {
  cancellation: AbortController;
}

/** The window's one step to a local vision model. It is kept here, so that it goes on when the window closes. */
export class VisionDownloads {
  readonly #downloads = new Map<string, Download>();
  readonly #services: Services;
  readonly #onChange: () => void;

  constructor(services: Services, onChange: () => void) {
    this.#services = services;
    this.#onChange = onChange;
  }

  list(): VisionOffer[] {
    return VISION_MODELS.map((model) => {
      const { name, title, licence, files } = model;
      const { percent, failure } = this.#downloads.get(name) ?? {};
      const takesSpace = existsSync(this.#folderOf(model));
      return { name, title, licence, bytes: bytesOf(files), takesSpace, percent, failure };
    });
  }

  /** The window offers the small model as a rough one, so choosing it accepts that. */
  async add(name: string, origin: Pick<AddOptions, 'from' | 'endpoint'>): Promise<void> {
    const model = VISION_MODELS.find((each) => each.name === name);
    if (!model || !(await this.#download(model, origin))) return;
    const { connection, settings, engineTests } = this.#services;
    const engine = addLocalEngine(connection.home, model, model === SMALL_VISION_MODEL);
    settings.reload();
    const failure = await engineTests.run(engine, settings.current);
    if (isFitForUse(connection.home, engine, failure)) settings.change({ engine });
  }

  cancel(name: string): void {
    this.#downloads.get(name)?.cancellation.abort();
  }

  async remove(name: string): Promise<void> {
    const model = VISION_MODELS.find((each) => each.name === name);
    if (!model) return;
    await removeLocalEngine(this.#services.connection, name);
    await removeModel(model, this.#folderOf(model));
    this.#downloads.delete(name);
    this.#services.settings.reload();
    this.#onChange();
  }

  #folderOf({ name }: VisionModel): string {
    return join(this.#services.connection.home.models, name);
  }

  /** Gives whether the model is now whole. */
  async #download(model: VisionModel, origin: AddOptions): Promise<boolean> {
    if (this.#downloads.get(model.name)?.percent !== undefined) return false;
    const download: Download = { cancellation: new AbortController() };
    const { signal } = download.cancellation;
    this.#downloads.set(model.name, download);
    const show = (percent?: number): void => {
      if (percent === download.percent) return;
      download.percent = percent;
      this.#onChange();
    };
    show(0);
    try {
      requireFit(model, totalmem());
      const onProgress = (done: number): void => show(Math.floor((100 * done) / bytesOf(model.files)));
      await addModel(model, this.#folderOf(model), { ...origin, signal, onProgress });
      return !signal.aborted;
    } catch (error) {
      if (!signal.aborted) download.failure = toFailure(error);
      return false;
    } finally {
      show();
    }
  }
}
