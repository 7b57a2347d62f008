/** Reads a part of a page by OCR, in the coordinates of the whole. */
import type { SourcePage, PageCrop } from '../documents/document.ts';
import { type Box, intersection, scaled, wholeOf } from '../page/box.ts';
import type { Content, Page } from '../page/elements.ts';
import type { Pixels } from '../page/pixels.ts';
import { moved } from '../page/tree.ts';
import { REDUCED } from './page-notices.ts';

/** At less than this share of the wanted resolution, small print may be lost. */
const NOTABLY_REDUCED = 0.6;

export type Recognise = (pixels: Pixels) => Promise<Page>;

export function hasNotice(content: Content, code: string): boolean {
  return content.notices.some((notice) => notice.code === code);
}

/** From the pixels of a page to those of its crop, and back. */
export function framesOf({ box, zoom }: PageCrop): Record<'toCrop' | 'toPage', (box: Box) => Box> {
  const [left, top] = [Math.round(box.x), Math.round(box.y)];
  return {
    toCrop: (whole) => scaled({ ...whole, x: whole.x - left, y: whole.y - top }, zoom),
    toPage(found) {
      const { x, y, width, height } = scaled(found, 1 / zoom);
      return { x: x + left, y: y + top, width, height };
    },
  };
}

export async function recogniseCrop(page: SourcePage, wanted: PageCrop, recognise: Recognise): Promise<Content> {
  const box = intersection(wanted.box, wholeOf(page));
  const crop = { ...wanted, box, zoom: page.zoomFor(box, wanted.zoom) };
  const { elements, notices, background } = await recognise(await page.render(crop));
  return {
    background,
    elements: moved(elements, framesOf(crop).toPage, 1 / crop.zoom),
    notices: crop.zoom < NOTABLY_REDUCED * wanted.zoom ? [...notices, REDUCED] : notices,
  };
}
