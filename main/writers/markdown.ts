/** A whole document as structured Markdown. */
import { type Block, blocksOf } from '../page/blocks.ts';
import type { Text } from '../page/elements.ts';
import { bulletOf } from '../page/markers.ts';
import { groupBy, splitWhere } from '../page/statistics.ts';
import { labelledGridOf } from '../page/table.ts';
import type { Line } from '../page/text.ts';
import { elementsOfKind } from '../page/tree.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import { describe } from './detailed.ts';
import { fenced } from './fenced.ts';
import { writeAsShown, writeParagraph } from './lines.ts';
import { markdownTable } from './markdown-table.ts';
import { writeElement } from './page-text.ts';

/** What a page says stays text: it makes no tag, link or image. */
const inline = (text: string): string =>
  text.replace(/(\\*)(<(?=[a-z/!?])|\](?=[(:]))/gi, (_, slashes, sign) => `${slashes}${slashes}\\${sign}`);

/** Nor does it make a heading, a quotation, a fence or a rule. */
const leading = (text: string): string => text.replace(/^(?=#{1,6}(?: |$)|>|```|~~~|[-=_*]{3,}$)/gm, '\\');

const unwrap = (lines: Line[]): string => inline(writeParagraph(lines));

function writeText({ lines, role, part, box }: Text, depth?: number): string {
  if (part) return writeAsShown(lines).text;
  const text = box.height > 0 ? unwrap(lines) : inline(writeAsShown(lines).text);
  if (role === 'caption') return `*${text.replaceAll('*', '\\*')}*`;
  if (role === 'footnote') return `> ${leading(text)}`;
  if (depth === undefined) return leading(text);
  const item = /^\d+[.)] /.test(text) ? text : `- ${leading(text.slice(bulletOf(text)?.length ?? 0))}`;
  return '    '.repeat(depth) + item;
}

function writeBlock({ element, depth }: Block): string {
  if (element.kind === 'heading') return `${'#'.repeat(Math.min(6, element.level))} ${unwrap(element.lines)}`;
  if (element.kind === 'text') return writeText(element, depth);
  if (element.kind === 'table') return markdownTable(labelledGridOf(element, ({ lines }) => unwrap(lines)));
  if (element.kind === 'code') return element.part ? writeElement(element) : fenced(writeElement(element));
  // A chart or a diagram, whose labels are not among the text.
  const { name, body } = describe(element);
  return body ? `*${inline(name)}*\n\n${body}` : '';
}

/** The items of a list follow each other with no empty line. */
function writeBlocks(blocks: Block[]): string[] {
  return splitWhere(blocks, (above, block) => above.depth === undefined || block.depth === undefined)
    .map((run) => run.map(writeBlock).join('\n'))
    .filter(Boolean);
}

/** Each once, since one may hold what stands nowhere else, such as a contract's number. */
function writeRunningHeads(pages: ReadPage[]): string[] {
  const heads = pages
    .flatMap(({ elements }) => elementsOfKind(elements, 'text'))
    .filter(({ role }) => role === 'running-head')
    .map(({ lines }) => unwrap(lines));
  return [...groupBy(heads, (text) => text.replace(/\d+/g, '')).values()].map(
    ([text]) => `<!-- In the margins: ${text.replace(/-(?=-)/g, '- ')} -->`,
  );
}

/** Where there are several pages, a comment says on which the blocks after it start. */
export function writeMarkdown(pages: ReadPage[]): string {
  const blocks = groupBy(blocksOf(pages), ({ page }) => page);
  const written = pages.flatMap((page) => {
    const texts = writeBlocks(blocks.get(page.number) ?? []);
    if (page.method === 'failed') texts.push('[This page could not be read.]');
    return pages.length > 1 && texts.length > 0 ? [`<!-- Page ${page.number} -->`, ...texts] : texts;
  });
  return [...written, ...writeRunningHeads(pages)].join('\n\n');
}
