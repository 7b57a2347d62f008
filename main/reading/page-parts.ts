/** Reads a part of a page by OCR, in the coordinates of the whole. */
import type { SourcePage, View } from '../documents/document.ts';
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

export async function recogniseView(page: SourcePage, wanted: View, recognise: Recognise): Promise<Content> {
  const box = intersection(wanted.box, wholeOf(page));
  const view = { ...wanted, box, zoom: page.zoomFor(box, wanted.zoom) };
  const { elements, notices } = await recognise(await page.render(view));
  const toPage = (found: Box): Box => {
    const { x, y, width, height } = scaled(found, 1 / view.zoom);
    return { x: x + Math.round(box.x), y: y + Math.round(box.y), width, height };
  };
  return {
    elements: moved(elements, toPage, 1 / view.zoom),
    notices: view.zoom < NOTABLY_REDUCED * wanted.zoom ? [...notices, REDUCED] : notices,
  };
}
