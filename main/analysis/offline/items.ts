/** The key data of a page, each piece verbatim. */
import { LONGEST_LINE } from './line-pieces.ts';
import type { Role } from './line-roles.ts';
import type { TextLine } from './text-lines.ts';
import { type Value, type ValueKind, valuesIn } from './values.ts';

export type ItemKind =
  | ValueKind
  | 'title'
  | 'error'
  | 'frame'
  | 'warning'
  | 'command'
  | 'field'
  | 'choice'
  | 'table'
  | 'line';

export interface Item {
  kind: ItemKind;
  value: string;
  label?: string;
  context?: string;
  rows?: string[][];
  /** Where it was found. */
  line: TextLine;
}

const WHOLE_LINES: Partial<Record<Role, ItemKind>> = {
  error: 'error',
  trouble: 'error',
  frame: 'frame',
  warning: 'warning',
  command: 'command',
};
/** A label is a few words that start with a letter; the colon of a time, an address or a namespace ends none. */
const FIELD =
  /^(?:[-•*·] )?"?(\p{L}[\p{L}\p{N} _./()（）#&'-]{0,30}?)"? ?(?:：|:(?=[ $€£¥￥]|\p{Script=Han})|(?<=\p{Script=Han}):) *(\S.*)$/u;
const SETTING = /^(?:export )?([A-Z][A-Z\d_]+)=(\S.*)$/;
/** Without a colon, only a figure or an address tells a value from the next item of a menu. */
const SPACED_PAIR = /^(\p{L}[\p{L} ./()（）-]{0,30}?)(?: {2,}|\t| ?\.{4,} ?)(?=.*[\d@])(\S+(?: \S+){0,5})$/u;
/** Where a further label starts on the same line. */
const NEXT_FIELD = /(?<![:：\s])(?:\s{2,}(?=\p{L}[\p{L} ]{0,20}[:：])|[\s，；]+(?=\p{Script=Han}{2,8}[:：]))/u;
const LONGEST_VALUE = 120;
const TICK_BOX = /(?:^|\s)(?:\[[ xX✓]\]|[☐☑☒]) ?\p{L}/u;

const isLoneDigit = ({ text, label, context }: Value): boolean => text.length === 1 && !label && !context;

function fieldsIn(line: TextLine): Item[] {
  if (line.text.length > LONGEST_LINE) return [];
  const fields = line.text
    .split(NEXT_FIELD)
    .map((part) => FIELD.exec(part) ?? SETTING.exec(part) ?? SPACED_PAIR.exec(part));
  if (!fields.every((field) => field !== null) || fields.some(([, , value]) => value.length > LONGEST_VALUE)) return [];
  return fields.map(([, label, value]) => ({ kind: 'field', label: label.trim(), value, line }));
}

function itemsIn(line: TextLine): Item[] {
  const { text, role, rows, pair } = line;
  if (pair) return [{ kind: 'field', label: pair[0].replace(/ ?[:：]$/, ''), value: pair[1], line }];
  if (rows) return [{ kind: 'table', value: text, rows, line }];
  if (role === 'plain' && TICK_BOX.test(text)) return [{ kind: 'choice', value: text, line }];
  const fields = role === 'plain' || role === 'trouble' ? fieldsIn(line) : [];
  if (fields.length > 0) return fields;
  const whole = line.isTitle ? 'title' : WHOLE_LINES[role];
  // A frame is its path already, and the numbers of code or of an error mean nothing without their line.
  const values =
    role === 'frame'
      ? []
      : valuesIn(text).filter((value) => value.kind !== 'number' || (!whole && role !== 'code' && !isLoneDigit(value)));
  const labelled = role === 'plain' || role === 'trouble' || role === 'log';
  return [
    ...(whole ? [{ kind: whole, value: text, line }] : []),
    ...values.map(({ kind, text: value, label, context }) => ({
      kind,
      value,
      ...(labelled && { label, context }),
      line,
    })),
  ];
}

/** A value is given once a page, but a stack trace keeps its repeated frames. */
export function itemsOf(lines: TextLine[]): Item[] {
  const seen = new Set<string>();
  return lines.flatMap(itemsIn).filter(({ kind, label, context, value, line }) => {
    const key = JSON.stringify([line.page, kind, label ?? context, value]);
    return kind === 'frame' || kind === 'table' || (!seen.has(key) && seen.add(key));
  });
}
