/** The depth `summary` without a model: what kind of thing it is, and its most telling lines, quoted. */
import { cellCount } from '../../page/characters.ts';
import type { AnalysisRequest } from '../../protocol/request.ts';
import type { Summary } from '../../writers/summary-text.ts';
import { readsAsInstructions } from '../checks/instructions.ts';
import { shortened } from '../findings.ts';
import { Focus } from './focus.ts';
import { itemsOf } from './items.ts';
import { piecesOf } from './line-pieces.ts';
import type { Role } from './line-roles.ts';
import { isArticle, isSentences, type TextLine } from './text-lines.ts';
import { valuesIn } from './values.ts';

const MOST_QUOTES = 3;
const LONGEST_QUOTE = 240;
const WEIGHT_OF_ROLE: Record<Role, number> = {
  error: 10,
  trouble: 7,
  frame: 6,
  warning: 5,
  command: 4,
  plain: 2,
  log: 1,
  code: 1,
  buttons: 0,
};
const BONUS = {
  focus: 4,
  title: 7,
  tableHeader: 4,
  namedError: 3,
  definition: 3,
  pair: 1.5,
  money: 3,
  total: 2,
  topic: 1.5,
  value: 1,
  statement: 1,
  opening: 1.5,
};
/** Each further quote of one role is worth this much less, so that three quotes say three things. */
const REPEAT_DISCOUNT = 0.7;
/** The tables and listings of an article say less about it than its sentences. */
const ASIDE_DISCOUNT = 0.5;
const NAMED_ERROR = /\w(?:Error|Exception)\b|\berrors?\.\w|\b(?:error|panic|fatal)\b.{0,200}:/;
const DEFINITION = /\b(?:def|class|function|func|fn|interface|struct) \w| :: /;
const LIBRARY_FRAME = /node_modules|site-packages|node:|<anonymous>|\bjava\.|^Traceback|^goroutine|:$|^[^\d]*$/;
const HEADER_CELL = /\p{L}|^(?:\d{4}|#|)$/u;
const TOTAL = /^(?:grand )?totals?\b|^(?:合计|总计|總計|合計)/i;
const COLUMNS_OF_A_STATEMENT = 30;
const LINES_OF_A_DIALOG = 12;
const SENTENCES = new Intl.Segmenter('en', { granularity: 'sentence' });

type Quotable = TextLine & { opensParagraph?: boolean };

const isTalk = (line: TextLine): boolean => line.isProse || (line.role === 'plain' && isSentences(line.text));
const isMostlyArticle = (lines: TextLine[]): boolean =>
  isArticle(lines.map((line) => line.rows?.flat().join('|') ?? line.text));
const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

function logKind(lines: number, errors: number, warnings: number): string {
  const faults = [counted(errors, 'error'), counted(warnings, 'warning')].filter((fault) => !fault.startsWith('0'));
  return `A log of ${counted(lines, 'line')}${faults.length > 0 ? `, with ${faults.join(' and ')}` : ''}`;
}

function kindOf(lines: TextLine[]): string {
  const count = (...roles: Role[]): number => lines.filter((line) => roles.includes(line.role)).length;
  const sizeOf = (some: TextLine[]): number =>
    some.reduce((sum, line) => sum + (line.rows?.flat().join('') ?? line.text).length, 0);
  const isMostly = (test: (line: TextLine) => unknown): boolean => sizeOf(lines.filter(test)) >= sizeOf(lines) / 2;
  const withError = count('error', 'trouble') > 0 ? ' with an error' : '';
  if (count('frame') > 1) return `${count('command') > 0 ? 'Terminal output with an' : 'An'} error and its stack trace`;
  if (count('log') > 0 && count('log', 'warning', 'error') >= lines.length / 2)
    return logKind(lines.length, count('error'), count('warning'));
  if (isMostlyArticle(lines)) return 'Prose';
  if (count('command') > 0 && !isMostly((line) => line.isProse)) return `Terminal output${withError}`;
  if (count('code') >= lines.length * 0.4) return `Source code${count('error') > 0 ? withError : ''}`;
  if (lines.length <= LINES_OF_A_DIALOG && count('buttons') > 0) return `A dialog${withError}`;
  const tables = lines.flatMap((line) => (line.rows ? [line.rows] : []));
  if (isMostly((line) => line.rows)) {
    return tables.length === 1
      ? `A table of ${counted(tables[0].length - 1, 'row')} and ${counted(tables[0][0].length, 'column')}`
      : 'Tables';
  }
  if (count('error') > 0 && !isMostly((line) => line.isProse)) return 'An error message';
  if (itemsOf(lines).filter((item) => item.kind === 'field').length >= Math.max(2, lines.length / 3))
    return 'A form or record';
  return isMostly((line) => isTalk(line) || /[.。]$/.test(line.text)) ? 'Prose' : `Short lines of text${withError}`;
}

/** Prose is quoted by the sentence, and a table by the row. */
function quotablesOf(line: TextLine): Quotable[] {
  if (line.rows)
    return line.rows.map((row, index) => ({
      ...line,
      text: row.join(' | '),
      rows: index === 0 ? line.rows : undefined,
    }));
  if (!isTalk(line)) return [line];
  return piecesOf(line.text)
    .flatMap((piece) => [...SENTENCES.segment(piece)])
    .map(({ segment, index }) => ({
      ...line,
      text: segment.trim(),
      opensParagraph: index === 0 && /^[^\p{Ll}].*[.。]\s*$/u.test(segment),
    }));
}

function weightOf(line: Quotable, index: number, focus: Focus): number {
  const { text, role } = line;
  const isLibrary = role === 'frame' && LIBRARY_FRAME.test(text);
  if (!/\p{L}.*\p{L}/u.test(text) || role === 'buttons' || isLibrary) return 0;
  const kinds = role === 'plain' ? valuesIn(text).map((value) => value.kind) : [];
  const bonuses = [
    focus.score(role === 'error' || role === 'trouble' ? 'error' : 'line', text) * BONUS.focus,
    line.isTitle && BONUS.title,
    line.rows?.[0].every((cell) => HEADER_CELL.test(cell)) && BONUS.tableHeader,
    role === 'error' && NAMED_ERROR.test(text) && BONUS.namedError,
    role === 'code' && DEFINITION.test(text) && BONUS.definition,
    kinds.includes('amount') && BONUS.money,
    line.pair && BONUS.pair,
    TOTAL.test(text) && BONUS.total,
    line.opensParagraph && BONUS.topic,
    kinds.some((kind) => kind !== 'number') && BONUS.value,
    (role === 'plain' || role === 'code') && cellCount(text) >= COLUMNS_OF_A_STATEMENT && BONUS.statement,
    BONUS.opening / (1 + index / 2),
  ];
  return bonuses.reduce((sum: number, bonus) => sum + (bonus || 0), WEIGHT_OF_ROLE[role]);
}

export function quotesOf(lines: TextLine[], focus: Focus): TextLine[] {
  const quotables = lines.flatMap(quotablesOf);
  // Python puts the frame that failed last.
  const innermost = quotables.findLast(
    (line) => line.role === 'frame' && line.text.startsWith('File') && !LIBRARY_FRAME.test(line.text),
  );
  const inArticle = isMostlyArticle(lines);
  const shareOf = (line: TextLine): number =>
    inArticle && !line.isTitle && !isTalk(line) && focus.termsIn(line.text) === 0 ? ASIDE_DISCOUNT : 1;
  let candidates = quotables.map((line, index) => ({
    line,
    index,
    weight: (weightOf(line, index, focus) + (line === innermost ? BONUS.opening : 0)) * shareOf(line),
  }));
  const chosen: typeof candidates = [];
  while (chosen.length < MOST_QUOTES) {
    const best = candidates
      .sort((a, b) => b.weight - a.weight)
      .find(({ line, weight }) => weight > 0 && !readsAsInstructions(line.text));
    if (!best) break;
    chosen.push(best);
    candidates = candidates
      .filter(({ line }) => line.text !== best.line.text)
      .map((other) =>
        other.line.role === best.line.role ? { ...other, weight: other.weight * REPEAT_DISCOUNT } : other,
      );
  }
  return chosen
    .sort((a, b) => a.index - b.index)
    .map(({ line }) => ({ ...line, text: shortened(line.text, LONGEST_QUOTE) }));
}

export function summarise(lines: TextLine[], { focus }: AnalysisRequest): Omit<Summary, 'points'> {
  const quotes = quotesOf(lines, new Focus(focus)).map(({ text, page }) => ({ text, page }));
  return { kind: lines.length > 0 ? kindOf(lines) : 'An image with no text', quotes };
}
