/** A page as the lines and tables that the offline depths work from. */
import { areaOf } from '../../page/box.ts';
import type { Element } from '../../page/elements.ts';
import { endsSentence } from '../../page/markers.ts';
import { paragraphsOf } from '../../page/paragraphs.ts';
import { bestOf } from '../../page/statistics.ts';
import { gridOf, labelledGridOf } from '../../page/table.ts';
import { elementsOfKind, flatten, linesOf, ownLines } from '../../page/tree.ts';
import { isUnplaced, type ReadPage } from '../../protocol/page-result.ts';
import { writeLine } from '../../writers/lines.ts';
import { piecesOf } from './line-pieces.ts';
import { type Role, rolesOf } from './line-roles.ts';
import { type Pair, pairsIn, valuesBeside } from './pairs.ts';

/** A block with this many words, in sentences, talks about errors rather than reports them. */
const WORDS_OF_PROSE = 45;
/** So does a source with this many words in sentences, down to its footnotes. */
const WORDS_OF_AN_ARTICLE = 150;
const WORDS_OF_A_SENTENCE = 6;
const COLUMNS_OF_A_FORM = 2;
const LINES_THAT_MAY_BE_THE_TITLE = 4;
const CONTINUES_SENTENCE = /^(?!.{1,12}[:：])[\p{Ll}\p{Script=Han}]/u;
const LEFT_HANGING = /(?:[,，、]|\b(?:that|the|an?|of|to|in|on|at|for|from|with|by|and|or|is|are))$/;
const HOLDS_A_FIELD = /^\p{L}[^:：]{0,30}(?:: |：)\S/u;

export interface TextLine {
  /** A wrapped sentence is one line. A table is its header. */
  text: string;
  role: Role;
  page: number;
  isProse: boolean;
  isTitle: boolean;
  /** A table's cells, header first. */
  rows?: string[][];
  pair?: Pair;
}

const hanIn = (text: string): number => text.match(/\p{Script=Han}/gu)?.length ?? 0;

const wordsIn = (text: string): number => (text.match(/\b[a-z]+\b/gi)?.length ?? 0) + hanIn(text) / 2;
/** A line of hashes and addresses may start in lower case too. */
const isWordy = (line: string): boolean =>
  line.replace(/(?<!\S)[^\s\d]*\d\S*/g, '').length > line.length / 2 || hanIn(line) > 0;

export function isSentences(text: string, leastWords: number = WORDS_OF_A_SENTENCE): boolean {
  const words = wordsIn(text);
  const symbols = text.match(/[{}=_/\\<>[\]$|:]/g)?.length ?? 0;
  return words >= leastWords && symbols < words / 10 && /[.!?,](?:\s|$)|[。！？，]/.test(text);
}

/** Each with its indentation, which tells the frames of a stack trace from its error. */
const textsOf = (element: Element): string[] =>
  ownLines(element).map((line) => ' '.repeat(line.indent ?? 0) + writeLine(line).text);

const isProse = (element: Element): boolean =>
  element.kind === 'text' && isSentences(textsOf(element).join('\n'), WORDS_OF_PROSE);

export function isArticle(texts: string[]): boolean {
  return (
    wordsIn(texts.filter((text) => isSentences(text)).join(' ')) >=
    Math.max(WORDS_OF_AN_ARTICLE, wordsIn(texts.join(' ')) / 3)
  );
}

function unwrapped(element: Element): string[] {
  if (element.kind === 'table') return gridOf(element).map((row) => row.join('|'));
  const lines = textsOf(element);
  if (areaOf(element.box) === 0) return lines.flatMap(piecesOf);
  if (element.kind === 'code') return lines;
  const placed = ownLines(element);
  const carriedOn = new Set(paragraphsOf(placed).flatMap((paragraph) => paragraph.slice(1)));
  const [roles, prose] = [rolesOf(lines), isProse(element)];
  const joined: string[] = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1] ?? '';
    const isSentence =
      ['plain', 'trouble'].includes(roles[index]) &&
      isWordy(above) &&
      (CONTINUES_SENTENCE.test(line) || LEFT_HANGING.test(above));
    const wraps = carriedOn.has(placed[index]) && !endsSentence(above) && (prose || isSentence);
    if (wraps)
      joined.push(
        `${joined.pop()}${hanIn(above.slice(-1) + line[0]) === 2 || /[，、]$/.test(above) ? '' : ' '}${line.trim()}`,
      );
    else joined.push(line);
  }
  return joined;
}

/** The largest heading among the first lines. */
function titleOf(page: ReadPage): string | undefined {
  if (isUnplaced(page)) {
    const isTitle = (element: Element): boolean =>
      areaOf(element.box) === 0 &&
      (element.kind === 'heading' ||
        (element.kind === 'text' && element.part === 'markdown' && /^#+ ./.test(element.lines[0].text)));
    return page.elements.filter(isTitle).flatMap(textsOf).at(0);
  }
  const first = linesOf(page)
    .filter(({ text }) => /\p{L}{2}/u.test(text))
    .sort((a, b) => a.box.y - b.box.y)
    .slice(0, LINES_THAT_MAY_BE_THE_TITLE);
  const headings = elementsOfKind(page.elements, 'heading').filter(({ lines }) => first.includes(lines[0]));
  return bestOf(headings, ({ level }) => -level)?.lines[0].text;
}

/** A log or a stack trace can be so well aligned that it is laid out as a table. */
function isTable(rows: string[][]): boolean {
  const roles = rolesOf(rows.map((row) => row.join(' ')));
  return roles.filter((role) => ['frame', 'log'].includes(role)).length < rows.length / 3;
}

function linesOfElement(element: Element): Omit<TextLine, 'role' | 'page' | 'isTitle'>[] {
  const rows = element.kind === 'table' ? labelledGridOf(element) : undefined;
  const pairs = pairsIn(element);
  if (pairs) return pairs.map((pair) => ({ text: pair.join('  '), isProse: false, pair }));
  const prose = isProse(element);
  const asLines = (texts: string[]): ReturnType<typeof linesOfElement> =>
    texts.map((text) => ({ text, isProse: prose }));
  if (!rows) return asLines(unwrapped(element));
  if (!isTable(rows)) return asLines(rows.map((row) => row.filter(Boolean).join(' ')));
  // The fields of a form stand side by side too, and are read down each column.
  const cells = rows[0].flatMap((_, column) => rows.map((row) => row[column] ?? ''));
  const isForm =
    rows[0].length <= COLUMNS_OF_A_FORM && cells.filter((cell) => HOLDS_A_FIELD.test(cell)).length >= cells.length / 3;
  return isForm ? asLines(cells) : [{ text: rows[0].join(' | '), isProse: false, rows }];
}

function linesOfPage(page: ReadPage, title: string | undefined, inArticle: boolean): TextLine[] {
  const values = valuesBeside(page);
  const isContent = (text: string): boolean => isUnplaced(page) || text.trim() !== `${page.number}` || !inArticle;
  const lines = flatten(page.elements)
    .filter((element) => element.kind !== 'text' || (element.part !== 'frame' && element.role !== 'page-number'))
    .flatMap(linesOfElement)
    .filter(({ text }) => text.trim() && isContent(text));
  const roles = rolesOf(lines.map((line) => (line.rows || line.pair ? '' : line.text)));
  return lines.map((line, index) => {
    const text = line.text.trim();
    const isTalk = roles[index] === 'trouble' ? line.isProse || inArticle : roles[index] === 'code' && line.isProse;
    const role = isTalk ? 'plain' : roles[index];
    const value = role === 'plain' ? values.get(text) : undefined;
    return {
      ...line,
      text: value ? `${text} ${value}` : text,
      role,
      page: page.number,
      isTitle: role === 'plain' && text === title,
    };
  });
}

/** A source has one title, on the first page that was read. */
export function textLinesOf(pages: ReadPage[]): TextLine[] {
  const inArticle = isArticle(pages.flatMap((page) => flatten(page.elements).flatMap(unwrapped)));
  return pages.flatMap((page, place) => linesOfPage(page, place === 0 ? titleOf(page) : undefined, inArticle));
}
