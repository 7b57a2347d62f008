import { wholeOf } from '../page/box.ts';
import { isFlow } from '../documents/document.ts';
import { openDocument } from '../documents/open.ts';
import { SightbridgeError } from '../protocol/errors.ts';

async function draw(bytes: Uint8Array, pageNumber: number, maxSide: number): Promise<Uint8Array | undefined> {
  const document = await openDocument(bytes);
  try {
    if (isFlow(document) || pageNumber < 1 || pageNumber > document.pageCount) return undefined;
    const { toPng } = await import('../documents/images/pixels.ts');
    return await document.withPage(pageNumber, async (page) => {
      const box = wholeOf(page);
      return toPng(await page.render({ box, zoom: page.zoomFor(box, maxSide / Math.max(box.width, box.height)) }));
    });
  } finally {
    document.close();
  }
}

/** A PNG of one page, in the proportions of its `width` and `height`. None for what cannot be opened or has no pages. */
export async function renderPreview(bytes: Uint8Array, page: number, maxSide: number): Promise<Uint8Array | undefined> {
  try {
    return await draw(bytes, page, maxSide);
  } catch (error) {
    if (error instanceof SightbridgeError) return undefined;
    throw error;
  }
}
