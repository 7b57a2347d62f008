import type { HistoryEntry } from '../protocol/ipc-state.ts';
import type { Result } from '../protocol/result.ts';

const EXCERPT_LENGTH = 160;

export function historyEntry({ id, name, status, depth, finishedAt, error, text, source, pages }: Result): HistoryEntry {
  // The text of several pages begins with a heading, which tells one document from no other.
  const beginning = (depth === 'ocr' && pages.find((page) => page.text)?.text) || text;
  const excerpt = beginning.trimStart().slice(0, EXCERPT_LENGTH).replace(/\s+/g, ' ');
  return { id, name, status, depth, finishedAt, error, excerpt, firstPage: source ? pages.at(0)?.number : undefined };
}
