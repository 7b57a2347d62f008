import sharp, { type Sharp } from 'sharp';
import type { Pixels } from '../../page/pixels.ts';

// No image is opened twice, so libvips's cache would only hold memory.
sharp.cache(false);

export function fromPixels({ data, width, height, channels }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels }, limitInputPixels: false });
}

function isOpaque(rgba: Uint8Array): boolean {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] !== 255) return false;
  return true;
}

/** As 8-bit sRGB, with alpha only where it is used, so that equal pictures give equal bytes. */
export async function toPixels(image: Sharp): Promise<Pixels> {
  const { data, info } = await image
    .toColourspace('srgb')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  const pixels: Pixels = { data, width: info.width, height: info.height, channels: info.channels === 4 ? 4 : 3 };
  return pixels.channels === 4 && isOpaque(data) ? toPixels(fromPixels(pixels).removeAlpha()) : pixels;
}

export function toPng(pixels: Pixels): Promise<Uint8Array> {
  return fromPixels(pixels).png().toBuffer();
}
