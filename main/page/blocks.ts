/** A document as its author wrote it: headings, whole paragraphs, list items and whole tables, whatever page they are on. */
import { union } from './box.ts';
import { joinWrapped } from './characters.ts';
import { joinTables } from './continued-tables.ts';
import { isInFlow, type NumberedPage } from './document.ts';
import type { Element, Text } from './elements.ts';
import { brokenLinesOf } from './hyphens.ts';
import { endsSentence, markerOf } from './markers.ts';
import { isFull, marginOf, paragraphsOf, startsItem } from './paragraphs.ts';
import type { Table } from './table.ts';
import { sizeOf } from './text.ts';
import { flatten } from './tree.ts';

export interface Block {
  /** Text is one paragraph or list item. Its box is that of the part on its first page. */
  element: Element;
  page: number;
  lastPage: number;
  /** The headings that it stands under, from the largest. */
  headings: string[];
  /** For an item of a list: 0, or more in a list inside a list. */
  depth?: number;
}

/** The type of one paragraph differs by less from page to page. */
const SAME_SIZE = 0.15;

function toParagraphs(element: Element): Element[] {
  if (element.kind !== 'text' || element.role === 'caption' || element.box.height === 0) return [element];
  return paragraphsOf(element.lines).map((lines) => ({
    ...element,
    lines,
    box: lines.map(({ box }) => box).reduce(union),
  }));
}

/** A sentence that the foot of a column or page cut off goes on in the first text after it. */
function readsOn(above: Text, margin: number, below: Text, isNewPage: boolean): boolean {
  const [last, first] = [above.lines[above.lines.length - 1], below.lines[0]];
  if (above.role ?? below.role ?? (above.box.height === 0 || (!isNewPage && first.box.y > last.box.y))) return false;
  return (
    isFull(last, first, margin) &&
    !endsSentence(last.text) &&
    !startsItem(last, first) &&
    (above.lines.length > 1 || /^[\p{Ll}\p{Script=Han}]/u.test(first.text)) &&
    Math.abs(sizeOf(last) / sizeOf(first) - 1) < SAME_SIZE
  );
}

/** An item is inside the last one that starts further left. */
function nestItems(blocks: Block[]): void {
  let starts: number[] = [];
  for (const block of blocks) {
    const { element } = block;
    if (element.kind !== 'text' || element.role || element.part || !markerOf(element.lines[0]?.text ?? '')) {
      starts = [];
      continue;
    }
    const { x, height } = element.lines[0].box;
    starts = [...starts.filter((start) => start < x - 0.6 * height), x];
    block.depth = starts.length - 1;
  }
}

function markBrokenWords(blocks: Block[]): void {
  const broken = brokenLinesOf(blocks.flatMap(({ element }) => (element.kind === 'text' ? [element.lines] : [])));
  for (const block of blocks) {
    const { element } = block;
    if (element.kind !== 'text' || !element.lines.some((line) => broken.has(line))) continue;
    block.element = {
      ...element,
      lines: element.lines.map((line) => (broken.has(line) ? { ...line, broken: true } : line)),
    };
  }
}

/** Of pages that went through `asOneDocument`. Running heads and page numbers are left out. */
export function blocksOf(pages: NumberedPage[]): Block[] {
  const blocks: Block[] = [];
  const parts = new Map<Block, Table[]>();
  let above: { level: number; text: string }[] = [];
  let open: { block: Block; margin: number } | undefined;
  let lastTable: Block | undefined;
  for (const { number: page, elements } of pages) {
    for (const whole of flatten(elements)) {
      if (whole.kind === 'text' && (whole.role === 'running-head' || whole.role === 'page-number')) continue;
      if (whole.kind === 'table' && whole.continued && lastTable) {
        parts.get(lastTable)?.push(whole);
        lastTable.lastPage = page;
        continue;
      }
      if (whole.kind === 'heading') above = above.filter(({ level }) => level < whole.level);
      const headings = above.map(({ text }) => text);
      const margin = whole.kind === 'text' ? marginOf(whole.lines) : 0;
      for (const [index, element] of toParagraphs(whole).entries()) {
        const before = index === 0 && open && page - open.block.lastPage <= 1 ? open : undefined;
        const text = before?.block.element;
        if (
          before &&
          text?.kind === 'text' &&
          element.kind === 'text' &&
          readsOn(text, before.margin, element, page > before.block.lastPage)
        ) {
          Object.assign(before.block, {
            element: { ...text, lines: [...text.lines, ...element.lines] },
            lastPage: page,
          });
          before.margin = margin;
          continue;
        }
        const block = { element, page, lastPage: page, headings };
        blocks.push(block);
        if (isInFlow(element)) open = { block, margin };
        if (element.kind === 'table') parts.set((lastTable = block), [element]);
      }
      if (whole.kind === 'heading')
        above.push({ level: whole.level, text: joinWrapped(whole.lines.map(({ text }) => text)) });
    }
  }
  for (const [block, tables] of parts) if (tables.length > 1) block.element = joinTables(tables);
  nestItems(blocks);
  markBrokenWords(blocks);
  return blocks;
}
