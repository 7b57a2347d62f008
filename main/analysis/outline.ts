/** What a document holds and where, found without OCR, so that an agent can ask for only the pages that it needs. */
import { wholeOf } from '../page/box.ts';
import type { Document, LayerSpan, Page } from '../documents/document.ts';
import { isScan } from '../reading/page-plan.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Answer } from '../protocol/result.ts';
import { BUILTIN_ENGINE } from '../protocol/settings.ts';
import type { AnalysisContext } from './context.ts';
import type { OpenSource } from '../reading/open-source.ts';
import { describeOutline, findMatches, type PageGlance } from './outline-text.ts';
import type { ReadPage } from '../reading/page-steps.ts';
import type { StoredReading } from '../reading/read-source.ts';

const PAGES_PER_TURN = 25;

function glanceAt(number: number, page: Page): PageGlance {
  const layer = page.layer?.();
  if (!layer) return { number, kind: 'scan' };
  const textOf = (spans: LayerSpan[]): string => spans.map((span) => span.text).join('\n');
  return isScan(layer, wholeOf(page))
    ? { number, kind: 'scan', stored: textOf([...layer.visible, ...layer.hidden]) }
    : { number, kind: 'text', text: textOf(layer.visible) };
}

async function glanceThrough(document: Document, context: AnalysisContext): Promise<PageGlance[]> {
  if (document.format === 'notebook') {
    return [{ number: 1, kind: 'text', text: document.parts.filter((part) => typeof part === 'string').join('\n') }];
  }
  const pages: PageGlance[] = [];
  document.expect?.(Array.from({ length: document.pageCount }, (_, index) => index + 1));
  while (pages.length < document.pageCount) {
    context.signal.throwIfAborted();
    const last = Math.min(pages.length + PAGES_PER_TURN, document.pageCount);
    await context.turn(`outline to page ${last}`, async () => {
      for (let number = pages.length + 1; number <= last; number++) {
        const damaged: PageGlance = { number, kind: 'damaged' };
        pages.push(await document.withPage(number, async (page) => glanceAt(number, page)).catch(() => damaged));
      }
    });
  }
  return pages;
}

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
    known.push({ ...page, text: read?.text ?? page.text });
  }
  return known;
}

export async function outlineOf(
  request: AnalysisRequest,
  source: OpenSource,
  context: AnalysisContext,
): Promise<Answer> {
  const document = await source.document();
  const { pageCount } = document;
  const glanced = await glanceThrough(document, context);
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
