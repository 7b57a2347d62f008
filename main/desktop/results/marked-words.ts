/** The words of a shown result that stand out: doubtful, corrected or searched for. */
import { type Correction, findWords, nearestExcerpt } from '../../page/correction.ts';
import { excerptsMeet } from '../../page/transcript.ts';
import { flatten, ownLines } from '../../page/tree.ts';
import type { PageResult, ResultText } from '../../protocol/page-result.ts';
import { MOST_MATCHES, type PlacedWords, type ShownWord } from '../../protocol/result-view.ts';
import { matchesOf, searchTermsOf } from '../../protocol/text-search.ts';
import type { PageExcerpt, ShownResult } from './shown-result.ts';

export interface MarkedWord extends ShownWord {
  correction?: Correction;
}

const inOrder = (a: PageExcerpt, b: PageExcerpt): number => a.page - b.page || a.start - b.start;

function hasDoubts({ lines = [], elements = [] }: PageResult): boolean {
  const isDoubted = ({ doubtful = [] }: Partial<ResultText>): boolean => doubtful.length > 0;
  // The text of a picture in a notebook or on a slide has no lines.
  return lines.some(isDoubted) || flatten(elements).some((element) => 'doubtful' in element && isDoubted(element));
}

function shownCopiesOf(shown: ShownResult, origin: PageExcerpt): PlacedWords[] {
  const copies = shown.isTranscript(origin.page) ? [origin] : shown.copiesOf(origin);
  return copies.map((copy) => shown.placed(copy, origin));
}

function doubtsOn(shown: ShownResult, page: number): MarkedWord[] {
  return shown.traceOf(page).transcript.lines.flatMap(({ line, start }) =>
    (line.words ?? []).flatMap(({ text, at, doubtful, confidence, alternatives }) => {
      if (!doubtful) return [];
      const copies = shownCopiesOf(shown, { page, start: start + at, end: start + at + text.length });
      return copies.map((copy) => ({ ...copy, text, doubt: { confidence, alternatives } }));
    }),
  );
}

function placesOf(shown: ShownResult, correction: Correction): PlacedWords[] {
  const { text, at = 0 } = correction;
  const page = shown.result.pages.findIndex(({ number }) => number === correction.page);
  if (page >= 0) {
    const excerpt = findWords(text, correction, shown.traceOf(page).transcript);
    return excerpt ? shownCopiesOf(shown, { page, ...excerpt }) : [];
  }
  const excerpt = nearestExcerpt(text, shown.result.text, at);
  if (!excerpt) return [];
  const section = shown.sections.findLastIndex(({ start }) => start <= excerpt.start);
  const offset = shown.sections[section]?.start ?? 0;
  return [{ page: section, start: excerpt.start - offset, end: excerpt.end - offset }];
}

export function markedWordsOf(shown: ShownResult): MarkedWord[] {
  const { pages, corrections = [] } = shown.result;
  const corrected = corrections.flatMap((correction) => {
    const { text, original, doubt } = correction;
    return placesOf(shown, correction).map((place) => ({ ...place, text, original, doubt, correction }));
  });
  return [...corrected, ...pages.flatMap((page, index) => (hasDoubts(page) ? doubtsOn(shown, index) : []))].sort(
    inOrder,
  );
}

/** The words of an excerpt, or the marked word that it is a part of. A correction is only ever changed whole. */
export function wordAt(shown: ShownResult, excerpt: PageExcerpt): MarkedWord {
  const met = markedWordsOf(shown).filter((word) => word.page === excerpt.page && excerptsMeet(word, excerpt));
  const whole = met.find(({ correction, start, end }) => correction ?? (start <= excerpt.start && end >= excerpt.end));
  return whole ?? { ...shown.placed(excerpt), text: shown.textOf(excerpt.page).slice(excerpt.start, excerpt.end) };
}

/** With blanks for its running heads and page number, which would part a phrase that goes on overleaf. */
function flowOf(shown: ShownResult, page: number): string {
  if (!shown.isTranscript(page)) return shown.textOf(page);
  const { model, transcript } = shown.traceOf(page);
  const margins = flatten(model.elements)
    .filter((element) => element.kind === 'text' && ['running-head', 'page-number'].includes(element.role ?? ''))
    .flatMap(ownLines);
  return transcript.lines
    .filter(({ line }) => margins.includes(line))
    .reduce(
      (text, { start, end }) => text.slice(0, start) + ' '.repeat(end - start) + text.slice(end),
      transcript.text,
    );
}

function matchOverleaf(phrase: string, above: string, below: string, page: number): PageExcerpt[][] {
  const [foot, head] = [above.trimEnd(), below.trimStart()];
  const reach = 4 * phrase.length;
  const tail = foot.slice(-reach);
  const match = matchesOf(phrase, `${tail}\n${head.slice(0, reach)}`, MOST_MATCHES).find(
    ({ start, end }) => start < tail.length && end > tail.length,
  );
  if (!match) return [];
  const start = below.length - head.length;
  return [
    [
      { page, start: foot.length - tail.length + match.start, end: foot.length },
      { page: page + 1, start, end: start + match.end - tail.length - 1 },
    ],
  ];
}

function findPhrase(shown: ShownResult, phrase: string): PageExcerpt[][] {
  const found: PageExcerpt[][] = [];
  for (let page = 0; page < shown.sections.length && found.length < MOST_MATCHES; page++) {
    found.push(...matchesOf(phrase, shown.textOf(page), MOST_MATCHES).map((match) => [{ page, ...match }]));
    if (page + 1 < shown.sections.length)
      found.push(...matchOverleaf(phrase, flowOf(shown, page), flowOf(shown, page + 1), page));
  }
  return found;
}

/** The phrase, or else each of its words, as the history finds a result that has them anywhere. */
export function findInResult(shown: ShownResult, search: string): PlacedWords[][] {
  const whole = findPhrase(shown, search);
  const terms = whole.length > 0 ? [] : [...new Set(searchTermsOf(search))].map((term) => findPhrase(shown, term));
  return (terms.every(({ length }) => length > 0) ? [...whole, ...terms.flat()] : [])
    .sort(([a], [b]) => inOrder(a, b))
    .slice(0, MOST_MATCHES)
    .map((parts) => parts.map((part) => shown.placed(part)));
}
