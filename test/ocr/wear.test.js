import sharp from 'sharp';
import { expect, test } from 'vitest';
import { APPS } from './apps.js';
import { errorRate, useOcr, useScreens } from './reading.js';
import { ORDERS, SCREENS } from './screens.js';
import { compressed, photographed, resized, scanned, turned } from './wear.js';

const PAGES = { letter: SCREENS.letter, table: SCREENS['table-ruled'], bubbles: APPS.bubbles };
const read = useOcr();
const pictureOf = useScreens(PAGES, ['retina']);

test.for([
  ['scanned askew', 'letter', (path) => scanned(path, 3)],
  ['scanned sideways', 'letter', (path) => scanned(path, 88)],
  ['turned the other way', 'letter', (path) => turned(path, 270)],
  ['upside down', 'letter', (path) => turned(path, 180)],
  ['photographed askew', 'letter', (path) => photographed(path, -7)],
  ['photographed upside down', 'letter', (path) => photographed(path, 184)],
  ['compressed', 'bubbles', compressed],
  ['reduced', 'bubbles', (path) => resized(path, 0.6)],
])('a page that was %s reads as a clean one does', async ([, name, wear], context) => {
  const { text } = await read(await wear(await pictureOf(context, name)));
  expect(errorRate(text, PAGES[name].text)).toBeLessThan(0.015);
});

test.for([
  ['scanned', scanned],
  ['photographed', photographed],
])('a table %s askew keeps its cells', async ([, wear], context) => {
  const { blocks } = await read(await wear(await pictureOf(context, 'table'), -2));
  const filled = (rows) => rows?.map((cells) => cells.map(Boolean));
  expect(blocks.map(({ rows }) => filled(rows))).toEqual([filled(ORDERS)]);
});

test('boxes are given in the picture as it came, not as it was turned', async (context) => {
  const path = await pictureOf(context, 'letter');
  const { width, height } = await sharp(path).metadata();
  const [upright, inverted] = [await read(path), await read(await turned(path, 180))].map(
    ({ blocks }) => blocks[0].lines[0].box,
  );
  expect(inverted).toEqual({
    ...upright,
    x: width - upright.x - upright.width,
    y: height - upright.y - upright.height,
  });
});
