import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { textImage } from '../../support/pictures.js';

/** A JPEG of 20 megapixels. */
export async function largePhoto(caption) {
  const input = await textImage(caption, { size: 160 });
  return sharp({ create: { width: 5472, height: 3648, channels: 3, background: 'white' } })
    .composite([{ input }])
    .jpeg()
    .toBuffer();
}

/** A PNG of 25 MB. */
export function noise4k() {
  const raw = { width: 3840, height: 2160, channels: 3 };
  return sharp(randomBytes(raw.width * raw.height * raw.channels), { raw })
    .png({ compressionLevel: 0 })
    .toBuffer();
}
