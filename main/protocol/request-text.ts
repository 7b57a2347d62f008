/** The `[ANALYSIS_REQUEST]` text form. */
import { parseDrawnMarks } from './drawn-marks.ts';
import { SightbridgeError } from './errors.ts';
import { formatRegion, parseChoice, parseCount, parseRegion, parseSwitch } from './field-values.ts';
import { parseOutputFormat } from './output-format.ts';
import { parsePageRanges } from './page-ranges.ts';
import { plainForms } from './plain-forms.ts';
import { DEPTHS, IMAGE_TYPES, KINDS, needsFile, PRIORITIES, type RequestFields } from './request.ts';
import { MODEL_FORMATS } from './save-formats.ts';

const HEADER = '[ANALYSIS_REQUEST]';
const BLOCK_MARK = '|';
const BLOCK_INDENT = '  ';
const LINE_BREAK = /\r\n?|\n/;

type FieldName = keyof RequestFields;
const verbatim = (text: string): string => text;

const READERS: { [Name in FieldName]-?: (text: string) => RequestFields[Name] } = {
  kind: (text) => parseChoice(text, KINDS),
  file: verbatim,
  name: verbatim,
  before: verbatim,
  imageType: (text) => parseChoice(text, IMAGE_TYPES),
  depth: (text) => parseChoice(text, DEPTHS),
  deepen: parseSwitch,
  focus: verbatim,
  context: verbatim,
  outputFormat: parseOutputFormat,
  pages: (text) => parsePageRanges(text) && text,
  text: verbatim,
  engine: verbatim,
  region: parseRegion,
  marks: parseDrawnMarks,
  forceOcr: parseSwitch,
  noCache: parseSwitch,
  priority: (text) => parseChoice(text, PRIORITIES),
  outlineOver: parseCount,
  maxPages: parseCount,
  trace: verbatim,
  saveAs: (text) => parseChoice(text, MODEL_FORMATS),
};
const FIELD_NAMES = Object.keys(READERS) as FieldName[];

const keyOf = (name: FieldName): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const lettersOf = (key: string): string =>
  plainForms(key)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
const indentOf = (line: string): number => line.length - line.trimStart().length;
const badRequest = (message: string, fix: string): SightbridgeError =>
  new SightbridgeError('bad_request', message, fix);

/** Blank lines, comments, and the code fence that a request copied from a chat brings along. */
function isFiller(line: string): boolean {
  return /^(?:[#＃]|```|$)/.test(line.trim());
}

/** A quoted path may hold an apostrophe; other text with quotes inside it is not a quoted value. */
const QUOTED = /^(?:"([^"]*)"|'([^']*|[~/].*)'|“([^”]*)”|‘([^’]*)’|`([^`]*)`)(?:\s+[#＃](?:\s.*)?)?$/s;

/** A `#` starts a comment only with space on both sides, so `issue #12` keeps its text. */
function inlineValue(text: string): string {
  const quoted = QUOTED.exec(text);
  if (quoted) return quoted.slice(1).find((inside) => inside !== undefined) ?? '';
  const comment = text.search(/(?:^|\s)[#＃](?:\s|$)/);
  return comment < 0 ? text : text.slice(0, comment).trimEnd();
}

/** The lines after `start` that are indented deeper than it. */
function blockAfter(lines: string[], start: number): string[] {
  const indent = indentOf(lines[start]);
  let end = start + 1;
  while (end < lines.length && (!lines[end].trim() || indentOf(lines[end]) > indent)) end++;
  return lines.slice(start + 1, end);
}

function dedent(block: string[]): string {
  const indent = block.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
  return block
    .map((line) => line.slice(indent))
    .join('\n')
    .trim();
}

function splitField(line: string): [name: FieldName, rest: string] {
  const colon = line.search(/[:：]/);
  if (colon < 0) {
    throw badRequest('It is not of the form "field: value".', 'For several lines, write "field: |" and indent them.');
  }
  const letters = lettersOf(line.slice(0, colon));
  const name = FIELD_NAMES.find((known) => lettersOf(known) === letters);
  if (!name) {
    const key = line.slice(0, colon).trim().slice(0, 40);
    throw badRequest(`"${key}" is not a field.`, `Use one of: ${FIELD_NAMES.map(keyOf).join(', ')}.`);
  }
  return [name, line.slice(colon + 1).trim()];
}

function setField(fields: RequestFields, name: FieldName, text: string): void {
  if (!text) return;
  const value = READERS[name](text);
  if (name in fields && JSON.stringify(fields[name]) !== JSON.stringify(value)) {
    throw badRequest(`"${keyOf(name)}" is given twice, with different values.`, 'Keep one of them.');
  }
  Object.assign(fields, { [name]: value });
}

const isHeader = (line: string): boolean => /^[[【]analysisrequest[\]】]$/.test(lettersOf(inlineValue(line.trim())));

/** Where a request has it. A note that only quotes a request is none. */
export function hasRequestHeader(text: string): boolean {
  return isHeader(text.split(LINE_BREAK).find((line) => !isFiller(line)) ?? '');
}

export function parseRequest(text: string): RequestFields {
  const lines = text.split(LINE_BREAK);
  const header = lines.findIndex((line) => !isFiller(line));
  if (header < 0) throw badRequest('Line 1: The request is empty.', `Write ${HEADER}, then a line "file: PATH".`);
  if (!isHeader(lines[header])) {
    throw badRequest(`Line ${header + 1}: A request starts with ${HEADER}.`, `Put ${HEADER} on the first line.`);
  }
  const fields: RequestFields = {};
  for (let index = header + 1; index < lines.length; index++) {
    if (isFiller(lines[index])) continue;
    try {
      const [name, rest] = splitField(lines[index]);
      const block = rest === BLOCK_MARK ? blockAfter(lines, index) : undefined;
      setField(fields, name, block ? dedent(block) : inlineValue(rest));
      index += block?.length ?? 0;
    } catch (error) {
      if (!(error instanceof SightbridgeError)) throw error;
      throw new SightbridgeError(error.code, `Line ${index + 1}: ${error.message}`, error.fix);
    }
  }
  if (needsFile(fields) && !fields.file)
    throw badRequest('The request has no "file" line.', 'Add a line "file: PATH".');
  if (fields.kind === 'compare' && !fields.before)
    throw badRequest('The request has no "before" line.', 'Add a line "before: PATH".');
  if (fields.kind === 'question' && !fields.focus)
    throw badRequest('The request has no "focus" line.', 'Add a line "focus: QUESTION".');
  if (fields.kind === 'ask' && !fields.text)
    throw badRequest('The request has no "text" line.', 'Add a line "text: TASK".');
  if ((fields.kind === 'save') !== (fields.saveAs !== undefined))
    throw badRequest('The lines "kind: save" and "save_as" go together.', 'Give both, or neither.');
  return fields;
}

function formatValue(value: NonNullable<RequestFields[FieldName]>): string {
  if (Array.isArray(value)) return formatValue(JSON.stringify(value));
  if (typeof value === 'object') return formatRegion(value);
  const text = String(value).trim();
  const fitsOnItsLine = !LINE_BREAK.test(text) && text !== BLOCK_MARK && inlineValue(text) === text;
  return fitsOnItsLine ? text : [BLOCK_MARK, ...text.split(LINE_BREAK)].join(`\n${BLOCK_INDENT}`);
}

export function formatRequest(fields: RequestFields): string {
  const lines = FIELD_NAMES.flatMap((name) => {
    const value = fields[name];
    return value === undefined ? [] : [`${keyOf(name)}: ${formatValue(value)}`];
  });
  return `${[HEADER, ...lines].join('\n')}\n`;
}
