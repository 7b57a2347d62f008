import type { HistoryEntry } from '../protocol/ipc-state.ts';
import type { Result } from '../protocol/result.ts';

const EXCERPT_LENGTH = 160;
const TABLE_MARKUP = /^\|[-:| ]+\|$|^\| | \|(?= |$)/gm;

export function historyEntry({ id, name, status, depth, finishedAt, error, text, source, pages }: Result): HistoryEntry {
  // The text of several pages begins with a heading, which tells one document from no other.
  const beginning = (depth === 'ocr' && pages.find((page) => page.text)?.text) || text;
  const excerpt = beginning.trimStart().slice(0, EXCERPT_LENGTH).replace(TABLE_MARKUP, ' ').replace(/\s+/g, ' ').trim();
  const first = source ? pages.at(0) : undefined;
  const firstPage = first && { number: first.number, width: first.width, height: first.height };
  return { id, name, status, depth, finishedAt, error, excerpt, firstPage };
}
