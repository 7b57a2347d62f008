/** The layouts of what Windows keeps on the clipboard. */

const FILE_HEADER_BYTES = 14;
const INFO_HEADER_BYTES = 40;
const MASKS_BYTES = 12;
const COLOUR_BYTES = 4;
const BI_BITFIELDS = 3;

/**
 * A device-independent bitmap is a BMP file without its first header. A long second header is cut to the short one, as
 * programs fill in its alpha mask and colour space carelessly, and a decoder that trusts them gives a blank picture.
 */
export function dibToBmp(dib: Buffer): Buffer | undefined {
  if (dib.length < INFO_HEADER_BYTES) return undefined;
  const masks = dib.subarray(INFO_HEADER_BYTES).subarray(0, dib.readUInt32LE(16) === BI_BITFIELDS ? MASKS_BYTES : 0);
  // The masks follow a short header. A long one holds them in that same place, and Windows may repeat them after it.
  const afterHeader = dib.subarray(dib.readUInt32LE(0));
  const body = afterHeader.subarray(afterHeader.subarray(0, masks.length).equals(masks) ? masks.length : 0);
  const bitsPerPixel = dib.readUInt16LE(14);
  const paletteBytes = COLOUR_BYTES * (dib.readUInt32LE(32) || (bitsPerPixel <= 8 ? 2 ** bitsPerPixel : 0));
  if (paletteBytes >= body.length) return undefined;
  const bmp = Buffer.concat([Buffer.alloc(FILE_HEADER_BYTES), dib.subarray(0, INFO_HEADER_BYTES), masks, body]);
  bmp.write('BM');
  bmp.writeUInt32LE(bmp.length, 2);
  bmp.writeUInt32LE(bmp.length - body.length + paletteBytes, 10);
  bmp.writeUInt32LE(INFO_HEADER_BYTES, FILE_HEADER_BYTES);
  return bmp;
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
