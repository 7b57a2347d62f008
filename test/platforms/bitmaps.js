/** The bitmaps that programs put on the clipboard of Windows, made from a PNG. */
import sharp from 'sharp';

const COLOUR_MASKS = Buffer.from(Uint32Array.of(0xff_00_00, 0xff_00, 0xff).buffer);
const GREYS = Buffer.from(Uint32Array.from({ length: 256 }, (_, grey) => grey * 0x01_01_01).buffer);

/** At 32 bits the fourth byte is zero, as after a capture of the screen. */
export async function toDib(png, { bits = 32, headerBytes = 40, masks = [], isTopDown = false } = {}) {
  const { data, info } = await sharp(png).flip(!isTopDown).greyscale().raw().toBuffer({ resolveWithObject: true });
  const header = Buffer.alloc(headerBytes);
  header.writeUInt32LE(headerBytes, 0);
  header.writeInt32LE(info.width, 4);
  header.writeInt32LE(isTopDown ? -info.height : info.height, 8);
  header.writeUInt16LE(1, 12);
  header.writeUInt16LE(bits, 14);
  header.writeUInt32LE(masks.length > 0 ? 3 : 0, 16);
  if (masks.includes('inside')) COLOUR_MASKS.copy(header, 40);
  if (masks.includes('alpha')) header.writeUInt32LE(0xff_00_00_00, 52);
  const rowBytes = Math.ceil((info.width * bits) / 32) * 4;
  const pixels = Buffer.alloc(rowBytes * info.height);
  for (const [index, grey] of data.entries()) {
    const at = Math.floor(index / info.width) * rowBytes + (index % info.width) * (bits / 8);
    pixels.fill(grey, at, at + Math.min(3, bits / 8));
  }
  return Buffer.concat([
    header,
    ...(masks.includes('after') ? [COLOUR_MASKS] : []),
    ...(bits === 8 ? [GREYS] : []),
    pixels,
  ]);
}
