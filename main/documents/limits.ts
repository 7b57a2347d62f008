import { SightbridgeError } from '../protocol/errors.ts';

/** Above a 200-megapixel phone photo. */
const MAX_PIXELS = 250_000_000;
const MAX_PAGES = 20_000;
/** A notebook is parsed whole, as one string. */
export const MAX_NOTEBOOK_BYTES = 256 * 1024 * 1024;
/** For Word, PowerPoint and OFD files. */
export const ARCHIVE_LIMITS = {
  entries: 10_000,
  nameBytes: 512,
  folderDepth: 12,
  megabytes: 1024,
  /** Unpacked to packed. XML shrinks about 20 times, and a bomb 1,000 times. */
  ratio: 200,
  /** A file that unpacks to less may have any ratio. */
  harmlessMegabytes: 32,
  entryMegabytes: 128,
  /** Parsed XML takes up to 300 bytes a tag. These hold about 1,000 pages of Word. */
  xmlMegabytes: 64,
  xmlTags: 1_500_000,
  pictures: 2000,
  tableCells: 1_000_000,
};
/** Larger pages are read at a lower resolution. */
export const WORKING_PIXELS = 24_000_000;

const count = (value: number): string => value.toLocaleString('en');

export function checkPixels(width: number, height: number): void {
  if (width * height <= MAX_PIXELS) return;
  throw new SightbridgeError(
    'too_many_pixels',
    `The image declares ${count(width)} × ${count(height)} pixels, and the limit is ${MAX_PIXELS / 1e6} megapixels.`,
    'Crop it, or save it at a lower resolution.',
  );
}

export function checkPages(pageCount: number): void {
  if (pageCount <= MAX_PAGES) return;
  const message = `The file has ${count(pageCount)} pages, and the limit is ${count(MAX_PAGES)}.`;
  throw new SightbridgeError('too_many_pages', message, 'Split it into smaller files.');
}
