/** A notebook is one page: its cells, with the reading of each image in that image's place. */
import type { Notebook } from '../documents/document.ts';
import { withImage } from '../documents/open.ts';
import type { Element } from '../page/elements.ts';
import type { Notice } from '../page/notice.ts';
import { linesOf } from '../page/tree.ts';
import type { ReadPage } from '../protocol/page-result.ts';
import type { OnPages, ReadingContext } from './context.ts';
import type { PageSteps, Step } from './page-steps.ts';

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

function unplacedText(whole: string): Element {
  return {
    kind: 'text',
    box: NOWHERE,
    lines: whole.split('\n').map((text) => ({ text, box: NOWHERE, confidence: 1 })),
  };
}

function imageElements(image: ReadPage, cell: number): Element[] {
  if (image.error) return [unplacedText(`[Image in cell ${cell}: not read]`)];
  if (linesOf(image).length === 0) return [unplacedText(`[Image in cell ${cell}: no text found]`)];
  return [unplacedText(`[Image in cell ${cell}, read by OCR:]`), ...image.elements, unplacedText('[End of image]')];
}

function imageNotices({ notices, error }: ReadPage, cell: number): Notice[] {
  const notable = error ? [error] : notices.filter(({ code }) => code !== 'blank' && code !== 'no_text');
  return notable.map((notice) => ({ ...notice, message: `Image in cell ${cell}: ${notice.message}` }));
}

export async function readNotebook(
  notebook: Notebook,
  steps: PageSteps,
  context: ReadingContext,
  onPages: OnPages,
): Promise<Step[]> {
  const page: ReadPage = { number: 1, method: 'notebook', width: 0, height: 0, elements: [], notices: [] };
  let images = 0;
  try {
    for (const part of notebook.parts) {
      if (typeof part === 'string') {
        page.elements.push(unplacedText(part));
        continue;
      }
      onPages({ pages: [{ ...page, elements: [...page.elements] }], pageCount: 1, pagesDone: 0, pagesTotal: 1 });
      const { page: image } = await steps.readOne(++images, (_number, work) => withImage(part.bytes, work), true);
      page.elements.push(...imageElements(image, part.cell));
      page.notices.push(...imageNotices(image, part.cell));
      page.error ??= image.error && imageNotices(image, part.cell)[0];
    }
  } catch (error) {
    if (!context.signal.aborted) throw error;
  }
  if (notebook.parts.length === 0) page.notices.push({ code: 'blank', message: 'The notebook has no cells.', fix: '' });
  return [{ page, origin: 'read' }];
}
