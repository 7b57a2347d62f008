import QRCode from 'qrcode';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { TestHome } from '../support/home.js';
import { scannedPdf, textImage } from '../support/pictures.js';

const home = new TestHome();
afterAll(() => home.dispose());

/** Each part is `[PNG or SVG bytes, left, top]`, on white. */
async function collage(name, width, height, parts) {
  const canvas = sharp({ create: { width, height, channels: 3, background: '#fff' } });
  return home.write(
    name,
    await canvas
      .composite(parts.map(([input, left, top]) => ({ input, left, top })))
      .png()
      .toBuffer(),
  );
}

const svg = (width, height, shapes) =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`);

test('detailed decodes every QR code, and says where it is', async () => {
  const [link, wifi] = ['https://example.com/pay?order=48213', 'WIFI:S:访客;T:WPA;;'];
  const file = await collage('codes.png', 800, 320, [
    [await textImage('Scan to pay'), 300, 0],
    [await QRCode.toBuffer(link), 40, 100],
    [await QRCode.toBuffer(wifi), 600, 100],
  ]);
  const [{ regions }] = JSON.parse(
    (await home.look(file, '--depth', 'detailed', '--output-format', 'json')).text,
  ).pages;
  expect(regions.map(({ kind, position, text }) => [kind, position, text]).sort()).toEqual([
    ['qr-code', 'middle left', link],
    ['qr-code', 'middle right', wifi],
    ['text', 'top centre', 'Scan to pay'],
  ]);
});

test('detailed points out a line in a colour of its own', async () => {
  const line = (text, ink) =>
    textImage(text, { ink, size: 20, height: 42 }).then((png) =>
      sharp(png).extract({ left: 0, top: 16, width: 260, height: 26 }).toBuffer(),
    );
  const texts = ['Checked the first package today', 'Checked the other package too', 'The third package is broken'];
  const lines = await Promise.all(texts.map((text, index) => line(text, index === 2 ? [0.85, 0, 0] : [0, 0, 0])));
  const file = await collage(
    'status.png',
    300,
    110,
    lines.map((png, index) => [png, 0, 12 + 26 * index]),
  );
  expect((await home.look(file, '--depth', 'detailed')).text).toMatch(/red #d\w0000.*: "?The third package/);
});

test.for([
  [
    'flow',
    '<path d="M1 130h110v50H1ZM230 1h110v50H230ZM230 268h110v50H230ZM448 130h110v50H448ZM111 155h60V26h59M171 155V293h59M340 26H503V130M340 293H503V180M220 19l10 7-10 7M220 286l10 7-10 7M496 120l7 10 7-10M496 190l7-10 7 10" fill="none" stroke="#333" stroke-width="2"/>',
  ],
  ['pie', '<circle cx="280" cy="160" r="150" fill="#37c"/><path d="M280 160V10A150 150 0 0 1 410 235Z" fill="#fa3"/>'],
])(
  'a %s chart is mostly picture at every depth, and the answer says how to add a vision engine',
  async ([kind, shapes]) => {
    const file = await collage(`${kind}.png`, 640, 460, [
      [await textImage('Revenue by quarter', { size: 18 }), 200, 0],
      [svg(560, 320, shapes), 40, 70],
      [await textImage('Spring          Summer          Autumn          Winter', { size: 16 }), 70, 395],
    ]);
    for (const depth of ['ocr', 'extract', 'summary', 'detailed']) {
      const { text, warnings } = await home.look(file, '--depth', depth);
      expect(text).toContain('Revenue by quarter');
      expect(warnings.join()).toMatch(/cannot tell what a photo, chart or diagram shows.*sightbridge engine add/);
    }
  },
);

test('extract and summary give the page of what they find in a document', async () => {
  const file = home.write('invoice.pdf', await scannedPdf([['Invoice number: 48213'], ['Total due: $1,284.50']]));
  expect((await home.look(file, '--depth', 'extract')).text).toBe(
    'Labelled values:\n- Invoice number: 48213 [page 1]\n- Total due: $1,284.50 [page 2]',
  );
  expect((await home.look(file, '--depth', 'summary')).text).toMatch(
    /^A form or record, on 2 pages\.[^]*> Total due: \$1,284\.50 \[page 2\]/,
  );
});
