import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { attempt, makeFolder, readJson, writeAtomically } from './files.ts';

const ENTRY_VERSION = 1;

interface Entry {
  version: number;
  checksum: string;
  value: unknown;
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** JSON values by key, in a folder. An entry that is damaged or cannot be written is simply absent. */
export class DiskStore {
  readonly #folder: string;
  readonly #onUse: (fileName: string) => void;

  /** `onUse` hears of each entry that is found, and of each before it is written. */
  constructor(folder: string, onUse: (fileName: string) => void = () => {}) {
    this.#folder = folder;
    this.#onUse = onUse;
  }

  async get<Value>(key: string): Promise<Value | undefined> {
    const name = `${sha256(key)}.json`;
    const entry = readJson<Entry>(join(this.#folder, name));
    if (entry?.version !== ENTRY_VERSION || entry.checksum !== sha256(JSON.stringify(entry.value) ?? ''))
      return undefined;
    attempt(() => this.#onUse(name));
    return entry.value as Value;
  }

  async set(key: string, value: unknown): Promise<void> {
    const name = `${sha256(key)}.json`;
    const entry: Entry = { version: ENTRY_VERSION, checksum: sha256(JSON.stringify(value) ?? ''), value };
    attempt(() => {
      this.#onUse(name);
      makeFolder(this.#folder);
      writeAtomically(join(this.#folder, name), JSON.stringify(entry));
    });
  }
}
