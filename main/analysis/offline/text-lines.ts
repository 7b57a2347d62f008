/** A page as the lines and tables that the offline depths work from. */
import type { Block } from '../../protocol/reading.ts';
import type { PageReading } from '../source-reading.ts';
import { type Role, rolesOf } from './line-roles.ts';

/** A block with this many words, in sentences, talks about errors rather than reports them. */
const WORDS_OF_PROSE = 45;
/** A line this near its block's longest was ended by the margin, not by its author. */
const FULL_LINE = { share: 0.75, columns: 30 };
const TITLE_HEIGHT_RATIO = 1.25;
const LONGEST_TITLE = 100;
const ENDS_SENTENCE = /[.!?:;。！？：；]["'”’)）]?$/;
const CONTINUES_SENTENCE = /^(?!.{1,12}[:：])[\p{Ll}\p{Script=Han}]/u;
const LEFT_HANGING = /(?:[,，、]|\b(?:that|the|an?|of|to|in|on|at|for|from|with|by|and|or|is|are))$/;
const LIST_MARKER = /^(?:\d+[.、)]|[-•·*])/;
const ENDS_AS_LABEL = /^[^:：]{1,30}[:：]$/;

export interface TextLine {
  /** A wrapped sentence is one line. A table is its header. */
  text: string;
  role: Role;
  page: number;
  isProse: boolean;
  isTitle: boolean;
  /** A table's cells, header first. */
  rows?: string[][];
}

export const hanIn = (text: string): number => text.match(/\p{Script=Han}/gu)?.length ?? 0;
const columnsOf = (text: string): number => text.length + hanIn(text);

function isProse({ kind, text }: Block): boolean {
  const words = (text.match(/\b[a-z]+\b/gi)?.length ?? 0) + hanIn(text) / 2;
  const symbols = text.match(/[{}=_/\\<>[\]$|:]/g)?.length ?? 0;
  return kind === 'text' && words >= WORDS_OF_PROSE && symbols < words / 10 && /[.。](?:\s|$|\p{Script=Han})/u.test(text);
}

function unwrapped(block: Block): string[] {
  const lines = block.text.split('\n');
  if (block.kind !== 'text' || block.lines.length === 0) return lines;
  const full = Math.max(FULL_LINE.columns, ...lines.map((line) => columnsOf(line) * FULL_LINE.share));
  const [roles, prose] = [rolesOf(lines), isProse(block)];
  const joined: string[] = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1] ?? '';
    const isSentence = ['plain', 'trouble'].includes(roles[index]) && (CONTINUES_SENTENCE.test(line) || LEFT_HANGING.test(above));
    const runsOn = prose ? !LIST_MARKER.test(line) : isSentence;
    const wraps = columnsOf(above) >= full && !ENDS_SENTENCE.test(above) && runsOn;
    if (wraps) joined.push(`${joined.pop()}${hanIn(above.slice(-1) + line[0]) === 2 ? '' : ' '}${line}`);
    else joined.push(line);
  }
  return joined;
}

/** A form's value often stands apart from its label, in a block of its own. Gives each such label's value. */
function valuesBeside({ blocks }: PageReading): Map<string, string> {
  const lines = blocks.filter((block) => block.kind !== 'table').flatMap((block) => block.lines);
  return new Map(lines.filter((line) => ENDS_AS_LABEL.test(line.text)).flatMap(({ text, box }) => {
    const [value] = lines
      .filter((other) => other.box.x > box.x + box.width && Math.abs(other.box.y - box.y) < box.height / 2)
      .sort((a, b) => a.box.x - b.box.x);
    return value && !/[:：]$/.test(value.text) ? [[text, value.text] as const] : [];
  }));
}

function titleOf({ blocks }: PageReading): string | undefined {
  const lines = blocks.flatMap((block) => block.lines).filter(({ text }) => /\p{L}{2}/u.test(text));
  const byHeight = lines.toSorted((a, b) => b.box.height - a.box.height);
  const [tallest, usual] = [byHeight[0], byHeight[Math.floor(byHeight.length / 2)]];
  const standsOut = tallest && tallest.box.height >= usual.box.height * TITLE_HEIGHT_RATIO && tallest.text.length <= LONGEST_TITLE;
  return standsOut ? tallest.text : undefined;
}

/** A log or a stack trace can be so well aligned that it is laid out as a table. */
function isTable({ rows = [] }: Block): boolean {
  const roles = rolesOf(rows.map((row) => row.join(' ')));
  return roles.filter((role) => ['frame', 'log'].includes(role)).length < rows.length / 3;
}

export function linesOf(page: PageReading): TextLine[] {
  const [title, values] = [titleOf(page), valuesBeside(page)];
  const lines = page.blocks.flatMap((block): Omit<TextLine, 'role' | 'page' | 'isTitle'>[] => {
    if (block.rows && isTable(block)) return [{ text: block.rows[0].join(' | '), isProse: false, rows: block.rows }];
    const texts = block.rows?.map((row) => row.filter(Boolean).join(' ')) ?? unwrapped(block);
    const prose = isProse(block);
    return texts.filter((text) => text.trim()).map((text) => ({ text, isProse: prose }));
  });
  const roles = rolesOf(lines.map((line) => (line.rows ? '' : line.text)));
  return lines.map((line, index) => {
    const text = line.text.trim();
    const role = line.isProse && ['trouble', 'code'].includes(roles[index]) ? 'plain' : roles[index];
    const value = role === 'plain' ? values.get(text) : undefined;
    return { ...line, text: value ? `${text} ${value}` : text, role, page: page.number, isTitle: role === 'plain' && text === title };
  });
}
