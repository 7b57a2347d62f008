/** The formats that sharp decodes. */
import sharp, { type Sharp } from 'sharp';
import { asBuffer } from '../format.ts';
import type { Decoder } from './decoder.ts';

/** libvips sees only the first frame of an animated PNG, so the count comes from its `acTL` chunk. */
function animatedPngFrames(bytes: Uint8Array): number {
  const file = asBuffer(bytes);
  for (let at = 8; at + 12 <= file.length; at += 12 + file.readUInt32BE(at)) {
    const chunk = file.toString('latin1', at + 4, at + 8);
    if (chunk === 'acTL') return file.readUInt32BE(at + 8);
    if (chunk === 'IDAT') break;
  }
  return 1;
}

export async function openCommonFormat(bytes: Uint8Array): Promise<Decoder> {
  // Cameras write files that draw warnings and are whole. The caller checks the size, to give a better message.
  const open = (page: number): Sharp =>
    sharp(bytes, { page, autoOrient: true, failOn: 'error', limitInputPixels: false });
  const first = await open(0).metadata();
  return {
    count: first.format === 'png' ? animatedPngFrames(bytes) : (first.pages ?? 1),
    async frame(index) {
      const { autoOrient } = index === 0 ? first : await open(index).metadata();
      return { ...autoOrient, decode: async () => open(index) };
    },
  };
}
