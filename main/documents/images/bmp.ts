import sharp, { type Sharp } from 'sharp';
import { asBuffer } from '../format.ts';
import { mupdf, withObjects } from '../pdf/library.ts';
import type { Decoder } from './decoder.ts';

const OS2_HEADER_BYTES = 12;

/** MuPDF knows every kind of BMP. Going by way of PNG undoes its premultiplied alpha. */
async function decode(bytes: Uint8Array): Promise<Sharp> {
  const png = withObjects((own) => own(own(new mupdf.Image(own(new mupdf.Buffer(bytes)))).toPixmap()).asPNG());
  mupdf.emptyStore();
  return sharp(png, { limitInputPixels: false });
}

export function openBmp(bytes: Uint8Array): Decoder {
  const file = asBuffer(bytes);
  const [width, height] =
    file.readUInt32LE(14) === OS2_HEADER_BYTES
      ? [file.readUInt16LE(18), file.readUInt16LE(20)]
      : [file.readInt32LE(18), Math.abs(file.readInt32LE(22))];
  return { count: 1, frame: async () => ({ width, height, decode: () => decode(bytes) }) };
}
