/** What an entry of the history says of its reading. */
import { cellCount, lettersOf } from '../../page/characters.ts';
import { bestOf } from '../../page/statistics.ts';
import { flatten } from '../../page/tree.ts';
import { CAPTURE_NAME } from '../../protocol/capture.ts';
import type { PageResult } from '../../protocol/page-result.ts';
import type { Result } from '../../protocol/result.ts';
import { matchesOf, searchTermsOf } from '../../protocol/text-search.ts';

/** As we call a copied picture. */
const CLIPBOARD_NAME = /^clipboard\.[a-z]+$/;
const TELLS_OF_A_FAULT = /(?:error|exception)\b[^\n]{0,12}:|\b(?:fatal|failed|panic)\b|错误|失败|异常/i;
const TABLE_MARKUP = /^\|[-:| ]+\|$|^\| | \|(?= |$)/gm;
/** In character cells. Less is a label or a stray sign. */
const TELLING_LETTERS = 6;
const TITLE_LENGTH = 80;
const EXCERPT_LENGTH = 160;
/** So that the match is in sight in a narrow list. */
const BEFORE_A_MATCH = 10;

const onOneLine = (text: string): string => text.replace(TABLE_MARKUP, ' ').replace(/\s+/g, ' ').trim();
const isTelling = (line: string): boolean => cellCount(lettersOf(line).replace(/\d/g, '')) >= TELLING_LETTERS;

export const hasOwnName = ({ name }: Result): boolean => name !== CAPTURE_NAME && !CLIPBOARD_NAME.test(name);

/** Its heading, else the fault that it tells of, else the start of its main text. */
export function subjectOfPage({ text, elements = [] }: PageResult): string | undefined {
  const all = flatten(elements);
  const titles = all.flatMap((element) => {
    if (element.kind === 'chart') return element.title ?? [];
    return element.kind === 'heading' ? element.text : [];
  });
  const body = bestOf(
    all.flatMap((element) => (element.kind === 'text' || element.kind === 'code' ? element.text : [])),
    ({ length }) => length,
  );
  const lines = text.split('\n').map(onOneLine);
  const subject =
    titles.find((title) => lettersOf(title).length > 1) ??
    lines.find((line) => TELLS_OF_A_FAULT.test(line)) ??
    [...(body && 2 * body.length > text.length ? body.split('\n') : []), ...lines].find(isTelling) ??
    lines.find(lettersOf);
  return subject && [...onOneLine(subject)].slice(0, TITLE_LENGTH).join('');
}

/** Round the first word of the search, or else from the start. */
export function excerptOf({ depth, pages, text }: Result, search: string): string {
  const [match] = matchesOf(searchTermsOf(search)[0] ?? '', search && text, 1);
  const from = Math.max(0, (match?.start ?? 0) - BEFORE_A_MATCH);
  if (from > 0) return `…${onOneLine(text.slice(from, from + EXCERPT_LENGTH))}`;
  // The text of several pages begins with a heading, which tells one document from no other.
  const beginning = (depth === 'ocr' && pages.find((page) => page.text)?.text) || text;
  return onOneLine(beginning.trimStart().slice(0, EXCERPT_LENGTH));
}
