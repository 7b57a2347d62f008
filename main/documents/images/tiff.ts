/** What a TIFF says of its images and sharp does not pass on: which are thumbnails, and which have tall pixels. */
import { openCommonFormat } from './common-formats.ts';
import type { Decoder, Frame } from './decoder.ts';
import { fromPixels, toPixels } from './pixels.ts';

interface Directory {
  index: number;
  /** A smaller copy of another image. */
  reduced: boolean;
  /** How much taller than wide a pixel is. */
  tallness: number;
}

const CLASSIC_TIFF = 42;
const TAG = { subfileType: 254, xResolution: 282, yResolution: 283 };
const ENTRY_BYTES = 12;
/** A standard fax has 204 by 98 dots per inch. Other proportions are more often a wrong label. */
const isFaxLike = (tallness: number): boolean => Math.abs(tallness - 2) < 0.2;

function readDirectories(bytes: Uint8Array, count: number): Directory[] {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const little = bytes[0] === 0x49;
  const short = (at: number): number => (at + 2 <= bytes.length ? file.getUint16(at, little) : 0);
  const long = (at: number): number => (at + 4 <= bytes.length ? file.getUint32(at, little) : 0);
  let start = short(2) === CLASSIC_TIFF ? long(4) : 0;
  return Array.from({ length: count }, (_, index) => {
    const entries = Array.from({ length: start && short(start) }, (_entry, entry) => start + 2 + ENTRY_BYTES * entry);
    const values = new Map(entries.map((at) => [short(at), long(at + 8)]));
    const fraction = (at?: number): number => (at ? long(at) / long(at + 4) : 1);
    start &&= long(start + 2 + ENTRY_BYTES * entries.length);
    return {
      index,
      reduced: values.get(TAG.subfileType) === 1,
      tallness: fraction(values.get(TAG.xResolution)) / fraction(values.get(TAG.yResolution)),
    };
  });
}

function stretched({ width, height, decode }: Frame, tallness: number): Frame {
  const size = { width, height: Math.round(height * tallness) };
  return { ...size, decode: async () => fromPixels(await toPixels((await decode()).resize({ ...size, fit: 'fill' }))) };
}

export async function openTiff(bytes: Uint8Array): Promise<Decoder> {
  const images = await openCommonFormat(bytes);
  const all = readDirectories(bytes, images.count);
  const pages = all.every(({ reduced }) => reduced) ? all : all.filter(({ reduced }) => !reduced);
  return {
    count: pages.length,
    async frame(page) {
      const { index, tallness } = pages[page];
      const frame = await images.frame(index);
      return isFaxLike(tallness) ? stretched(frame, tallness) : frame;
    },
  };
}
