/** `history.txt` lists IDs in the order they finished, so the newest are found without looking at the rest. */
import { plainForms } from '../protocol/plain-forms.ts';
import { isInHistory, type Result } from '../protocol/result.ts';
import { patternOf, searchTermsOf, withoutPageHeadings } from '../protocol/text-search.ts';
import { attempt, readText, statOf, watchFolder, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { hasResult, storedIds, storedResult, withRegion } from './stored-result.ts';

const WATCH_SETTLE_MS = 50;

export function oldestFirst(home: Home, ids: string[]): string[] {
  const dated = ids.map((id) => ({ id, time: statOf(home.resultFile(id, 'json'))?.mtimeMs ?? 0 }));
  return dated.sort((a, b) => a.time - b.time).map(({ id }) => id);
}

function listedIds(home: Home): string[] {
  return (
    attempt(() => readText(home.historyFile))
      ?.split('\n')
      .filter(Boolean) ?? []
  );
}

/** The list as it should be: each stored result once, oldest first. */
function trueOrder(home: Home, listed: string[]): string[] {
  const stored = new Set(storedIds(home));
  const kept = [...new Set(listed.slice().reverse())].reverse().filter((id) => stored.has(id));
  return kept.length === stored.size ? kept : oldestFirst(home, [...stored]);
}

/** Follows the list as far as it is sound, and goes on from the results themselves where it is garbled or ends. */
export function* newestIds(home: Home): Generator<string> {
  const listed = listedIds(home);
  const given = new Set<string>();
  for (const id of listed.slice().reverse()) {
    if (!hasResult(home, id)) break;
    if (!given.has(id)) yield id;
    given.add(id);
  }
  yield* trueOrder(home, listed)
    .reverse()
    .filter((id) => !given.has(id));
}

/** Whether a result, or the title that the user gave it, has every word of a search. */
export function searchFor(search: string): (result: Result, title?: string) => boolean {
  const patterns = searchTermsOf(plainForms(search)).map(patternOf);
  return ({ id, name, focus, text }, title) => {
    if (patterns.length === 0) return true;
    const searched = plainForms([id, name, title, focus, withoutPageHeadings(text)].join('\n\0\n'));
    return patterns.every((pattern) => searched.search(pattern) >= 0);
  };
}

export interface HistoryQuery {
  limit: number;
  search?: string;
}

/** Newest first, without sight tests and damaged results. */
export function listHistory(home: Home, { limit, search = '' }: HistoryQuery): Result[] {
  const matches = searchFor(search);
  const found: Result[] = [];
  for (const id of newestIds(home)) {
    const result = storedResult(home, id);
    if (result && isInHistory(result) && matches(result)) found.push(withRegion(home, result));
    if (found.length >= limit) break;
  }
  return found;
}

/** Brings the list in line with `results/`, and gives it. Only the bridge may, since it also appends. */
export function reconcileHistory(home: Home): string[] {
  const listed = listedIds(home);
  const ids = trueOrder(home, listed);
  if (ids.join('\n') !== listed.join('\n')) writeAtomically(home.historyFile, ids.map((id) => `${id}\n`).join(''));
  return ids;
}

export function watchHistory(home: Home, listener: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const settle = (): void => {
    clearTimeout(timer);
    timer = setTimeout(listener, WATCH_SETTLE_MS);
  };
  const watches = [
    watchFolder(home.results, (name) => (name === null || name.endsWith('.json')) && settle()),
    watchFolder(home.notes, settle),
    // A result of release 0.1.0 joins its entry when it is indexed.
    watchFolder(home.index, (name) => name !== null && hasResult(home, name.slice(name.indexOf('.') + 1)) && settle()),
  ];
  return () => {
    clearTimeout(timer);
    for (const unwatch of watches) unwatch();
  };
}
