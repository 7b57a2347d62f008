/** The two depths that say less than the text does. They need no pixels, so another thread can make them. */
import type { AnalysisRequest } from '../../protocol/request.ts';
import type { Answer } from '../../protocol/result.ts';
import type { SourceReading } from '../../reading/source-reading.ts';
import { writeSummary } from '../../writers/summary-text.ts';
import { findingData, mainPoints, subjectOf } from '../findings.ts';
import { invoicesIn } from '../invoices/invoices.ts';
import { bestMatches, extract } from './extract.ts';
import { answerFromPages } from './question.ts';
import { summarise } from './summary.ts';
import { textLinesOf } from './text-lines.ts';
import { withoutTicks } from './without-ticks.ts';

export interface Condensing extends Pick<SourceReading, 'pages' | 'format' | 'pageCount'> {
  request: AnalysisRequest;
  /** Most of its pages are mostly picture. */
  isPicture: boolean;
}

type Condensed = Pick<Answer, 'text' | 'notices'>;

function summarised({ request, pages, format, pageCount, isPicture }: Condensing): Condensed {
  const summary = { ...summarise(textLinesOf(pages), request), points: mainPoints(pages, pageCount > 1) };
  const subject = subjectOf(pages);
  if (pages.every((page) => page.method === 'blank')) summary.kind = 'Blank';
  else if (subject) summary.kind = subject;
  else if (isPicture)
    summary.kind = `Mostly picture, which OCR cannot describe, with ${summary.quotes.length > 0 ? 'some' : 'no'} text`;
  else if (format === 'notebook') summary.kind = 'A notebook';
  return { text: writeSummary(summary, request.outputFormat, pages.length, pageCount > 1), notices: [] };
}

function extracted({ request, pages, pageCount }: Condensing): Condensed {
  const lines = textLinesOf(pages.map(withoutTicks));
  const { data, notices } = invoicesIn(pages, pageCount > 1);
  const findings = [...data, ...findingData(pages)];
  if (request.kind === 'question' && request.focus)
    return answerFromPages(request.focus, pages, bestMatches(lines, request.focus, findings), pageCount > 1);
  const { text, found, focusMet } = extract(lines, request, pageCount > 1, findings);
  if (lines.length === 0 || (found && (focusMet || !request.focus))) return { text, notices };
  const message = found
    ? 'Nothing in the text matches the words of the focus.'
    : 'The text holds no errors, paths, identifiers, numbers or other key data, so its most telling lines are given.';
  return {
    text,
    notices: [
      ...notices,
      { code: found ? 'focus_not_found' : 'nothing_to_extract', message, fix: 'Use --depth ocr for all the text.' },
    ],
  };
}

export function condense(task: Condensing): Condensed {
  return task.request.depth === 'summary' ? summarised(task) : extracted(task);
}
