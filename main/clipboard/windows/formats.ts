/** The layouts of what Windows keeps on the clipboard. */

const FILE_HEADER_BYTES = 14;
const INFO_HEADER_BYTES = 40;
const MASKS_BYTES = 12;
const COLOUR_BYTES = 4;
const BI_BITFIELDS = 3;

/** The masks follow the short header. A longer one holds them, but Windows may repeat them after it. */
function hasMasksAfterHeader(dib: Buffer, headerBytes: number): boolean {
  const masksAt = (start: number): Buffer => dib.subarray(start, start + MASKS_BYTES);
  return dib.readUInt32LE(16) === BI_BITFIELDS && masksAt(headerBytes).equals(masksAt(INFO_HEADER_BYTES));
}

/** A device-independent bitmap is a BMP file without its first header, which says where the pixels begin. */
export function dibToBmp(dib: Buffer): Buffer | undefined {
  if (dib.length < INFO_HEADER_BYTES) return undefined;
  const headerBytes = dib.readUInt32LE(0);
  const bitsPerPixel = dib.readUInt16LE(14);
  const colours = dib.readUInt32LE(32) || (bitsPerPixel <= 8 ? 2 ** bitsPerPixel : 0);
  const pixelsAt = headerBytes + (hasMasksAfterHeader(dib, headerBytes) ? MASKS_BYTES : 0) + colours * COLOUR_BYTES;
  if (pixelsAt >= dib.length) return undefined;
  const header = Buffer.alloc(FILE_HEADER_BYTES);
  header.write('BM');
  header.writeUInt32LE(FILE_HEADER_BYTES + dib.length, 2);
  header.writeUInt32LE(FILE_HEADER_BYTES + pixelsAt, 10);
  return Buffer.concat([header, dib]);
}

export function bmpToDib(bmp: Uint8Array): Uint8Array {
  return bmp.subarray(FILE_HEADER_BYTES);
}

const DROP_HEADER_BYTES = 20;

/** The paths of CF_HDROP. Each ends in a zero, and an empty one ends the list. */
export function droppedPaths(drop: Buffer): string[] {
  if (drop.length < DROP_HEADER_BYTES) return [];
  const isWide = drop.readUInt32LE(16) !== 0;
  const [list] = drop.toString(isWide ? 'utf16le' : 'latin1', drop.readUInt32LE(0)).split('\0\0');
  return list.split('\0').filter(Boolean);
}
