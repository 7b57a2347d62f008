import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { bmpToDib, dibToBmp, droppedPaths } from '../../main/clipboard/windows/formats.ts';
import { openBmp } from '../../main/documents/images/bmp.ts';
import { textImage } from '../support/pictures.js';
import { toDib } from './bitmaps.js';

const png = await textImage('7342', { width: 61 });
const greys = (picture) => picture.flatten({ background: 'white' }).greyscale().raw().toBuffer();

test.for([
  ['32 bits with an unused fourth byte', {}],
  ["masks after the short header, as PixPin's", { masks: ['after'] }],
  ['a long header with no masks', { headerBytes: 124 }],
  ['masks in the long header', { headerBytes: 124, masks: ['inside'] }],
  ['masks in the long header and again after it', { headerBytes: 124, masks: ['inside', 'after'] }],
  ['an alpha channel that was left at zero', { headerBytes: 124, masks: ['inside', 'alpha'] }],
  ['24 bits, from the top down', { bits: 24, isTopDown: true }],
  ['a palette', { bits: 8 }],
])('a copied bitmap keeps its pixels: %s', async ([, layout]) => {
  const bmp = dibToBmp(await toDib(png, layout));
  const { decode } = await openBmp(bmp).frame(0);
  expect((await greys(await decode())).equals(await greys(sharp(png)))).toBe(true);
  expect(dibToBmp(bmpToDib(bmp))).toEqual(bmp);
});

test('whatever a program calls a bitmap or a list of files, nothing is thrown', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 200, size: 'max' }), (bytes) => {
    expect(() => [dibToBmp(Buffer.from(bytes)), droppedPaths(Buffer.from(bytes))]).not.toThrow();
  });
  fc.assert(property, { seed: 1 });
});
