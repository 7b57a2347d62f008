import sharp from 'sharp';
import type { Pixels } from '../protocol/reading.ts';
import type { LineImage, Ocr, OcrOptions } from './contract.ts';
import { layOutSpans } from './layout/spans.ts';
import { createRecogniser } from './recognition/recogniser.ts';

const INK = 64;

async function cutLines({ data, width, height, channels }: Pixels): Promise<LineImage[]> {
  const grey = await sharp(data, { raw: { width, height, channels } }).flatten({ background: '#888' })
    .greyscale().raw().toBuffer();
  const ink = grey.map((value) => Math.min(255, 1.4 * Math.abs(value - grey[0])));
  const lines: LineImage[] = [];
  for (let y = 0, top = 0; y <= height; y++) {
    if (y < height && ink.subarray(y * width, (y + 1) * width).some((value) => value > INK)) continue;
    const box = { x: 0, y: top, width, height: y - top };
    if (box.height > 4) lines.push({ ink: ink.subarray(top * width, y * width), box });
    top = y + 1;
  }
  return lines;
}

export async function createOcr(options: OcrOptions = {}): Promise<Ocr> {
  const recogniser = await createRecogniser(options);
  return {
    async read(pixels, signal) {
      const lines = await cutLines(pixels);
      const spans = (await recogniser.read(lines, signal)).map(({ characters }, index) => (
        { text: characters.map(({ text }) => text).join(''), box: lines[index].box, monospaced: false }));
      return layOutSpans(spans.filter(({ text }) => text), pixels.width, pixels.height);
    },
    release: () => recogniser.release(),
  };
}
