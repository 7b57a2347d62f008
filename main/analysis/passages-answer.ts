/** A long document with a focus answers with the passages that match it. */
import type { Notice } from '../page/notice.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { AnalysisRequest } from '../protocol/request.ts';
import type { Answer } from '../protocol/result.ts';
import { BUILTIN_ENGINE, engineForDepth, type Settings } from '../protocol/settings.ts';
import type { PageGlance } from '../reading/glance.ts';
import type { SourceReading } from '../reading/source-reading.ts';
import { writePage } from '../writers/page-text.ts';
import { instructionNotices } from './checks/instructions.ts';
import { findPassages, soughtIn, writePassages } from './passages.ts';
import { verbatimAnswer } from './verbatim-answer.ts';

/** In pages, where the request has no `outline_over`. */
const LONG_DOCUMENT = 10;
/** An agent that only mentions a longer scan must not set off hours of OCR. */
const MOST_SCANS_SEARCHED = 300;

const PASSAGES_ONLY: Notice = {
  code: 'passages_only',
  message:
    'The document is long, so these are only the passages that best match the words of the focus, the best first.',
  fix: 'Ask for a page to see what surrounds one. Every page has been read, so another focus is answered at once.',
};
const NO_PASSAGE: Notice = {
  code: 'no_passage',
  message: 'No passage has the words of the focus, so this is the outline. The document may say it in other words.',
  fix: 'Try other words, in the language of the document, or ask for pages.',
};

/**
 * What to search for, or nothing. The other depths and the vision engines have their own use for a focus, so they are
 * searched for only where the answer would otherwise be an outline.
 */
export function soughtBy(request: AnalysisRequest, pageCount: number, settings: Settings): string {
  const { kind, pages, depth, engine, outlineOver, focus, name, file = '' } = request;
  if ((kind !== 'read' && kind !== 'question') || pages !== undefined || pageCount <= (outlineOver ?? LONG_DOCUMENT))
    return '';
  const isVerbatim = depth === 'ocr' && (engine ?? engineForDepth(settings, depth)) === BUILTIN_ENGINE;
  const isSearch = isVerbatim || kind === 'question' || outlineOver !== undefined;
  return isSearch ? soughtIn(focus, name ?? file.split(/[\\/]/).at(-1)) : '';
}

/** For an agent. A text document with many figures is searched at once by its outline, and would take minutes to read. */
export function isWorthReading(pages: PageGlance[]): boolean {
  const scans = pages.filter(({ kind }) => kind === 'scan').length;
  const illustrated = pages.filter(({ hasPictures }) => hasPictures).length;
  return scans <= MOST_SCANS_SEARCHED && illustrated <= Math.max(scans, LONG_DOCUMENT);
}

export function passagesSoFar(pages: ReadPage[], sought: string): string {
  const text = writePassages(findPassages(pages, sought));
  return text && `[Only the passages that match the focus, so far:]\n\n${text}`;
}

/** `outline` is that of the same document, without a focus. */
export function passagesAnswer(reading: SourceReading, sought: string, outline: Answer): Answer {
  const passages = findPassages(reading.pages, sought);
  const matchingPages = [...new Set(passages.map(({ page }) => page))].sort((a, b) => a - b);
  const answer: Answer = {
    ...verbatimAnswer(reading),
    text: passages.length > 0 ? writePassages(passages) : outline.text,
    outline: outline.outline && { ...outline.outline, matchingPages },
  };
  const ofOrders = instructionNotices(
    reading.pages.map((page) => ({ number: page.number, text: writePage(page) })),
    answer,
  );
  return { ...answer, notices: [...ofOrders, passages.length > 0 ? PASSAGES_ONLY : NO_PASSAGE, ...answer.notices] };
}
