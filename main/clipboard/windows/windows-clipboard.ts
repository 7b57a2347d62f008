/** The clipboard of Windows. No image is decoded here: the bridge reads PNG and every kind of BMP. */
import { watchCounter } from '../change-counter.ts';
import type { CopiedImage, Offer, SystemClipboard } from '../system-clipboard.ts';
import { bmpToDib, dibToBmp, droppedPaths } from './formats.ts';
import { countCopies, listFormats, readFormats, writeFormats } from './win32.ts';

async function offer(): Promise<Offer> {
  const formats = await listFormats();
  return {
    formats,
    hasText: formats.includes('CF_UNICODETEXT'),
    hasImage: formats.includes('PNG') || formats.includes('CF_DIB'),
    hasFiles: formats.includes('CF_HDROP'),
  };
}

/** Windows makes CF_DIB from any other kind of bitmap. CF_DIBV5 adds only an alpha channel, which many programs leave at zero. */
async function readImage(): Promise<CopiedImage | undefined> {
  const [png, dib] = await readFormats('PNG', 'CF_DIB');
  if (png) return { bytes: png, mediaType: 'image/png', dib };
  const bytes = dib && dibToBmp(dib);
  return bytes && { bytes, mediaType: 'image/bmp' };
}

export const windowsClipboard: SystemClipboard = {
  offer,
  read: async (format) => (await readFormats(format))[0],
  readImage,
  readFiles: async () => (await readFormats('CF_HDROP')).flatMap((drop) => (drop ? droppedPaths(drop) : [])),
  writeImage: ({ bytes, mediaType, dib }) =>
    writeFormats(mediaType === 'image/bmp' ? { CF_DIB: bmpToDib(bytes) } : { PNG: bytes, ...(dib && { CF_DIB: dib }) }),
  writeText: (text) => writeFormats({ CF_UNICODETEXT: Buffer.from(`${text}\0`, 'utf16le') }),
  watch: (onCopy) => watchCounter(countCopies, onCopy),
  close: () => {},
};
