/** Searches an outline's pages, and words the outline. */
import { formatPages } from '../protocol/page-ranges.ts';
import { plainForms } from '../protocol/plain-forms.ts';
import type { Outline } from '../protocol/result.ts';
import type { PageGlance } from '../reading/glance.ts';

interface Matches {
  /** No page has every word, so these are the pages with most of them. */
  partial: boolean;
  pages: { number: number; excerpt: string }[];
}

const MOST_EXCERPTS = 20;
const LONGEST_EXCERPT = 120;
/** Each of its words is looked for on every page. */
const LONGEST_FOCUS = 2000;
const UNQUOTED = '[in text stored with the scan]';

/** A phrase is found across line breaks, and in either width of letters. */
const folded = (text: string): string =>
  plainForms(text)
    .toLowerCase()
    .replace(/-\n|\s/g, '');

function excerptOf(text: string, terms: string[]): string {
  const score = (line: string): number => terms.filter((term) => folded(line).includes(term)).length;
  const best = text
    .split('\n')
    .reduce((chosen, line) => (score(line) > score(chosen) ? line : chosen))
    .trim();
  return best.length > LONGEST_EXCERPT ? `${best.slice(0, LONGEST_EXCERPT).replace(/\w+$/, '')}…` : best;
}

function pagesWithMost(pages: PageGlance[], terms: string[]): { count: number; pages: Matches['pages'] } {
  const counts = pages
    .map(({ text, stored = '' }) => folded(text ?? stored))
    .map((text) => terms.filter((term) => text.includes(term)).length);
  const count = Math.max(0, ...counts);
  const best = pages.filter((_page, index) => count > 0 && counts[index] === count);
  return {
    count,
    pages: best.map(({ number, text }) => ({ number, excerpt: text ? excerptOf(text, terms) : UNQUOTED })),
  };
}

/** The pages with the whole phrase or, failing that, with most of its words. */
export function findMatches(pages: PageGlance[], focus: string): Matches {
  const exact = pagesWithMost(pages, [folded(focus)]);
  if (exact.count > 0) return { partial: false, pages: exact.pages };
  const segments = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(focus.slice(0, LONGEST_FOCUS))];
  const terms = [...new Set(segments.filter((part) => part.isWordLike).map((part) => folded(part.segment)))];
  const loose = pagesWithMost(pages, terms);
  return { partial: loose.count < terms.length, pages: loose.count > terms.length / 2 ? loose.pages : [] };
}

function listed(label: string, pages: { number: number }[]): string[] {
  return pages.length === 0 ? [] : [`${label}: ${formatPages(pages.map((page) => page.number))}`];
}

function describeMatches(pages: PageGlance[], matches: Matches): string[] {
  const label = matches.partial ? 'Pages that match part of the focus' : 'Pages that match the focus';
  return [
    '',
    ...(matches.pages.length === 0 ? ['No page whose text is known matches the focus.'] : listed(label, matches.pages)),
    ...matches.pages.slice(0, MOST_EXCERPTS).map(({ number, excerpt }) => `- Page ${number}: ${excerpt}`),
    ...listed(
      'Not fully searched, since they have not been read yet',
      pages.filter((page) => page.text === undefined),
    ),
  ];
}

export function describeOutline(pages: PageGlance[], contents: Outline['contents'], matches?: Matches): string {
  const ofKind = (kind: PageGlance['kind']): PageGlance[] => pages.filter((page) => page.kind === kind);
  const entries = contents.map(
    ({ title, page, level }) => `${'  '.repeat(level - 1)}- ${title}${page ? ` (page ${page})` : ''}`,
  );
  return [
    pages.length === 1 ? '1 page' : `${pages.length} pages`,
    ...listed('Pages with a text layer', ofKind('text')),
    ...listed('Scanned pages, which need OCR', ofKind('scan')),
    ...listed('Damaged pages', ofKind('damaged')),
    ...(matches ? describeMatches(pages, matches) : []),
    '',
    entries.length === 0 ? 'It has no table of contents.' : 'Contents:',
    ...entries,
  ].join('\n');
}
