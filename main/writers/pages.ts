/** The text of several pages. */
import type { PageResult, ReadPage } from '../protocol/page-result.ts';
import { writePage } from './page-text.ts';

type PageText = Pick<PageResult, 'number' | 'method' | 'text'>;

function bodyOf({ method, text }: PageText): string {
  if (method === 'failed') return '[This page could not be read.]';
  if (method === 'blank') return '[This page is blank.]';
  return text || '[No text was found on this page.]';
}

/** One page is just its text, and several get headings. A part of a longer document, still being read, gets one too. */
export function joinPages(pages: PageText[], pagesChosen: number = pages.length): string {
  if (pagesChosen === 1) return pages[0]?.text ?? '';
  return pages.map((page) => `## Page ${page.number}\n\n${bodyOf(page)}`).join('\n\n');
}

export function writePages(pages: ReadPage[], pagesChosen?: number): string {
  return joinPages(
    pages.map((page) => ({ ...page, text: writePage(page) })),
    pagesChosen,
  );
}
