/**
 * Which readings are of the same source. Each has an empty file `index/DIGEST.ID`, so one listing tells all, and
 * clients add and remove them without a lock.
 */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { listFolder, makeFolder, remove, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { ownsId } from './ownership.ts';
import { savedSource } from './sources.ts';

const DIGEST_LENGTH = 24;
const INDEX_NAME = new RegExp(`^([0-9a-f]{${DIGEST_LENGTH}})\\.(.+)$`, 's');

/** The index as it stood when this was made. */
export class SourceIndex {
  readonly #home: Home;
  readonly #digests = new Map<string, string>();
  readonly #readings = new Map<string, string[]>();

  constructor(home: Home) {
    this.#home = home;
    for (const name of listFolder(home.index)) {
      const [, digest, id] = INDEX_NAME.exec(name) ?? [];
      if (!id) continue;
      this.#digests.set(id, digest);
      if (!this.#readings.has(digest)) this.#readings.set(digest, []);
      this.#readings.get(digest)?.push(id);
    }
  }

  get ids(): string[] {
    return [...this.#digests.keys()];
  }

  /** Equal for the readings of one source. A reading with no source stands alone. */
  sourceOf(id: string): string {
    return this.#digests.get(id) ?? id;
  }

  /** The IDs of all readings of the same source, this one among them. */
  readingsWith(id: string): string[] {
    return this.readingsOf(this.sourceOf(id));
  }

  readingsOf(source: string): string[] {
    return this.#readings.get(source) ?? [source];
  }

  has(source: string): boolean {
    return this.#readings.has(source);
  }

  remove(id: string): void {
    if (this.#digests.has(id)) remove(join(this.#home.index, `${this.sourceOf(id)}.${id}`));
  }
}

/** Gives what `sourceOf` will, where there is a source. */
export async function indexSource(home: Home, id: string): Promise<string | undefined> {
  const source = savedSource(home, id);
  if (!source) return undefined;
  const hash = createHash('sha256');
  for await (const piece of createReadStream(source)) hash.update(piece);
  const digest = hash.digest('hex').slice(0, DIGEST_LENGTH);
  makeFolder(home.index);
  writeAtomically(join(home.index, `${digest}.${id}`), '');
  return digest;
}

/** Takes in the results of release 0.1.0, which kept no index, and requests that no bridge has begun. */
export async function completeIndex(home: Home): Promise<void> {
  const known = new Set(new SourceIndex(home).ids);
  for (const id of listFolder(home.sources)) {
    // A source may be deleted meanwhile.
    if (!known.has(id) && ownsId(home, id)) await indexSource(home, id).catch(() => {});
  }
}
