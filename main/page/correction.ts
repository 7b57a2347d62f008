/** What a person typed over a reading, and how it changes a page. */
import { type Box, holdsCentreOf, overlaps, padded, union } from './box.ts';
import type { Chart } from './chart.ts';
import { type Content, type Element, isWritten } from './elements.ts';
import { offsetsOf, originsOf } from './origins.ts';
import { bestOf } from './statistics.ts';
import { type Line, type LineWord, type Word, wordsOf } from './text.ts';
import { type Excerpt, Transcript } from './transcript.ts';

export interface Correction {
  /** As it was read. */
  original: string;
  text: string;
  /** Absent for words that only an answer has, such as a vision model's. */
  page?: number;
  /** The ID of that answer. */
  answer?: string;
  box?: Box;
  /** Where there is no box: about where it starts in the text of its page or answer. */
  at?: number;
  /** Where the original was doubtful. */
  doubt?: Pick<Word, 'confidence' | 'alternatives'>;
}

/** `doubt` is what the new text is to have. */
export interface Replacement extends Pick<Correction, 'page' | 'box' | 'at' | 'doubt'> {
  from: string;
  to: string;
}

/** The keys under which findings repeat a page's words. */
const QUOTING_KEYS = new Set(
  'target near note text label value placeholder title name line row column from to'.split(' '),
);

export function replacementOf({ original, text, page, box, at }: Correction): Replacement {
  return { from: original, to: text, page, box, at };
}

export const spliced = (text: string, { start, end }: Excerpt, put: string): string =>
  text.slice(0, start) + put + text.slice(end);

export function nearestExcerpt(words: string, text: string, at: number): Excerpt | undefined {
  const start = bestOf(offsetsOf(words, text), (offset) => -Math.abs(offset - at));
  return start === undefined ? undefined : { start, end: start + words.length };
}

/** Where the words stand in the transcript of their page. Another reading of the page may not have them. */
export function findWords(
  words: string,
  { box, at = 0 }: Pick<Correction, 'box' | 'at'>,
  page: Transcript,
): Excerpt | undefined {
  if (!box) return nearestExcerpt(words, page.text, at);
  // Two readings place a character a little differently.
  const reach = padded(box, Math.min(box.width, box.height) / 2);
  const near = offsetsOf(words, page.text).flatMap((start) => {
    const excerpt = { start, end: start + words.length };
    const [own] = page.linesAt(excerpt).some(({ line }) => holdsCentreOf(line.box, box)) ? page.boxesOf(excerpt) : [];
    return own && overlaps(own, reach) ? { excerpt, distance: Math.hypot(own.x - box.x, own.y - box.y) } : [];
  });
  return bestOf(near, ({ distance }) => -distance)?.excerpt;
}

/** A text that was made from `source`, with every copy of one excerpt of it replaced. */
export function withCopiesReplaced(text: string, source: string, excerpt: Excerpt, to: string): string {
  const from = source.slice(excerpt.start, excerpt.end);
  return [...originsOf(from, text, source)]
    .filter(([, origin]) => origin === excerpt.start)
    .reduceRight((changed, [start]) => spliced(changed, { start, end: start + from.length }, to), text);
}

/** The words that the excerpt touches become one. */
function replacedInLine(line: Line, excerpt: Excerpt, { to, doubt }: Replacement): Line {
  const text = spliced(line.text, excerpt, to);
  const growth = text.length - line.text.length;
  const shifted = (at: number): number => (at >= excerpt.end ? at + growth : Math.min(at, excerpt.start));
  const words = doubt ? wordsOf(line) : line.words;
  const touched = words?.filter(({ at, text: own }) => at < excerpt.end && at + own.length > excerpt.start) ?? [];
  const merged = ({ at, struck, tick }: LineWord): LineWord => {
    const last = touched[touched.length - 1];
    const start = Math.min(at, excerpt.start);
    return {
      text: text.slice(start, Math.max(last.at + last.text.length, excerpt.end) + growth),
      at: start,
      box: touched.map(({ box }) => box).reduce(union),
      struck,
      tick,
      ...(doubt ? { ...doubt, doubtful: true } : { confidence: 1 }),
    };
  };
  return {
    ...line,
    text,
    words: words?.flatMap((word) => {
      if (word === touched[0]) return merged(word);
      return touched.includes(word) ? [] : { ...word, at: shifted(word.at) };
    }),
    phrases: line.phrases?.map((phrase) => ({ ...phrase, at: shifted(phrase.at), end: shifted(phrase.end) })),
  };
}

function withQuotes<Part>(part: Part, change: (text: string) => string, key: string = ''): Part {
  if (typeof part === 'string') return (QUOTING_KEYS.has(key) ? change(part) : part) as Part;
  if (typeof part !== 'object' || part === null || key === 'children') return part;
  if (Array.isArray(part)) return part.map((item: unknown) => withQuotes(item, change, key)) as Part;
  return Object.fromEntries(
    Object.entries(part).map(([name, value]) => [name, withQuotes(value, change, name)]),
  ) as Part;
}

const figureIn = (label: string): number => Number(label.replace(/[^\d.-]/g, ''));

/** A printed value follows its label, whose unit, such as `k`, it keeps. */
function withPrintedValues(chart: Chart, change: (text: string) => string): Chart {
  const series = chart.series.map((own) => ({
    ...own,
    points: own.points.map((point) => {
      if (!point.printed) return point;
      const printed = change(point.printed);
      const value = Number((figureIn(printed) * (point.value / figureIn(point.printed) || 1)).toPrecision(12));
      return printed !== point.printed && Number.isFinite(value) ? { ...point, printed, value } : point;
    }),
  }));
  return { ...chart, series };
}

/** Undefined where the page does not have the words. */
export function replacedInPage<Read extends Content>(page: Read, replacement: Replacement): Read | undefined {
  const transcript = new Transcript(page);
  const excerpt = findWords(replacement.from, replacement, transcript);
  if (!excerpt) return undefined;
  const [{ line, start }] = transcript.linesAt(excerpt);
  const inLine = { start: excerpt.start - start, end: excerpt.end - start };
  const withLines = <Holder extends { lines: Line[] }>(holder: Holder): Holder => ({
    ...holder,
    lines: holder.lines.map((own) => (own === line ? replacedInLine(line, inLine, replacement) : own)),
  });
  const requoted = (quote: string): string => withCopiesReplaced(quote, transcript.text, excerpt, replacement.to);
  function changed(element: Element): Element {
    if (element.kind === 'table') return { ...element, cells: element.cells.map(withLines) };
    if (isWritten(element)) return withLines(element);
    return withQuotes(element.kind === 'chart' ? withPrintedValues(element, requoted) : element, requoted);
  }
  const changedAll = (elements: Element[]): Element[] =>
    elements.map((element) => ({ ...changed(element), children: element.children && changedAll(element.children) }));
  return { ...page, elements: changedAll(page.elements) };
}
