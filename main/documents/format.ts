/** Tells a file's format from its content. */
import { SightbridgeError } from '../protocol/errors.ts';
import type { FileBytes } from './document.ts';

export type ImageFormat = 'PNG' | 'JPEG' | 'WebP' | 'GIF' | 'BMP' | 'TIFF' | 'HEIC' | 'AVIF';
const PACKAGE_FORMATS = ['Word document', 'PowerPoint presentation', 'OFD document'] as const;
export type PackageFormat = (typeof PACKAGE_FORMATS)[number];
export type Format = ImageFormat | PackageFormat | 'PDF' | 'notebook';

const HEAD_BYTES = 4096;
const TAIL_BYTES = 65_536;
const SUPPORTED =
  'Give a PNG, JPEG, WebP, GIF, BMP, TIFF, HEIC or AVIF image, a PDF, a Word, PowerPoint or OFD file, or a Jupyter notebook.';
const EXPORT = 'Export it as a PDF, and read that.';
const READ_AS_TEXT = 'Open it as text.';

const SIGNATURES: [RegExp, Format][] = [
  [/^\x89PNG/, 'PNG'],
  [/^\xff\xd8\xff/, 'JPEG'],
  [/^RIFF.{4}WEBP/s, 'WebP'],
  [/^GIF8[79]a/, 'GIF'],
  [/^BM.{12}[\x0c-\x7c]\0\0\0/s, 'BMP'],
  [/^(?:II[*+]\0|MM\0[*+])/, 'TIFF'],
  [/^.{4}ftyp(?:.{4}){0,8}?avi[fs]/s, 'AVIF'],
  [/^.{4}ftyp(?:hei[cx]|hev[cx]|m[is]f1)/s, 'HEIC'],
  // Any JSON object, in UTF-8 or UTF-16; the notebook reader looks closer.
  [/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*\{[\s\0]*"/, 'notebook'],
  // Mail gateways and web servers put lines before a PDF's header. An archive may hold one uncompressed.
  [/^(?!PK\x03\x04).{0,1024}%PDF-\d/s, 'PDF'],
];

/** By the names of their members. A ZIP lists them at its end, so the tail is matched too. */
const PACKAGES: [RegExp, PackageFormat][] = [
  [/^PK\x03\x04.*word[/\\](?:document|_rels|styles)/s, 'Word document'],
  [/^PK\x03\x04.*ppt[/\\](?:presentation|_rels|slide)/s, 'PowerPoint presentation'],
  [/^PK\x03\x04.*(?:OFD\.xml|Doc_\d+[/\\])/s, 'OFD document'],
];

/** Files that people bring by mistake. */
const STRANGERS: [RegExp, kind: string, fix: string][] = [
  [/^PK\x03\x04.*xl\//s, 'an Excel workbook', EXPORT],
  [/^PK\x03\x04.*opendocument/s, 'an OpenDocument file', EXPORT],
  [/^PK\x03\x04/, 'a ZIP archive, or a document packed as one', 'Unpack it, or export it as a PDF.'],
  [/^\xd0\xcf\x11\xe0/, 'an old or password-protected Word, Excel or PowerPoint file', EXPORT],
  [/^\{\\rtf/, 'a rich-text document', EXPORT],
  [/^(?:.{4}ftyp|\x1a\x45\xdf\xa3)/s, 'a video or sound recording', 'Take a screenshot of the frame that matters.'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the file itself', 'Run `git lfs pull`, then try again.'],
  [
    /^[^\0]*<(?:!doctype html|html)/i,
    'a web page',
    'Open it as text. If it was meant to be a download, fetch it again.',
  ],
  [/^[^\0]*<svg/, 'an SVG drawing', 'Open it as text, or export it as a PNG.'],
  [/^[^\0-\x08]*$/, 'plain text', READ_AS_TEXT],
];

export function unsupported(kind: string, fix: string = READ_AS_TEXT): SightbridgeError {
  return new SightbridgeError('unsupported_format', `The file is ${kind}, which Sightbridge does not read.`, fix);
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export const allOf = (bytes: FileBytes): Uint8Array => bytes.subarray(0, bytes.length);

export const isPackage = (format: Format): format is PackageFormat => PACKAGE_FORMATS.some((one) => one === format);

export function detectFormat(bytes: FileBytes): Format {
  if (bytes.length === 0) throw new SightbridgeError('empty_file', 'The file is empty.', 'Save or copy it again.');
  const head = asBuffer(bytes.subarray(0, HEAD_BYTES)).toString('latin1');
  const known = SIGNATURES.find(([signature]) => signature.test(head));
  if (known) return known[1];
  const ends =
    head + asBuffer(bytes.subarray(Math.max(HEAD_BYTES, bytes.length - TAIL_BYTES), bytes.length)).toString('latin1');
  const packed = PACKAGES.find(([members]) => members.test(ends));
  if (packed) return packed[1];
  const [, kind = 'damaged or of an unknown kind', fix = SUPPORTED] = STRANGERS.find(([sign]) => sign.test(ends)) ?? [];
  throw unsupported(kind, fix);
}
