/** The history as the app shows it. What it has parsed to list, it keeps to open, until that changes on the disk. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { ageOf, attempt, statOf } from '../../exchange/files.ts';
import { newestIds, oldestFirst, searchFor } from '../../exchange/history.ts';
import type { Home } from '../../exchange/home.ts';
import { changeNotes, listNotes, type Notes, readNotes } from '../../exchange/notes.ts';
import { readResult } from '../../exchange/results.ts';
import { completeIndex, SourceIndex } from '../../exchange/source-index.ts';
import { keptWordBoxes } from '../../exchange/sources.ts';
import { hasResult, storedResult } from '../../exchange/stored-result.ts';
import { unknownId } from '../../exchange/submit.ts';
import type { EntryLabel, HistoryEntry, ReadingSummary } from '../../protocol/ipc-state.ts';
import { isInHistory, type Result, wasCancelled } from '../../protocol/result.ts';
import { matchesOf, searchTermsOf, withoutPageHeadings } from '../../protocol/text-search.ts';
import { correctSource, type Edit } from './correcting.ts';
import { ShownResult } from './shown-result.ts';
import { excerptOf, hasOwnName, subjectOfPage } from './titles.ts';

/** Of JSON. A text PDF of 300 pages makes about 5 MB. */
const MOST_BYTES_KEPT = 48 * 1024 * 1024;
/** A folder that changed more lately may change again within one tick of its disk's clock. */
const SETTLED_MS = 2000;
/** A search of a long history must not hold up the hotkeys. */
const RESULTS_SEARCHED_AT_ONCE = 50;

export function summaryOf(result: Result): ReadingSummary {
  const { id, kind, status, depth, region, pageRange, focus, finishedAt } = result;
  return { id, kind, status: wasCancelled(result) ? 'cancelled' : status, depth, region, pageRange, focus, finishedAt };
}

export class Library {
  readonly #home: Home;
  /** The one that was used last comes last. */
  readonly #kept = new Map<string, { revision: string; bytes: number; shown: ShownResult }>();
  #keptBytes = 0;
  #listings = 0;
  #index?: { changedAt?: number; index: SourceIndex };

  constructor(home: Home) {
    this.#home = home;
  }

  forget(): void {
    this.#kept.clear();
    this.#keptBytes = 0;
    this.#index = undefined;
  }

  /** Throws for a damaged result. */
  open(id: string): { revision: string; shown: ShownResult } | undefined {
    const { ino, ctimeMs, size: bytes = 0 } = statOf(this.#home.resultFile(id, 'json')) ?? {};
    const revision = `${ino} ${ctimeMs} ${bytes}`;
    const kept = this.#kept.get(id);
    this.#drop(id);
    const result = kept?.revision === revision ? kept.shown.result : readResult(this.#home, id);
    if (!result) return undefined;
    const shown =
      result === kept?.shown.result ? kept.shown : new ShownResult(result, () => keptWordBoxes(this.#home, id));
    for (const other of this.#kept.keys()) if (this.#keptBytes + bytes > MOST_BYTES_KEPT) this.#drop(other);
    this.#kept.set(id, { revision, bytes, shown });
    this.#keptBytes += bytes;
    return { revision, shown };
  }

  shown(id: string): ShownResult {
    const opened = this.open(id);
    if (!opened) throw unknownId(id);
    return opened.shown;
  }

  /** All finished readings of the same source as this one, newest first. */
  readingsWith(id: string): Result[] {
    const ids = oldestFirst(this.#home, this.#sources().readingsWith(id)).reverse();
    return ids.flatMap((other) => this.#listed(other) ?? []);
  }

  labelOf(result: Result, sources: SourceIndex = this.#sources()): EntryLabel {
    const { entry: key, title, pinned = false } = readNotes(this.#home, sources.sourceOf(result.id));
    if (title || hasOwnName(result)) return { key, title: title || result.name, pinned };
    // The first reading, since a later one may be of a small region.
    const [first] = oldestFirst(this.#home, this.#finished(sources, key));
    const page = (this.#listed(first) ?? result).pages.at(0);
    return { key, title: (page && subjectOfPage(page)) ?? result.name, pinned };
  }

  /** One for each source, newest first. */
  recentEntries(limit: number): HistoryEntry[] {
    const sources = this.#sources();
    const entries = new Map<string, HistoryEntry>();
    for (const id of newestIds(this.#home)) {
      const entry = entries.has(sources.sourceOf(id)) ? undefined : this.#entryFor(id, '', sources);
      if (entry && entries.set(entry.key, entry).size >= limit) break;
    }
    return [...entries.values()];
  }

  /** The pinned ones, and then so many others. Each is shown by its newest reading that matches the search. */
  async listEntries(limit: number, search: string): Promise<HistoryEntry[]> {
    const listing = ++this.#listings;
    const sources = this.#sources();
    const notes = listNotes(this.#home);
    const titles = new Map(notes.map(({ entry, title }) => [entry, title]));
    const pinned = notes.flatMap((own) => (own.pinned ? this.#finished(sources, own.entry) : []));
    const matches = searchFor(search);
    const entries = new Map<string, HistoryEntry>();
    let [others, searched] = [0, 0];
    for (const ids of [oldestFirst(this.#home, pinned).reverse(), newestIds(this.#home)]) {
      for (const id of ids) {
        const key = sources.sourceOf(id);
        if (entries.has(key)) continue;
        if (search && ++searched % RESULTS_SEARCHED_AT_ONCE === 0) await yieldToEventLoop();
        // The window shows only the answer to its last question.
        if (listing !== this.#listings) return [];
        // A search goes through them all, and would push out of memory what is on show.
        const stored = search && storedResult(this.#home, id);
        const entry = stored && !matches(stored, titles.get(key)) ? undefined : this.#entryFor(id, search, sources);
        if (entry) entries.set(key, entry);
        if (entry && !entry.pinned && ++others >= limit) break;
      }
    }
    return [...entries.values()];
  }

  async changeEntry(id: string, changes: Pick<Notes, 'title' | 'pinned'>): Promise<void> {
    changeNotes(this.#home, await this.#keyOf(id), changes);
  }

  async correct(id: string, edit: Edit): Promise<void> {
    const entry = await this.#keyOf(id);
    correctSource(this.#home, entry, this.#finished(this.#sources(), entry), this.shown(id), edit);
  }

  #entryFor(id: string, search: string, sources: SourceIndex): HistoryEntry | undefined {
    const newest = this.#listed(id);
    if (!newest) return undefined;
    // A question brings its source to the top, and a reading still stands for it.
    const readings = newest.kind === 'question' && !search ? this.readingsWith(id) : [];
    const result = readings.find(({ kind }) => kind !== 'question') ?? newest;
    const { source, pages, text, error } = result;
    const { number, width, height } = (source && pages.at(0)) || {};
    const found = searchTermsOf(search)
      .filter((term) => matchesOf(term, withoutPageHeadings(text), 1).length > 0)
      .join(' ');
    return {
      ...summaryOf(result),
      ...this.labelOf(result, sources),
      readingIds: this.#finished(sources, sources.sourceOf(id)),
      error,
      excerpt: excerptOf(result, found),
      found: found || undefined,
      firstPage: number ? { number, width, height } : undefined,
    };
  }

  #listed(id: string): Result | undefined {
    const result = attempt(() => this.open(id))?.shown.result;
    return result && isInHistory(result) ? result : undefined;
  }

  #finished(sources: SourceIndex, entry: string): string[] {
    return sources.readingsOf(entry).filter((id) => hasResult(this.#home, id));
  }

  async #keyOf(id: string): Promise<string> {
    // A result of release 0.1.0 may be in no entry yet.
    if (this.#sources().sourceOf(id) === id) await completeIndex(this.#home);
    if (!hasResult(this.#home, id)) throw unknownId(id);
    return this.#sources().sourceOf(id);
  }

  #sources(): SourceIndex {
    const changedAt = statOf(this.#home.index)?.mtimeMs;
    if (this.#index && changedAt !== undefined && this.#index.changedAt === changedAt) return this.#index.index;
    const isSettled = ageOf(this.#home.index) > SETTLED_MS;
    this.#index = { changedAt: isSettled ? changedAt : undefined, index: new SourceIndex(this.#home) };
    return this.#index.index;
  }

  #drop(id: string): void {
    this.#keptBytes -= this.#kept.get(id)?.bytes ?? 0;
    this.#kept.delete(id);
  }
}
