/** Reads a notebook, a Word document or slides: their own text, with the reading of each image in that image's place. */
import type { FlowDocument } from '../documents/document.ts';
import { withImage } from '../documents/open.ts';
import { frame, isImage } from '../documents/parts.ts';
import type { Element } from '../page/elements.ts';
import type { Notice } from '../page/notice.ts';
import { linesOf } from '../page/tree.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { OnPages, ReadingContext } from './context.ts';
import { BLANK } from './page-notices.ts';
import type { PageSteps, Step } from './page-steps.ts';

const NO_CELLS: Notice = { code: 'blank', message: 'The notebook has no cells.', fix: '' };

function imageElements(image: ReadPage, name: string): Element[] {
  if (image.error) return [frame(`[${name}: not read]`)];
  if (linesOf(image).length === 0) return [frame(`[${name}: no text found]`)];
  return [frame(`[${name}, read by OCR:]`), ...image.elements, frame('[End of image]')];
}

function imageNotices({ notices, error }: ReadPage, name: string): Notice[] {
  const notable = error ? [error] : notices.filter(({ code }) => code !== 'blank' && code !== 'no_text');
  return notable.map((notice) => ({ ...notice, message: `${name}: ${notice.message}` }));
}

function emptyPage({ format, pages }: FlowDocument, number: number): ReadPage {
  const page = { number, width: 0, height: 0, elements: [] };
  const isBlank = pages[number - 1].length === 0;
  if (format === 'notebook') return { ...page, method: 'notebook', notices: isBlank ? [NO_CELLS] : [] };
  return isBlank ? { ...page, method: 'blank', notices: [BLANK] } : { ...page, method: 'document', notices: [] };
}

/** After a cancel, the last page has what was read of it. */
export async function readFlow(
  document: FlowDocument,
  numbers: number[],
  steps: PageSteps,
  context: ReadingContext,
  onPages: OnPages,
): Promise<Step[]> {
  const pages: ReadPage[] = [];
  try {
    for (const number of numbers) {
      const page = emptyPage(document, number);
      pages.push(page);
      for (const part of document.pages[number - 1]) {
        if (!isImage(part)) {
          page.elements.push(part);
          continue;
        }
        onPages({
          pages: pages.with(-1, { ...page, elements: [...page.elements] }),
          pageCount: document.pageCount,
          pagesDone: pages.length - 1,
          pagesTotal: numbers.length,
        });
        const { page: image } = await steps.readOne(part.number, (_number, work) => withImage(part, work), true);
        page.elements.push(...imageElements(image, part.name));
        page.notices.push(...imageNotices(image, part.name));
        page.error ??= image.error && imageNotices(image, part.name)[0];
      }
    }
  } catch (error) {
    if (!context.signal.aborted) throw error;
  }
  return pages.map((page) => ({ page, origin: 'read' }));
}
