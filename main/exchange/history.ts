/** `history.txt` lists IDs in the order they finished, so the newest are found without looking at the rest. */
import type { Result } from '../protocol/result.ts';
import { readText, statOf, watchFolder, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { storedIds, storedResult } from './stored-result.ts';

const WATCH_SETTLE_MS = 50;

function oldestFirst(home: Home, ids: string[]): string[] {
  const dated = ids.map((id) => ({ id, time: statOf(home.resultFile(id, 'json'))?.mtimeMs ?? 0 }));
  return dated.sort((a, b) => a.time - b.time).map(({ id }) => id);
}

function indexedIds(home: Home): string[] | undefined {
  return readText(home.historyFile)?.split('\n').filter(Boolean);
}

function mentions(result: Result, search: string): boolean {
  const searched = [result.id, result.name, result.focus ?? '', result.text].join('\n').normalize('NFKC').toLowerCase();
  return search.normalize('NFKC').toLowerCase().split(/\s+/).every((word) => searched.includes(word));
}

/** Newest first, without sight tests and damaged results. */
export function listHistory(home: Home, { limit, search }: { limit: number; search?: string }): Result[] {
  const ids = indexedIds(home) ?? oldestFirst(home, storedIds(home));
  const found: Result[] = [];
  const seen = new Set<string>();
  for (const id of ids.reverse()) {
    if (found.length >= limit) break;
    if (seen.has(id)) continue;
    seen.add(id);
    const result = storedResult(home, id);
    if (result && result.kind !== 'engine-test' && (!search || mentions(result, search))) found.push(result);
  }
  return found;
}

/** Brings the list in line with `results/`, and gives it. Only the bridge may, since it also appends. */
export function reconcileHistory(home: Home): string[] {
  const stored = new Set(storedIds(home));
  const indexed = indexedIds(home) ?? [];
  const kept = [...new Set(indexed.slice().reverse())].reverse().filter((id) => stored.has(id));
  const ids = kept.length === stored.size ? kept : oldestFirst(home, [...stored]);
  if (ids.join('\n') !== indexed.join('\n')) writeAtomically(home.historyFile, ids.map((id) => `${id}\n`).join(''));
  return ids;
}

export function watchHistory(home: Home, listener: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const unwatch = watchFolder(home.results, (name) => {
    if (name !== null && !name.endsWith('.json')) return;
    clearTimeout(timer);
    timer = setTimeout(listener, WATCH_SETTLE_MS);
  });
  return () => {
    clearTimeout(timer);
    unwatch();
  };
}
