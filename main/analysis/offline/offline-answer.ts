/** The built-in engine's answer at each depth. */
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { areaOf } from '../../page/box.ts';
import type { Notice } from '../../page/notice.ts';
import { elementsOfKind, linesOf } from '../../page/tree.ts';
import type { Failure } from '../../protocol/errors.ts';
import { INSTALL_ROOT } from '../../protocol/install.ts';
import { isUnplaced, type ReadPage } from '../../protocol/page-result.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import type { Answer } from '../../protocol/result.ts';
import { areaOfPage, type PagePicture, placePicture } from '../../reading/page-picture.ts';
import type { SourceReading } from '../../reading/source-reading.ts';
import { writePage } from '../../writers/page-text.ts';
import { writePages } from '../../writers/pages.ts';
import type { AnalysisContext } from '../context.ts';
import { verbatimAnswer } from '../verbatim-answer.ts';
import type { Condensing } from './condense.ts';
import type { Layout } from './detailed.ts';
import { type Survey, survey } from './survey.ts';

/** A page of many words with more of its area in text than this is not mostly picture, so its pixels need no look. */
const TEXT_COVER = 0.1;
/** In a document, a page with this much text is worth reading for that alone, and rendering each page is slow. */
const CHARACTERS_OF_A_TEXT_PAGE = 200;
const MOST_CHARACTERS_AT_ONCE = 500_000;

interface Job {
  request: AnalysisRequest;
  reading: SourceReading;
  context: AnalysisContext;
}

type AtDepth = Pick<Answer, 'text' | 'notices' | 'error'>;

const cancelledBefore = (what: string): Failure => ({
  code: 'cancelled',
  message: `The request was cancelled before ${what}.`,
  fix: 'Ask again.',
});
const hasPicture = (page: ReadPage): boolean => !isUnplaced(page) && !['failed', 'blank'].includes(page.method);

function look<Value>(
  { request, reading, context }: Job,
  page: ReadPage,
  use: (picture: PagePicture, found: Survey) => Promise<Value>,
): Promise<Value> {
  return context.turn(`survey of page ${page.number}`, async () => {
    const [pixels] = await reading.pictures(page.number);
    const picture = placePicture(pixels, page, request.region);
    return use(
      picture,
      survey(
        picture,
        elementsOfKind(page.elements, 'table').map((table) => picture.toPicture(table.box)),
      ),
    );
  });
}

async function isMostlyPicture(job: Job, page: ReadPage): Promise<boolean> {
  const { request, reading, context } = job;
  const isUnderstood = (['chart', 'diagram'] as const).some((kind) => elementsOfKind(page.elements, kind).length > 0);
  if (request.imageType !== 'photo' && isUnderstood) return false;
  if (request.imageType === 'photo' || request.imageType === 'chart') return true;
  const written = linesOf(page).reduce((sum, line) => sum + areaOf(line.box), 0);
  const isCovered = written > areaOf(areaOfPage(page, request.region)) * TEXT_COVER;
  const isText = writePage(page).length >= CHARACTERS_OF_A_TEXT_PAGE && (isCovered || reading.format === 'pdf');
  if (isText || (reading.format === 'pdf' && request.depth === 'ocr') || context.signal.aborted) return false;
  const key = `mostly-picture-${reading.fingerprint}-${page.number}`;
  const known = await context.cache.get<boolean>(key);
  if (known !== undefined) return known;
  const verdict = await look(job, page, async (_picture, found) => found.mostlyPicture);
  await context.cache.set(key, verdict);
  return verdict;
}

function pictureNotice({ request, reading, context }: Job, pages: ReadPage[]): Notice {
  const [engine] = Object.keys(context.settings.engines);
  const remedy = engine
    ? `Ask a vision engine, as with --depth ${request.depth === 'ocr' ? 'detailed' : request.depth} --engine ${engine}.`
    : 'To have it described, add a vision engine with `sightbridge engine add`, then `sightbridge engine use`.';
  return {
    code: 'mostly_picture',
    message: 'This is mostly picture. OCR reads only its text, and cannot tell what a photo, chart or diagram shows.',
    fix: `Do not guess at it. ${remedy}${request.depth === 'detailed' ? '' : ' --depth detailed decodes QR codes.'}`,
    pages: reading.pageCount > 1 ? pages.map((page) => page.number) : undefined,
  };
}

/** After a cancel, the remaining pages are given as their text alone. */
async function detailed(job: Job): Promise<AtDepth> {
  if (job.request.outputFormat === 'markdown' && job.reading.format !== 'image')
    return { text: (await import('../../writers/markdown.ts')).writeMarkdown(job.reading.pages), notices: [] };
  const { formatDetailed, layoutOf } = await import('./detailed.ts');
  const layouts = new Map<ReadPage, Layout>();
  const { signal } = job.context;
  let error: Failure | undefined;
  try {
    for (const page of job.reading.pages.filter(hasPicture)) {
      signal.throwIfAborted();
      layouts.set(page, await look(job, page, (picture, found) => layoutOf(page, picture, found)));
    }
  } catch (thrown) {
    if (!signal.aborted) throw thrown;
    error = cancelledBefore('the layout was described');
  }
  return { text: formatDetailed(job.reading.pages, layouts, job.request), notices: [], error };
}

/** A long text takes about a second a megabyte, which would hold up every other request and look like a hang. */
async function condensed(
  { request, reading: { pages, format, pageCount }, context: { signal } }: Job,
  isPicture: boolean,
): Promise<AtDepth> {
  const task: Condensing = { request, pages, format, pageCount, isPicture };
  if (pages.reduce((sum, page) => sum + writePage(page).length, 0) <= MOST_CHARACTERS_AT_ONCE)
    return (await import('./condense.ts')).condense(task);
  const thread = new Worker(join(INSTALL_ROOT, 'dist', 'node', 'condense.js'), { workerData: task });
  try {
    return (await once(thread, 'message', { signal }))[0];
  } catch (error) {
    if (!signal.aborted) throw error;
    return {
      text: writePages(pages),
      notices: [],
      error: cancelledBefore(`the ${request.depth} was made, so this is the plain text`),
    };
  } finally {
    void thread.terminate();
  }
}

export async function offlineAnswer(
  request: AnalysisRequest,
  reading: SourceReading,
  context: AnalysisContext,
): Promise<Answer> {
  const job = { request, reading, context };
  const verbatim = verbatimAnswer(reading);
  if (reading.pages.length === 0) return verbatim;
  const pictures: ReadPage[] = [];
  for (const page of reading.pages.filter(hasPicture)) {
    // The text is read, and is not to be lost over a second look at the pixels.
    if (await isMostlyPicture(job, page).catch(() => false)) pictures.push(page);
  }
  const isPicture = pictures.length > reading.pages.length / 2;
  const {
    text,
    notices,
    error: ownError,
  }: AtDepth = await {
    ocr: async () => ({ text: verbatim.text, notices: [] }),
    extract: () => condensed(job, isPicture),
    summary: () => condensed(job, isPicture),
    detailed: () => detailed(job),
  }[request.depth]();
  const ofPictures = pictures.length > 0 ? [pictureNotice(job, pictures)] : [];
  const error = verbatim.error ?? ownError;
  return {
    ...verbatim,
    status: error ? 'partial' : 'done',
    error,
    text,
    notices: [...verbatim.notices, ...ofPictures, ...notices],
  };
}
