/** Moves and joins the parts of a page's reading. */
import { intersection, scaled, wholeOf } from '../page/box.ts';
import type { Page, View } from '../documents/document.ts';
import type { Notice } from '../protocol/notice.ts';
import type { Block, Box, Pixels, Reading, Word } from '../protocol/reading.ts';
import { REDUCED } from './page-notices.ts';

const NOTABLY_REDUCED = 0.6;

export type Content = Pick<Reading, 'text' | 'blocks' | 'notices'>;
export type Recognise = (pixels: Pixels) => Promise<Reading>;

export function contentOf(blocks: Block[], notices: Notice[] = []): Content {
  return { text: blocks.map((block) => block.text).join('\n\n'), blocks, notices };
}

export function hasNotice(content: Content, code: string): boolean {
  return content.notices.some((notice) => notice.code === code);
}

export function moveBoxes(blocks: Block[], move: (box: Box) => Box): Block[] {
  const moved = <Item extends Word>(item: Item): Item => ({ ...item, box: move(item.box) });
  return blocks.map((block) => ({
    ...block,
    box: move(block.box),
    lines: block.lines.map((line) => ({ ...moved(line), doubtful: line.doubtful.map(moved) })),
  }));
}

/** Reads a part of a page by OCR. The boxes are those of the whole page. */
export async function recogniseView(page: Page, wanted: View, recognise: Recognise): Promise<Content> {
  const box = intersection(wanted.box, wholeOf(page));
  const view = { ...wanted, box, zoom: page.zoomFor(box, wanted.zoom) };
  const { text, blocks, notices } = await recognise(await page.render(view));
  const toPage = (found: Box): Box => {
    const { x, y, width, height } = scaled(found, 1 / view.zoom);
    return { x: x + Math.round(box.x), y: y + Math.round(box.y), width, height };
  };
  return {
    text,
    blocks: moveBoxes(blocks, toPage),
    notices: view.zoom < NOTABLY_REDUCED * wanted.zoom ? [...notices, REDUCED] : notices,
  };
}
