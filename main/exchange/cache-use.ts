/** Each request notes the cache entries that it used. An entry lives as long as one of those requests does. */
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, listFolder, makeFolder, PRIVATE_FILE, readText, remove } from './files.ts';
import type { Home } from './home.ts';
import { isCacheEntry } from './ownership.ts';

function usesFile(home: Home, id: string): string {
  return join(home.sourceFolder(id), 'cache-entries.txt');
}

export function noteCacheUse(home: Home, id: string, entry: string): void {
  makeFolder(home.sourceFolder(id));
  appendFileSync(usesFile(home, id), `${entry}\n`, { mode: PRIVATE_FILE });
}

export function cacheEntriesOf(home: Home, id: string): string[] {
  return (
    attempt(() => readText(usesFile(home, id)))
      ?.split('\n')
      .filter(isCacheEntry) ?? []
  );
}

export function removeUnusedCacheEntries(home: Home): void {
  // Listed first: a use is noted before its entry is written, so no new entry can look unused.
  const entries = listFolder(home.cache).filter(isCacheEntry);
  const used = new Set(listFolder(home.sources).flatMap((id) => cacheEntriesOf(home, id)));
  for (const entry of entries) if (!used.has(entry)) remove(join(home.cache, entry));
}
