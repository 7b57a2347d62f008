import { type HistoryQuery, listHistory } from '../exchange/history.ts';
import type { Home } from '../exchange/home.ts';
import { SourceIndex } from '../exchange/source-index.ts';
import { hasResult } from '../exchange/stored-result.ts';
import type { HistoryEntry, ReadingSummary } from '../protocol/ipc-state.ts';
import type { Result } from '../protocol/result.ts';

const EXCERPT_LENGTH = 160;
const TABLE_MARKUP = /^\|[-:| ]+\|$|^\| | \|(?= |$)/gm;

export function summaryOf({ id, status, depth, region, pageRange, focus, finishedAt }: Result): ReadingSummary {
  return { id, status, depth, region, pageRange, focus, finishedAt };
}

function historyEntry(result: Result, index: SourceIndex, home: Home): HistoryEntry {
  const { id, name, depth, error, text, source, pages } = result;
  // The text of several pages begins with a heading, which tells one document from no other.
  const beginning = (depth === 'ocr' && pages.find((page) => page.text)?.text) || text;
  const excerpt = beginning.trimStart().slice(0, EXCERPT_LENGTH).replace(TABLE_MARKUP, ' ').replace(/\s+/g, ' ').trim();
  const first = source ? pages.at(0) : undefined;
  const firstPage = first && { number: first.number, width: first.width, height: first.height };
  const readingIds = index.readingsWith(id).filter((other) => hasResult(home, other));
  return { ...summaryOf(result), key: index.sourceOf(id), readingIds, name, error, excerpt, firstPage };
}

/** One for each source, shown by its newest reading that matches the search. */
export function listEntries(home: Home, query: HistoryQuery): HistoryEntry[] {
  const index = new SourceIndex(home);
  return listHistory(home, query, (id) => index.sourceOf(id)).map((result) => historyEntry(result, index, home));
}
