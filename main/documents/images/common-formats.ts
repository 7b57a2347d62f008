/** The formats that sharp decodes. */
import sharp, { type Sharp } from 'sharp';
import type { Decoder } from './decoder.ts';

export async function openCommonFormat(bytes: Uint8Array): Promise<Decoder> {
  // Cameras write files that draw warnings and are whole. The caller checks the size, to give a better message.
  const open = (page: number): Sharp =>
    sharp(bytes, { page, autoOrient: true, failOn: 'error', limitInputPixels: false });
  const first = await open(0).metadata();
  return {
    count: first.pages ?? 1,
    delays: first.delay,
    strip: (pages) => sharp(bytes, { pages, limitInputPixels: false }),
    async frame(index) {
      const { autoOrient } = index === 0 ? first : await open(index).metadata();
      return { ...autoOrient, decode: async () => open(index) };
    },
  };
}
