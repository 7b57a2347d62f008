/** The built-in answer at depth `ocr`. */
import type { Failure } from '../protocol/errors.ts';
import { formatPages } from '../protocol/page-ranges.ts';
import { isUnplaced } from '../protocol/page-result.ts';
import type { Answer } from '../protocol/result.ts';
import { BUILTIN_ENGINE } from '../protocol/settings.ts';
import type { SourceReading } from '../reading/source-reading.ts';
import { toPageResult } from '../writers/page-json.ts';
import { joinPages } from '../writers/pages.ts';

function failureOf({ pages, cancelled }: SourceReading): Failure | undefined {
  if (cancelled) {
    // The last of such pages is only begun.
    const last = pages.at(pages.some(isUnplaced) ? -2 : -1);
    const message = last ? `The request was cancelled after page ${last.number}.` : 'The request was cancelled.';
    const fix = last
      ? `For the rest, ask again for the pages from ${last.number + 1}.`
      : 'Ask again to read all of it.';
    return { code: 'cancelled', message, fix };
  }
  const failed = pages.filter((page) => page.method === 'failed').map((page) => page.number);
  if (failed.length === 0) return pages.find((page) => page.error)?.error;
  return {
    code: 'pages_failed',
    message: `${failed.length === 1 ? 'Page' : 'Pages'} ${formatPages(failed)} could not be read; the others were.`,
    fix: 'Do not guess at what is missing. Take a screenshot of it, or get a fresh copy of the file.',
  };
}

export function verbatimAnswer(reading: SourceReading): Answer {
  const error = failureOf(reading);
  const pages = reading.pages.map(toPageResult);
  return {
    status: error ? 'partial' : 'done',
    engine: BUILTIN_ENGINE,
    leftMachine: false,
    text: joinPages(pages, reading.cancelled ? reading.pageCount : pages.length),
    pages,
    pageCount: reading.pageCount,
    notices: reading.notices,
    cached: reading.cached,
    error,
  };
}
