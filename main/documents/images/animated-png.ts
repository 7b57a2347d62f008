/** libvips sees only the first frame of an animated PNG. Each is decoded as a PNG of its own, and drawn over the last. */
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { asBuffer } from '../format.ts';
import type { Decoder } from './decoder.ts';
import { fromPixels } from './pixels.ts';

interface StoredFrame {
  /** Its `fcTL` chunk. */
  control: Buffer;
  data: Buffer[];
}

const SIGNATURE_BYTES = 8;
const PALETTE_CHUNKS = ['PLTE', 'tRNS'];
/** Places in an `fcTL` chunk. */
const AT = { size: 4, x: 12, y: 16, delay: 20, delayUnit: 22, disposal: 24, blend: 25 };
const DISPOSAL = { clear: 1, restore: 2 };
const BLEND_OVER = 1;

function* chunksOf(file: Buffer): Generator<[type: string, data: Buffer]> {
  for (let at = SIGNATURE_BYTES; at + 12 <= file.length; at += 12 + file.readUInt32BE(at))
    yield [file.toString('latin1', at + 4, at + 8), file.subarray(at + 8, at + 8 + file.readUInt32BE(at))];
}

function chunk(type: string, data: Buffer): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data], data.length + 12);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), data.length + 8);
  return whole;
}

function drawOver(canvas: Buffer, at: number, row: Buffer): void {
  for (let from = 0; from < row.length; from += 4, at += 4) {
    const [alpha, under] = [row[from + 3], (canvas[at + 3] * (255 - row[from + 3])) / 255];
    if (alpha === 0) continue;
    for (let channel = 0; channel < 3; channel++)
      canvas[at + channel] = (row[from + channel] * alpha + canvas[at + channel] * under) / (alpha + under);
    canvas[at + 3] = alpha + under;
  }
}

/** Undefined for a still picture. */
export function openAnimatedPng(bytes: Uint8Array): Decoder | undefined {
  const file = asBuffer(bytes);
  const frames: StoredFrame[] = [];
  const palette: Buffer[] = [];
  for (const [type, data] of chunksOf(file)) {
    if (PALETTE_CHUNKS.includes(type)) palette.push(chunk(type, data));
    if (type === 'fcTL') frames.push({ control: data, data: [] });
    if (type === 'IDAT' || type === 'fdAT') frames.at(-1)?.data.push(type === 'IDAT' ? data : data.subarray(4));
  }
  if (frames.length < 2) return undefined;
  const [[, header]] = chunksOf(file);
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  /** The canvas as frame `next` finds it. */
  let state: { next: number; canvas: Buffer } | undefined;

  async function draw({ control, data }: StoredFrame, before: Buffer): Promise<{ shown: Buffer; after: Buffer }> {
    const [across, down, x, y] = [AT.size, AT.size + 4, AT.x, AT.y].map((at) => control.readUInt32BE(at));
    if (x + across > width || y + down > height) throw new Error('a frame lies outside the picture');
    const ownHeader = chunk('IHDR', Buffer.concat([control.subarray(AT.size, AT.x), header.subarray(8)]));
    const chunks = [ownHeader, ...palette, chunk('IDAT', Buffer.concat(data)), chunk('IEND', Buffer.alloc(0))];
    const png = sharp(Buffer.concat([file.subarray(0, SIGNATURE_BYTES), ...chunks]));
    const own = await png.toColourspace('srgb').ensureAlpha().raw({ depth: 'uchar' }).toBuffer();
    const shown = Buffer.from(before);
    for (let row = 0; row < down; row++) {
      const [at, pixels] = [4 * ((y + row) * width + x), own.subarray(4 * row * across, 4 * (row + 1) * across)];
      if (control[AT.blend] === BLEND_OVER) drawOver(shown, at, pixels);
      else shown.set(pixels, at);
      if (control[AT.disposal] === DISPOSAL.clear) before.fill(0, at, at + pixels.length);
    }
    return { shown, after: Object.values(DISPOSAL).includes(control[AT.disposal]) ? before : shown };
  }

  async function shownAt(index: number): Promise<Buffer> {
    if (!state || state.next > index) state = { next: 0, canvas: Buffer.alloc(4 * width * height) };
    for (;;) {
      const { shown, after } = await draw(frames[state.next], state.canvas);
      state = { next: state.next + 1, canvas: after };
      if (state.next > index) return shown;
    }
  }

  return {
    count: frames.length,
    delays: frames.map(
      ({ control }) => (1000 * control.readUInt16BE(AT.delay)) / (control.readUInt16BE(AT.delayUnit) || 100),
    ),
    frame: async (index) => ({
      width,
      height,
      decode: async () => fromPixels({ data: await shownAt(index), width, height, channels: 4 }),
    }),
  };
}
