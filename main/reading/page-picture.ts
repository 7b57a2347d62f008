/** A page's picture, together with where its text is in it. */
import { type Box, intersection, wholeOf } from '../page/box.ts';
import type { Pixels } from '../page/pixels.ts';
import type { Word } from '../page/text.ts';
import { linesOf } from '../page/tree.ts';
import { isUnplaced, type ReadPage } from '../protocol/page-result.ts';

export interface PagePicture {
  pixels: Pixels;
  /** In the picture's pixels. */
  lines: Pick<Word, 'text' | 'box'>[];
}

/** What was read of the page. */
function areaOfPage({ width, height }: ReadPage, region?: Box): Box {
  const whole = wholeOf({ width, height });
  return region ? intersection(region, whole) : whole;
}

/** The pictures of an unplaced page have no place on it, so their lines are not known. */
export function placePicture(pixels: Pixels, page: ReadPage, region?: Box): PagePicture {
  const placed = !isUnplaced(page);
  const area = placed ? areaOfPage(page, region) : wholeOf(pixels);
  const zoom = pixels.width / area.width;
  const toPicture = ({ x, y, width, height }: Box): Box => ({
    x: (x - area.x) * zoom,
    y: (y - area.y) * zoom,
    width: width * zoom,
    height: height * zoom,
  });
  const lines = placed ? linesOf(page) : [];
  return { pixels, lines: lines.map(({ text, box }) => ({ text, box: toPicture(box) })) };
}

/** The grey that shows what is drawn on a clear background: black behind light drawing, white behind dark. */
export function backdropOf({ data, channels }: Pixels): 0 | 255 {
  let balance = 0;
  for (let at = 0; channels === 4 && at < data.length; at += 4) balance += (data[at + 1] - 160) * data[at + 3];
  return balance > 0 ? 0 : 255;
}
