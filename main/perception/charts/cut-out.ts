import { toHex } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import type { Rect } from '../../page/rect.ts';
import { fromPixels } from '../image/view.ts';

/** In pixels. Text at the very edge of a picture is taken to be cut off. */
export const MARGIN = 36;

/** The rectangle on plain paper with a margin, turned anticlockwise and enlarged. */
export async function cutOut(
  pixels: Pixels,
  rect: Rect,
  paper: number,
  angle: number = 0,
  zoom: number = 1,
): Promise<Pixels> {
  const background = toHex(paper);
  const [left, top] = [Math.max(0, Math.floor(rect.left)), Math.max(0, Math.floor(rect.top))];
  const width = Math.min(pixels.width, Math.ceil(rect.right)) - left;
  const height = Math.min(pixels.height, Math.ceil(rect.bottom)) - top;
  const { data, info } = await fromPixels(pixels)
    .extract({ left, top, width, height })
    .resize(width * zoom)
    .rotate(-angle, { background })
    .extend({ top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN, background })
    .removeAlpha()
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: 3 };
}
