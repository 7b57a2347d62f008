import decode from 'heic-decode';
import type { Decoder } from './decoder.ts';
import { fromPixels } from './pixels.ts';

/** What `decode.all` gives; the package's types leave most of it out. */
interface Images extends Array<{ width: number; height: number; decode(): Promise<{ data: Uint8ClampedArray }> }> {
  dispose(): void;
}

export async function openHeic(bytes: Uint8Array): Promise<Decoder> {
  const images = (await decode.all({ buffer: bytes })) as unknown as Images;
  return {
    count: images.length,
    async frame(index) {
      const { width, height } = images[index];
      return {
        width,
        height,
        async decode() {
          const { data } = await images[index].decode();
          return fromPixels({ data: new Uint8Array(data.buffer), width, height, channels: 4 });
        },
      };
    },
    close: () => images.dispose(),
  };
}
