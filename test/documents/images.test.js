import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { renderPreview } from '../../main/reading/preview.ts';
import { keyFramesOf } from '../../main/documents/images/key-frames.ts';
import { openDocument } from '../../main/documents/open.ts';
import { textImage } from '../support/pictures.js';
import { codesOf, fixture, methodsOf, read } from './analysis.js';
import { buildPdf, show } from './pdfs.js';

const SIZE = { size: 32, width: 256, height: 96 };
const [first, second] = await Promise.all(['Invoice 4821', 'Receipt 9365'].map((text) => textImage(text, SIZE)));
const both = () => sharp([first, second], { join: { animated: true } });

async function bmp({ bits, topDown = false }) {
  const {
    data,
    info: { width, height },
  } = await sharp(first).flip(!topDown).toColourspace('b-w').raw().toBuffer({ resolveWithObject: true });
  const greys = (values, bytes) => Buffer.from([...values].flatMap((grey) => [grey, grey, grey, 0].slice(0, bytes)));
  const palette = bits === 8 ? greys(Array(256).keys(), 4) : Buffer.alloc(0);
  const pixels = greys(data, bits / 8);
  const start = 54 + palette.length;
  const header = Int32Array.from([
    start + pixels.length,
    0,
    start,
    40,
    width,
    topDown ? -height : height,
    1 + (bits << 16),
    0,
    0,
    0,
    0,
    0,
    0,
  ]);
  return Buffer.concat([Buffer.from('BM'), Buffer.from(header.buffer), palette, pixels]);
}

async function inkOnClear(colour) {
  const alpha = await sharp(first).negate().toColourspace('b-w').png().toBuffer();
  return sharp({ create: { width: 256, height: 96, channels: 3, background: colour } })
    .joinChannel(alpha)
    .png()
    .toBuffer();
}

describe('images', () => {
  test.for([
    ['a palette PNG', () => sharp(first).png({ palette: true }).toBuffer()],
    ['a 16-bit PNG', () => sharp(first).toColourspace('rgb16').png().toBuffer()],
    ['a 16-bit grey PNG with alpha', () => sharp(first).ensureAlpha().toColourspace('grey16').png().toBuffer()],
    ['a PNG of white on clear', () => inkOnClear('white')],
    ['a PNG of black on clear', () => inkOnClear('black')],
    ['a CMYK JPEG', () => sharp(first).toColourspace('cmyk').jpeg({ quality: 95 }).toBuffer()],
    [
      'a JPEG with an EXIF orientation',
      () => sharp(first).rotate(270).withMetadata({ orientation: 6 }).jpeg({ quality: 95 }).toBuffer(),
    ],
    ['a WebP', () => sharp(first).webp().toBuffer()],
    ['a GIF', () => sharp(first).gif().toBuffer()],
    ['an AVIF', () => sharp(first).avif({ effort: 0, quality: 80 }).toBuffer()],
    ['a HEIC', async () => fixture('invoice.heic')],
    ['a fax TIFF', () => sharp(first).toColourspace('b-w').tiff({ compression: 'ccittfax4', bitdepth: 1 }).toBuffer()],
    ['a 24-bit BMP', () => bmp({ bits: 24 })],
    ['a palette BMP', () => bmp({ bits: 8 })],
    ['a top-down 32-bit BMP whose fourth byte is unused', () => bmp({ bits: 32, topDown: true })],
  ])('%s is read', async ([, make]) => {
    expect(await read(await make())).toMatchObject({
      status: 'done',
      text: 'Invoice 4821',
      notices: [],
      pageCount: 1,
      pages: [{ method: 'ocr', width: 256, height: 96 }],
    });
  });

  test('every page of a TIFF is read', async () => {
    const tiff = await both().tiff({ compression: 'lzw' }).toBuffer();
    expect((await read(tiff)).text).toBe('## Page 1\n\nInvoice 4821\n\n## Page 2\n\nReceipt 9365');
    expect(await read(tiff, { pages: '2' })).toMatchObject({
      text: 'Receipt 9365',
      pageCount: 2,
      pages: [{ number: 2 }],
    });
  });

  test("a TIFF's smaller copies are not pages", async () => {
    const tiff = await sharp(first)
      .tiff({ pyramid: true, tile: true, tileWidth: 64, tileHeight: 64, compression: 'lzw' })
      .toBuffer();
    expect((await sharp(tiff).metadata()).pages).toBeGreaterThan(1);
    expect(await read(tiff)).toMatchObject({ text: 'Invoice 4821', pageCount: 1 });
  });

  test('a fax with tall pixels is read in its true proportions', async () => {
    const options = { compression: 'ccittfax4', bitdepth: 1, xres: 8, yres: 4 };
    const fax = await sharp(first).resize(256, 48, { fit: 'fill' }).toColourspace('b-w').tiff(options).toBuffer();
    expect(await read(fax)).toMatchObject({ text: 'Invoice 4821', pages: [{ width: 256, height: 96 }] });
  });

  test.for(['gif', 'webp'])('an animated %s gives each frame whose text differs', async (format) => {
    const dimmed = await textImage('Invoice 4821', { ...SIZE, background: [0.8, 0.8, 0.8] });
    const frames = [first, dimmed, second, first];
    const bytes = await sharp(frames, { join: { animated: true } })
      .toFormat(format)
      .toBuffer();
    expect(await read(bytes, { outlineOver: 2, maxPages: 2 })).toMatchObject({
      text: '## Page 1\n\nInvoice 4821\n\n## Page 3\n\nReceipt 9365',
      pageCount: 4,
      notices: [{ code: 'animation', message: expect.stringContaining('its 4 frames') }],
    });
    expect((await read(bytes, { pages: '2' })).text).toBe('Invoice 4821');
  });

  test('an animated PNG has each frame drawn over the one before', async () => {
    const square = (side, background) =>
      sharp({ create: { width: side, height: side, channels: 4, background } })
        .png()
        .toBuffer();
    const dataOf = (png) => png.subarray(png.indexOf('IDAT') + 4, png.indexOf('IEND') - 8);
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
    const chunk = (type, ...parts) => {
      const body = Buffer.concat([Buffer.from(type), ...parts]);
      return Buffer.concat([words(body.length - 4), body, words(crc32(body))]);
    };
    const control = (side, at, disposal) => chunk('fcTL', words(0, side, side, at, at, 0), Buffer.from([disposal, 1]));
    const [white, black, clear] = await Promise.all([square(4, 'white'), square(2, 'black'), square(4, 'transparent')]);
    const document = await openDocument(
      Buffer.concat([
        white.subarray(0, 33),
        control(4, 0, 0),
        chunk('IDAT', dataOf(white)),
        control(2, 2, 2),
        chunk('fdAT', words(0), dataOf(black)),
        control(4, 0, 0),
        chunk('fdAT', words(0), dataOf(clear)),
      ]),
    );
    const corners = [];
    for (const number of [2, 3, 1]) {
      const { data } = await document.withPage(number, (page) =>
        page.render({ box: { x: 0, y: 0, width: 4, height: 4 }, zoom: 1 }),
      );
      corners.push(`${data[0]} ${data.at(-1)}`);
    }
    expect(corners).toEqual(['255 0', '255 255', '255 255']);
    expect(await document.keyFrames(async () => {})).toEqual({ numbers: [1, 2, 3], passedOver: 0 });
  });

  test('of a long animation, a frame that only flashes up is among those that are read', async () => {
    const frames = Array.from({ length: 40 }, (_, index) => ({
      pixels: new Uint8Array(4000).fill(255, 4 * index, 4 * index + (index === 27 ? 900 : 4)),
      milliseconds: 100,
    }));
    const { numbers, passedOver } = await keyFramesOf({ frames, count: 40 }, async () => {});
    expect([numbers.length, passedOver]).toEqual([12, 28]);
    expect(numbers).toEqual(expect.arrayContaining([1, 28, 40]));
  });

  test('a white A4 page is blank, and has no text', async () => {
    const answer = await read(
      await sharp({ create: { width: 1240, height: 1754, channels: 3, background: 'white' } })
        .png()
        .toBuffer(),
    );
    expect([answer.status, answer.text, methodsOf(answer), codesOf(answer)]).toEqual([
      'done',
      '',
      ['blank'],
      ['blank'],
    ]);
  });

  test('a region is read alone, with boxes on the whole upright image', async () => {
    const tall = await sharp([first, second], { join: { across: 1 } })
      .png()
      .toBuffer();
    const turned = await sharp(tall).rotate(270).withMetadata({ orientation: 6 }).jpeg({ quality: 95 }).toBuffer();
    const {
      text,
      pages: [page],
    } = await read(turned, { region: { x: 10, y: 96, width: 900, height: 900 } });
    expect([text, page.width, page.height]).toEqual(['Receipt 9365', 256, 192]);
    expect(page.lines[0].box.y).toBeGreaterThan(110);
  });
});

describe('previews', () => {
  const sizeOf = async (png) =>
    sharp(png)
      .metadata()
      .then(({ format, width, height }) => [format, width, height]);

  test('are upright, in proportion, and never enlarge an image', async () => {
    const turned = await sharp(first).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer();
    expect(await sizeOf(await renderPreview(turned, 1, 128))).toEqual(['png', 128, 48]);
    expect(await sizeOf(await renderPreview(turned, 1, 1000))).toEqual(['png', 256, 96]);
    const pdf = buildPdf(['', { content: show('Wide', 72, 700), rotate: 90 }]);
    expect(await sizeOf(await renderPreview(pdf, 2, 440))).toEqual(['png', 440, 340]);
  });

  test('are absent for a missing page, a protected PDF and a notebook', async () => {
    const locked = buildPdf([''], { saveOptions: 'encrypt=aes-256,user-password=open' });
    expect(await renderPreview(first, 2, 100)).toBeUndefined();
    expect(await renderPreview(locked, 1, 100)).toBeUndefined();
    expect(await renderPreview(Buffer.from('{"cells":[]}'), 1, 100)).toBeUndefined();
  });
});
