/** Keeps the home within the age and size that the settings allow, and clears up after crashes. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { Settings } from '../protocol/settings.ts';
import { cacheEntriesOf, removeUnusedCacheEntries } from './cache-use.ts';
import { attempt, listFolder, remove, statOf, TEMPORARY_PREFIX } from './files.ts';
import { reconcileHistory } from './history.ts';
import type { Home } from './home.ts';
import { PASSWORD_SUFFIX } from './passwords.ts';
import { deleteResults } from './removal.ts';
import { hasResult } from './results.ts';
import { isUnfinished } from './submit.ts';

const DAY_MS = 86_400_000;
/** A client may still be collecting a result this young, or writing a file this young. */
const IN_USE_MS = 600_000;
const RESULTS_PER_SLICE = 50;

function ageOf(path: string): number {
  return Date.now() - (statOf(path)?.mtimeMs ?? Date.now());
}

/** The bytes that a result keeps on the disk, less the cache entries counted for a newer one. */
function bytesKeptBy(home: Home, id: string, countedEntries: Set<string>): number {
  const entries = [...new Set(cacheEntriesOf(home, id))].filter((entry) => !countedEntries.has(entry));
  for (const entry of entries) countedEntries.add(entry);
  return [
    home.resultFile(id, 'json'),
    home.resultFile(id, 'md'),
    ...listFolder(home.sourceFolder(id)).map((name) => join(home.sourceFolder(id), name)),
    ...entries.map((entry) => join(home.cache, entry)),
  ].reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0);
}

async function expiredResults(home: Home, settings: Settings): Promise<string[]> {
  const expired: string[] = [];
  const countedEntries = new Set<string>();
  let bytes = 0;
  for (const [index, id] of reconcileHistory(home).reverse().entries()) {
    if (index % RESULTS_PER_SLICE === 0) await yieldToRequests();
    bytes += bytesKeptBy(home, id, countedEntries);
    const age = ageOf(home.resultFile(id, 'json'));
    const isOverLimit = age > settings.historyDays * DAY_MS || bytes > settings.historyMegabytes * 1024 * 1024;
    if (isOverLimit && age > IN_USE_MS) expired.push(id);
  }
  return expired;
}

function removeOld(folder: string, isLeftOver: (name: string) => boolean): void {
  for (const name of attempt(() => readdirSync(folder)) ?? []) {
    if (isLeftOver(name) && ageOf(join(folder, name)) > IN_USE_MS) remove(join(folder, name));
  }
}

function removeLeftovers(home: Home): void {
  const isTemporary = (name: string): boolean => name.startsWith(TEMPORARY_PREFIX);
  const isOver = (suffix: string) => (name: string): boolean =>
    name.endsWith(suffix) && !isUnfinished(home, name.slice(0, name.length - suffix.length));
  for (const folder of [home.root, home.inbox, home.results, home.cache, home.progress, home.bridge]) removeOld(folder, isTemporary);
  removeOld(home.inbox, isOver(PASSWORD_SUFFIX));
  removeOld(home.progress, isOver('.json'));
  removeOld(home.work, isOver('.state'));
  removeOld(home.cancel, isOver(''));
  removeOld(home.sources, (id) => !hasResult(home, id) && !isUnfinished(home, id));
  removeOld(home.scratch, () => true);
}

export async function prune(home: Home, settings: Settings): Promise<void> {
  deleteResults(home, await expiredResults(home, settings));
  await yieldToRequests();
  removeLeftovers(home);
  await yieldToRequests();
  removeUnusedCacheEntries(home);
}
