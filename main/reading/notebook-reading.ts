/** A notebook is one page: its cells, with the reading of each image in that image's place. */
import type { Notebook } from '../documents/document.ts';
import { withImage } from '../documents/open.ts';
import type { Notice } from '../protocol/notice.ts';
import type { Block } from '../protocol/reading.ts';
import type { AnalysisContext } from '../analysis/context.ts';
import type { PageSteps, ReadPage, Step } from './page-steps.ts';

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

const plainBlock = (text: string): Block => ({ kind: 'text', box: NOWHERE, text, lines: [] });

function imageBlocks({ blocks, error }: ReadPage, cell: number): Block[] {
  if (error) return [plainBlock(`[Image in cell ${cell}: not read]`)];
  if (blocks.length === 0) return [plainBlock(`[Image in cell ${cell}: no text found]`)];
  return [plainBlock(`[Image in cell ${cell}, read by OCR:]`), ...blocks, plainBlock('[End of image]')];
}

function imageNotices({ notices, error }: ReadPage, cell: number): Notice[] {
  const notable = error ? [error] : notices.filter(({ code }) => code !== 'blank' && code !== 'no_text');
  return notable.map((notice) => ({ ...notice, message: `Image in cell ${cell}: ${notice.message}` }));
}

export async function readNotebook(notebook: Notebook, steps: PageSteps, context: AnalysisContext): Promise<Step[]> {
  const page: ReadPage = { number: 1, method: 'notebook', text: '', blocks: [], notices: [] };
  const text = (): string => page.blocks.map((block) => block.text).join('\n\n');
  let images = 0;
  try {
    for (const part of notebook.parts) {
      if (typeof part === 'string') {
        page.blocks.push(plainBlock(part));
        continue;
      }
      context.onProgress({ pagesDone: 0, pagesTotal: 1, text });
      const { page: image } = await steps.readOne(++images, (_number, work) => withImage(part.bytes, work), true);
      page.blocks.push(...imageBlocks(image, part.cell));
      page.notices.push(...imageNotices(image, part.cell));
      page.error ??= image.error && imageNotices(image, part.cell)[0];
    }
  } catch (error) {
    if (!context.signal.aborted) throw error;
  }
  if (notebook.parts.length === 0) page.notices.push({ code: 'blank', message: 'The notebook has no cells.', fix: '' });
  return [{ page: { ...page, text: text() }, origin: 'read' }];
}
