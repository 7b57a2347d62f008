/** The built-in engine's answer at each depth. */
import { once } from 'node:events';
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { isReadFigure } from '../../page/elements.ts';
import type { Notice } from '../../page/notice.ts';
import { elementsOfKind, flatten } from '../../page/tree.ts';
import type { Failure } from '../../protocol/errors.ts';
import { INSTALL_ROOT } from '../../protocol/install.ts';
import { isUnplaced, type ReadPage } from '../../protocol/page-result.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import type { Answer } from '../../protocol/result.ts';
import type { SourceReading } from '../../reading/source-reading.ts';
import { writePage } from '../../writers/page-text.ts';
import { writePages } from '../../writers/pages.ts';
import type { AnalysisContext } from '../context.ts';
import { verbatimAnswer } from '../verbatim-answer.ts';
import type { Condensing } from './condense.ts';

/** In a document, a page with this much text is worth reading for that alone. */
const CHARACTERS_OF_A_TEXT_PAGE = 200;
/** The finders take as long as OCR does, and `extract` and `summary` of a text PDF should take seconds. */
const MOST_DRAWN_PAGES = 12;
const MOST_CHARACTERS_AT_ONCE = 500_000;

interface Inputs {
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
const wantsMarkdown = ({ request, reading }: Inputs): boolean =>
  request.outputFormat === 'markdown' && reading.format !== 'image';
const hasPicture = (page: ReadPage): boolean => !isUnplaced(page) && !['failed', 'blank'].includes(page.method);

/** A part of a page that was read alone, such as a figure, says nothing of the whole. */
function isMostlyPicture({ request, reading }: Inputs, page: ReadPage): boolean {
  const isExplained = flatten(page.elements).some(isReadFigure);
  if (request.imageType === 'photo' || (request.imageType === 'chart' && !isExplained)) return true;
  if (reading.format === 'pdf' && (request.depth === 'ocr' || writePage(page).length >= CHARACTERS_OF_A_TEXT_PAGE))
    return false;
  return (
    Boolean(page.background) &&
    !isExplained &&
    elementsOfKind(page.elements, 'picture').some(({ dominant }) => dominant)
  );
}

/** Has the finders see the pages that were read from a text layer. After a cancel, the rest stay as they are. */
async function withPixelsSeen(inputs: Inputs): Promise<Pick<AtDepth, 'notices' | 'error'> & { pages: ReadPage[] }> {
  const { request, reading, context } = inputs;
  const isOfAll = request.depth === 'detailed' && !wantsMarkdown(inputs);
  const wanted = reading.pages.filter((page) =>
    isOfAll ? hasPicture(page) && !page.background : request.depth !== 'ocr' && page.drawn,
  );
  const most = isOfAll ? Infinity : MOST_DRAWN_PAGES;
  const seen = new Map<ReadPage, ReadPage>();
  const unseen = wanted.slice(most);
  for (const page of wanted.slice(0, most)) {
    if (context.signal.aborted) break;
    try {
      seen.set(page, await reading.withPixelsSeen(page, context));
    } catch {
      // The text is read, and is not to be lost over its drawings.
      if (!context.signal.aborted) unseen.push(page);
    }
  }
  const notice: Notice = {
    code: 'drawings_unseen',
    message: 'Only the text was read there, and not the charts or other drawings.',
    fix: 'Ask for a few of these pages with --pages.',
    pages: unseen.map(({ number }) => number).sort((a, b) => a - b),
  };
  return {
    pages: reading.pages.map((page) => seen.get(page) ?? page),
    notices: unseen.length > 0 ? [notice] : [],
    error: seen.size + unseen.length < wanted.length ? cancelledBefore('the drawings were looked at') : undefined,
  };
}

function pictureNotice({ request, reading, context }: Inputs, pages: ReadPage[]): Notice {
  const { engine: inUse, engines } = context.settings;
  const engine = Object.hasOwn(engines, inUse) ? inUse : Object.keys(engines).at(0);
  const remedy = engine
    ? `Ask a vision engine, as with --depth ${request.depth === 'ocr' ? 'detailed' : request.depth} --engine ${engine}.`
    : 'To have it described, the user can add a model with `sightbridge models add vision` or `sightbridge engine add`.';
  return {
    code: 'mostly_picture',
    message: 'This is mostly picture. OCR reads only its text, and cannot tell what a photo, chart or diagram shows.',
    fix: `Do not guess at it. ${remedy}${request.depth === 'detailed' ? '' : ' --depth detailed decodes QR codes.'}`,
    pages: reading.pageCount > 1 ? pages.map((page) => page.number) : undefined,
  };
}

async function detailed(inputs: Inputs): Promise<AtDepth> {
  const { request, reading } = inputs;
  if (wantsMarkdown(inputs))
    return { text: (await import('../../writers/markdown.ts')).writeMarkdown(reading.pages), notices: [] };
  const { writeDetailed } = await import('../../writers/detailed-pages.ts');
  return { text: await writeDetailed(reading.pages, request, yieldToEventLoop), notices: [] };
}

/** A long text takes about a second a megabyte, which would hold up every other request and look like a hang. */
async function condensed(
  { request, reading: { pages, format, pageCount }, context: { signal } }: Inputs,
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
  given: SourceReading,
  context: AnalysisContext,
): Promise<Answer> {
  if (given.pages.length === 0) return verbatimAnswer(given);
  const seen = await withPixelsSeen({ request, reading: given, context });
  const reading = { ...given, pages: seen.pages };
  const inputs = { request, reading, context };
  const verbatim = verbatimAnswer(reading);
  const pictures = reading.pages.filter((page) => hasPicture(page) && isMostlyPicture(inputs, page));
  const isPicture = pictures.length > reading.pages.length / 2;
  const {
    text,
    notices,
    error: ownError,
  }: AtDepth = await {
    ocr: async () => ({ text: verbatim.text, notices: [] }),
    extract: () => condensed(inputs, isPicture),
    summary: () => condensed(inputs, isPicture),
    detailed: () => detailed(inputs),
  }[request.depth]();
  const ofPictures = pictures.length > 0 ? [pictureNotice(inputs, pictures)] : [];
  const error = verbatim.error ?? seen.error ?? ownError;
  return {
    ...verbatim,
    status: error ? 'partial' : 'done',
    error,
    text,
    notices: [...verbatim.notices, ...seen.notices, ...ofPictures, ...notices],
  };
}
