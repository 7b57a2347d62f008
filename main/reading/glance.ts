/** What is known of each page without OCR. */
import { type Document, isFlow, type LayerSpan, type SourcePage } from '../documents/document.ts';
import { isElement, isImage } from '../documents/parts.ts';
import { wholeOf } from '../page/box.ts';
import { plainTextOf } from '../page/tree.ts';
import type { ReadingContext } from './context.ts';
import { isScan } from './page-plan.ts';

export interface PageGlance {
  number: number;
  kind: 'text' | 'scan' | 'damaged';
  /** Absent where only OCR could tell. */
  text?: string;
  /** A scan's stamp or earlier OCR. It is searched but never quoted, since nothing has checked it. */
  stored?: string;
  /** Its text is known, but reading it means OCR of its pictures. */
  hasPictures?: boolean;
}

const PAGES_PER_TURN = 25;

function glanceAt(number: number, page: SourcePage): PageGlance {
  const layer = page.layer?.();
  if (!layer) return { number, kind: 'scan' };
  const textOf = (spans: LayerSpan[]): string => spans.map((span) => span.text).join('\n');
  return isScan(layer, wholeOf(page))
    ? { number, kind: 'scan', stored: textOf([...layer.visible, ...layer.hidden]) }
    : { number, kind: 'text', text: textOf(layer.visible), hasPictures: layer.pictures.length > 0 };
}

export async function glanceThrough(document: Document, context: ReadingContext): Promise<PageGlance[]> {
  if (isFlow(document)) {
    return document.pages.map((parts, index) => ({
      number: index + 1,
      kind: 'text',
      hasPictures: parts.some(isImage),
      text: plainTextOf({ elements: parts.filter(isElement) }),
    }));
  }
  const pages: PageGlance[] = [];
  document.expect?.(Array.from({ length: document.pageCount }, (_, index) => index + 1));
  while (pages.length < document.pageCount) {
    context.signal.throwIfAborted();
    const last = Math.min(pages.length + PAGES_PER_TURN, document.pageCount);
    await context.turn(`outline to page ${last}`, async () => {
      for (let number = pages.length + 1; number <= last; number++) {
        const damaged: PageGlance = { number, kind: 'damaged' };
        pages.push(await document.withPage(number, async (page) => glanceAt(number, page)).catch(() => damaged));
      }
    });
  }
  return pages;
}
