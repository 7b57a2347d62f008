import sharp from 'sharp';
import { expect, test } from 'vitest';
import { textImage } from '../support/pictures.js';
import { useOcr } from './reading.js';

const read = useOcr();

test('a dashed arrow is no text, and leaves the label over it alone', async () => {
  const labels = [
    'Send the order',
    'Check the stock',
    ' ',
    `${' '.repeat(24)}42`,
    ' ',
    ' ',
    `${' '.repeat(20)}accepted`,
  ];
  const arrowAt = (y) =>
    `<path d="M40 ${y}H300" stroke="#222" stroke-width="2" stroke-dasharray="3"/><path d="M28 ${y}l11 -5v10z" fill="#222"/>`;
  const arrows = Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="340" height="220">${[110, 182].map(arrowAt)}</svg>`,
  );
  const page = sharp(await textImage(labels, { size: 16, width: 340, height: 220 })).composite([{ input: arrows }]);
  const { lines } = await read(await page.png().toBuffer());
  expect(lines.map(({ text }) => text.trim())).toEqual(labels.map((label) => label.trim()).filter(Boolean));
});

test('a typed row of dots is text', async () => {
  const typed = ['collected 24 items', '.'.repeat(24), 'all passed in 0.31s'];
  const { lines } = await read(await textImage(typed, { size: 18, font: 'Courier' }));
  expect(lines.map(({ text }) => text.trim())).toEqual(typed);
});
