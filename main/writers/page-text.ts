/** The text of a page, as depth `ocr` gives it. */
import type { Content, Element } from '../page/elements.ts';
import { notesAmong } from '../page/emphasis.ts';
import { labelledGridOf } from '../page/table.ts';
import { flatten } from '../page/tree.ts';
import { writeCellPart } from './fenced.ts';
import { writeAsShown, writeUnwrapped } from './lines.ts';
import { markdownTable } from './markdown-table.ts';

/** Without that of its children. Empty for what is not in the characters. */
export function writeElement(element: Element): string {
  switch (element.kind) {
    case 'code':
      return element.part ? writeCellPart(element) : writeAsShown(element.lines).text;
    case 'text':
    case 'heading':
      return writeAsShown(element.lines).text;
    case 'table':
      return markdownTable(labelledGridOf(element, ({ lines }) => writeUnwrapped(lines).text));
    case 'mark':
    case 'style':
    case 'icon':
    case 'panel':
    case 'picture':
    case 'chart':
    case 'diagram':
    case 'control':
    case 'unread':
      return '';
  }
}

const writeAll = (all: Element[]): string =>
  [...all.map(writeElement), ...notesAmong(all)].filter(Boolean).join('\n\n');

/** Progress, the checks and the answer all ask for a page's text. */
const written = new WeakMap<Element[], string>();

export function writePage({ elements }: Pick<Content, 'elements'>): string {
  const text = written.get(elements) ?? writeAll(flatten(elements));
  written.set(elements, text);
  return text;
}
