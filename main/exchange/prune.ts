/** Keeps the home within the age and size that the settings allow. What is pinned is neither counted nor removed. */
import { join } from 'node:path';
import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { Settings } from '../protocol/settings.ts';
import { cacheEntriesOf, removeUnusedCacheEntries } from './cache-use.ts';
import { ageOf, listFolder, statOf } from './files.ts';
import { reconcileHistory } from './history.ts';
import type { Home } from './home.ts';
import { IN_USE_MS, removeLeftovers } from './leftovers.ts';
import { pinnedIds } from './notes.ts';
import { isKeptBySource } from './ownership.ts';
import { deleteResults } from './removal.ts';

const DAY_MS = 86_400_000;
const RESULTS_PER_SLICE = 50;

/** The bytes that a result keeps on the disk, less the cache entries counted for a newer one. */
function bytesKeptBy(home: Home, id: string, countedEntries: Set<string>): number {
  const entries = [...new Set(cacheEntriesOf(home, id))].filter((entry) => !countedEntries.has(entry));
  for (const entry of entries) countedEntries.add(entry);
  return [
    home.resultFile(id, 'json'),
    home.resultFile(id, 'md'),
    ...listFolder(home.sourceFolder(id))
      .filter(isKeptBySource)
      .map((name) => join(home.sourceFolder(id), name)),
    ...entries.map((entry) => join(home.cache, entry)),
  ].reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0);
}

async function expiredResults(home: Home, settings: Settings): Promise<string[]> {
  const expired: string[] = [];
  const countedEntries = new Set<string>();
  const pinned = pinnedIds(home);
  let bytes = 0;
  for (const [index, id] of reconcileHistory(home).reverse().entries()) {
    if (index % RESULTS_PER_SLICE === 0) await yieldToRequests();
    if (pinned.has(id)) continue;
    bytes += bytesKeptBy(home, id, countedEntries);
    const age = ageOf(home.resultFile(id, 'json'));
    const isOverLimit = age > settings.historyDays * DAY_MS || bytes > settings.historyMegabytes * 1024 * 1024;
    if (isOverLimit && age > IN_USE_MS) expired.push(id);
  }
  return expired;
}

export async function prune(home: Home, settings: Settings): Promise<void> {
  deleteResults(home, await expiredResults(home, settings));
  await yieldToRequests();
  removeLeftovers(home);
  await yieldToRequests();
  removeUnusedCacheEntries(home);
}
