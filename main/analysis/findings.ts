/** Chooses which findings an answer tells of, and keeps the picture's words in them harmless. */
import type { ReadPage } from '../protocol/page-result.ts';
import type { FindingDatum, Findings, Quote } from '../writers/finding.ts';
import { findingsOf } from '../writers/findings.ts';
import { readsAsInstructions } from './checks/instructions.ts';

const LONGEST_QUOTE = 60;
/** A line or two. Marks come first, and a person seldom draws more than fit. */
const STATUS_CHARACTERS = 480;
const MOST_POINTS = 2;
const WITHHELD = '(text withheld)';

/** Cut between words where there are any, so that no number is cut in half. */
export function shortened(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const start = text.slice(0, longest).replace(/\p{Surrogate}$/u, '');
  return `${start.replace(/[\x21-\x7e]{1,80}$/, '') || start}…`;
}

const quote: Quote = (text) =>
  readsAsInstructions(text) ? WITHHELD : JSON.stringify(shortened(text.replace(/\s+/g, ' '), LONGEST_QUOTE));

function sentencesOf(
  pages: ReadPage[],
  paged: boolean,
  choose: (findings: Findings) => string[] | undefined,
  quoting: Quote,
): string[] {
  return pages.flatMap(({ number, elements }) =>
    findingsOf(elements, quoting)
      .flatMap((findings) => choose(findings) ?? [])
      .map((sentence) => (paged ? `Page ${number}: ${sentence}` : sentence)),
  );
}

/** These stand outside the fence, so a source that gives orders anywhere is not quoted at all. */
export function statusSentences(pages: ReadPage[], paged: boolean, givesOrders: boolean): string[] {
  const all = sentencesOf(pages, paged, ({ status }) => status, givesOrders ? () => WITHHELD : quote);
  let used = 0;
  const told = all.filter((sentence, index) => (used += sentence.length) <= STATUS_CHARACTERS || index === 0);
  return told.length < all.length ? [...told, `Depth detailed lists ${all.length - told.length} more.`] : told;
}

export function mainPoints(pages: ReadPage[], paged: boolean): string[] {
  return sentencesOf(pages, paged, ({ points, status }) => points ?? status, quote).slice(0, MOST_POINTS);
}

/** A document is not what one of its pages shows. */
export function subjectOf(pages: ReadPage[]): string | undefined {
  return pages.length === 1 ? findingsOf(pages[0].elements, quote).find(({ subject }) => subject)?.subject : undefined;
}

export function findingData(pages: ReadPage[]): (FindingDatum & { page: number })[] {
  return pages.flatMap(({ number, elements }) =>
    findingsOf(elements, quote).flatMap(({ data = [] }) => data.map((datum) => ({ ...datum, page: number }))),
  );
}
