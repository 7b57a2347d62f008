/** A page as results give it. Words stay behind: they would make a long document's JSON many times as large. */
import { areaOf } from '../page/box.ts';
import type { Element } from '../page/elements.ts';
import { linesOf } from '../page/tree.ts';
import type { PageResult, ReadPage, ResultElement, ResultText } from '../protocol/page-result.ts';
import { writeAsShown, writeLine, writeUnwrapped, type Written } from './lines.ts';
import { writePage } from './page-text.ts';

const toText = ({ text, doubtful }: Written): ResultText => (doubtful.length > 0 ? { text, doubtful } : { text });

function toResultElement(element: Element): ResultElement {
  const children = element.children?.map(toResultElement);
  switch (element.kind) {
    case 'text':
    case 'code':
    case 'heading': {
      const { lines, ...rest } = element;
      return { ...rest, ...toText(writeAsShown(lines)), children };
    }
    case 'table': {
      const cells = element.cells.map(({ lines, ...cell }) => ({ ...cell, ...toText(writeUnwrapped(lines)) }));
      return { ...element, cells, children };
    }
    case 'mark':
    case 'style':
    case 'icon':
    case 'panel':
    case 'picture':
    case 'chart':
    case 'diagram':
    case 'control':
    case 'unread':
      return { ...element, children };
  }
}

export function toPageResult(page: ReadPage): PageResult {
  const { number, method, width, height, error } = page;
  const placed = linesOf(page).filter(({ box }) => areaOf(box) > 0);
  return {
    number,
    method,
    text: writePage(page),
    ...(width > 0 && { width, height }),
    lines: placed.map((line) => ({ ...writeLine(line), box: line.box, confidence: line.confidence })),
    elements: page.elements.map(toResultElement),
    ...(error && { error }),
  };
}
