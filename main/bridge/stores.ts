/** Where a request may keep what it reads. Passwords and reading ahead must leave nothing on the disk. */
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { AnalysisContext } from '../analysis/context.ts';
import { noteCacheUse } from '../exchange/cache-use.ts';
import { DiskStore } from '../exchange/disk-store.ts';
import { remove } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { isReadAheadFile } from '../exchange/scratch.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Store } from '../reading/context.ts';

const READ_AHEAD_LIFE_MS = 180_000;
const FORGETFUL: Store = { get: async () => undefined, set: async () => {} };

function memoryStore(): Store {
  const values = new Map<string, unknown>();
  return {
    get: async <Value>(key: string) => structuredClone(values.get(key)) as Value | undefined,
    set: async (key, value) => void values.set(key, structuredClone(value)),
  };
}

/** What was read of the latest image that nobody has asked about. */
export class ReadAheadMemory {
  readonly #home: Home;
  #kept?: { file: string; store: Store; since: number; onForget(): void };

  constructor(home: Home) {
    this.#home = home;
  }

  get store(): Store {
    return this.#kept?.store ?? FORGETFUL;
  }

  begin(file: string, onForget: () => void): Store {
    this.forget();
    this.#kept = { file, store: memoryStore(), since: Date.now(), onForget };
    return this.#kept.store;
  }

  forgetIfOver(): void {
    if (this.#kept && (Math.abs(Date.now() - this.#kept.since) > READ_AHEAD_LIFE_MS || !existsSync(this.#kept.file)))
      this.forget();
  }

  forget(): void {
    const kept = this.#kept;
    this.#kept = undefined;
    kept?.onForget();
    if (kept && dirname(kept.file) === this.#home.scratch && isReadAheadFile(basename(kept.file))) remove(kept.file);
  }
}

export type Stores = Pick<AnalysisContext, 'cache' | 'checkpoints' | 'sightTests'>;

export function storesForReadAhead(memory: Store): Stores {
  return { cache: memory, checkpoints: FORGETFUL, sightTests: FORGETFUL };
}

export function storesFor(
  home: Home,
  id: string,
  request: AnalysisRequest,
  hasPassword: boolean,
  ahead: ReadAheadMemory,
): Stores {
  const sightTests = new DiskStore(home.sightTests);
  if (hasPassword) return { cache: FORGETFUL, checkpoints: FORGETFUL, sightTests };
  const disk = new DiskStore(home.cache, (entry) => noteCacheUse(home, id, entry));
  const cache: Store = {
    get: async (key) => (await ahead.store.get(key)) ?? disk.get(key),
    set: (key, value) => disk.set(key, value),
  };
  return {
    cache: request.noCache || request.trace ? FORGETFUL : cache,
    checkpoints: new DiskStore(join(home.workFolder(id), 'checkpoints')),
    sightTests,
  };
}
