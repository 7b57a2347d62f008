/** Makes the built-in reading of a source, from the cache where it can. */
import { type Document, isFlow, type KeyFrames } from '../documents/document.ts';
import { asOneDocument } from '../page/document.ts';
import type { Notice } from '../page/notice.ts';
import { withDrawnMarks } from '../perception/marks/given.ts';
import { errorFrom, SightbridgeError } from '../protocol/errors.ts';
import { choosePages } from '../protocol/page-ranges.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import { animationNotice, withDifferentText } from './animation.ts';
import type { OnPages, ReadingContext } from './context.ts';
import { withPixelsSeen } from './drawings.ts';
import { readFlow } from './flow-reading.ts';
import type { OpenSource } from './open-source.ts';
import { readPages } from './page-loop.ts';
import { PageSteps } from './page-steps.ts';
import type { SourceReading } from './source-reading.ts';

export interface StoredReading extends Pick<SourceReading, 'format' | 'pageCount' | 'notices'> {
  pages: ReadPage[];
}

/** Says each thing once, with the pages that it is true of. */
function noticesOf({ pages, pageCount, notices }: StoredReading): Notice[] {
  const merged = new Map<string, Notice & { pages: number[] }>();
  for (const page of pages) {
    for (const notice of page.method === 'failed' && page.error ? [page.error] : page.notices) {
      const entry = merged.get(notice.message) ?? { ...notice, pages: [] };
      if (entry.pages.at(-1) !== page.number) entry.pages.push(page.number);
      merged.set(notice.message, entry);
    }
  }
  return [
    ...notices,
    ...[...merged.values()].map((notice) => (pageCount > 1 ? notice : { ...notice, pages: undefined })),
  ];
}

/** The cache holds pages without the request's marks, so a picture is read once however it is marked. */
function marked(pages: ReadPage[], { marks, region }: OpenSource): ReadPage[] {
  return marks ? pages.map((page) => (page.number === 1 ? withDrawnMarks(page, marks, region) : page)) : pages;
}

export function toSourceReading(stored: StoredReading, source: OpenSource, cached: boolean): SourceReading {
  return {
    format: stored.format,
    pageCount: stored.pageCount,
    pages: marked(asOneDocument(stored.pages), source),
    notices: noticesOf(stored),
    cached,
    withPixelsSeen: (page, context) => withPixelsSeen(page, source, context),
    pictures: (pageNumber) => source.pictures(pageNumber),
  };
}

export function pagesToRead({ pages, maxPages = Infinity }: AnalysisRequest, pageCount: number): number[] {
  const numbers = choosePages(pages, pageCount);
  if (numbers.length <= maxPages) return numbers;
  throw new SightbridgeError(
    'too_many_pages',
    `That is ${numbers.length} pages, and at most ${maxPages} are read at a time.`,
    `Choose fewer pages, such as ${numbers[0]}-${numbers[0] + maxPages - 1}.`,
  );
}

async function keyFramesOf(
  document: Document,
  request: AnalysisRequest,
  context: ReadingContext,
): Promise<KeyFrames | undefined> {
  const find = isFlow(document) || request.pages ? undefined : document.keyFrames;
  return find && context.turn('key frames', () => find(context.pause));
}

export async function readDocument(
  request: AnalysisRequest,
  source: OpenSource,
  context: ReadingContext,
  onPages: OnPages,
): Promise<SourceReading> {
  const document = await source.document();
  const { format, pageCount } = document;
  const keyFrames = await keyFramesOf(document, request, context);
  const numbers = keyFrames?.numbers ?? pagesToRead(request, pageCount);
  if (isFlow(document) && request.region) {
    throw new SightbridgeError(
      'bad_request',
      'A notebook, a Word document or a slide has no regions.',
      'Leave the region out.',
    );
  }
  const steps = new PageSteps(source, request, context);
  const done = isFlow(document)
    ? await readFlow(document, numbers, steps, context, onPages)
    : await readPages(document, numbers, steps, context, onPages);

  const read = done.map((step) => step.page);
  const pages = keyFrames ? withDifferentText(read) : read;
  const notices = format === 'animation' ? [animationNotice(pageCount, keyFrames)] : document.notices;
  const cancelled = context.signal.aborted && (read.length < numbers.length || isFlow(document));
  const failure = pages.find((page) => page.error)?.error;
  if (failure && !cancelled && pages.every((page) => page.method === 'failed')) {
    throw errorFrom(failure);
  }
  const stored: StoredReading = { format, pageCount, notices, pages };
  if (!failure && !cancelled) await context.cache.set(source.keyOf('reading', request.pages), stored);
  const cached = !cancelled && done.every((step) => step.origin === 'cache');
  return { ...toSourceReading(stored, source, cached), cancelled };
}
