/** What a document holds and where, found without OCR, so that an agent can ask for only the pages that it needs. */
import type { ReadPage } from '../protocol/page-result.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Answer } from '../protocol/result.ts';
import { BUILTIN_ENGINE } from '../protocol/settings.ts';
import type { PageGlance } from '../reading/glance.ts';
import type { OpenSource } from '../reading/open-source.ts';
import type { StoredReading } from '../reading/read-document.ts';
import { writePage } from '../writers/page-text.ts';
import type { AnalysisContext } from './context.ts';
import { describeOutline, findMatches } from './outline-text.ts';

/** A page that was read before has its text in the cache, with that of its pictures. */
async function withEarlierReadings(
  pages: PageGlance[],
  source: OpenSource,
  { cache }: AnalysisContext,
): Promise<PageGlance[]> {
  const whole = await cache.get<StoredReading>(source.keyOf('reading'));
  const known: PageGlance[] = [];
  for (const page of pages) {
    const read =
      whole?.pages[page.number - 1] ??
      (page.kind === 'scan' ? await cache.get<ReadPage>(source.keyOf('page', page.number)) : undefined);
    known.push({ ...page, text: read ? writePage(read) : page.text });
  }
  return known;
}

export async function outlineOf(
  request: AnalysisRequest,
  source: OpenSource,
  context: AnalysisContext,
  glanced: PageGlance[],
): Promise<Answer> {
  const document = await source.document();
  const { pageCount } = document;
  const pages = request.focus ? await withEarlierReadings(glanced, source, context) : glanced;
  const matches = request.focus ? findMatches(pages, request.focus) : undefined;
  const contents = document.contents();
  const message =
    request.kind === 'outline'
      ? 'This is an outline, not the text.'
      : `The file has ${pageCount} pages, so this is its outline, not its text.`;
  return {
    status: 'done',
    engine: BUILTIN_ENGINE,
    leftMachine: false,
    text: describeOutline(pages, contents, matches),
    pages: [],
    pageCount,
    notices: [
      ...document.notices,
      { code: 'outline_only', message, fix: 'Ask for the pages that you need, such as pages 1-3,7.' },
    ],
    outline: {
      pageCount,
      contents,
      scannedPages: pages.filter((page) => page.kind === 'scan').map((page) => page.number),
      matchingPages: matches?.pages.map((match) => match.number),
    },
  };
}
