import sharp from 'sharp';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findOcrWeights } from '../../main/models/ocr-weights.ts';
import { NetworkPool } from '../../main/perception/networks/pool.ts';
import { MAP_STEPS } from '../../main/perception/scene/maps.ts';
import { separate as separateWith } from '../../main/perception/scene/separate.ts';
import { textImage } from '../support/pictures.js';

let networks;
beforeAll(async () => {
  networks = new NetworkPool(await findOcrWeights());
});
afterAll(() => networks.release());

async function separate(picture) {
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  return { data, maps: await separateWith({ data, ...info }, networks, async () => {}) };
}

it('finds the ink of text in every tile of a picture whose sides are odd', async () => {
  const lines = Array(19).fill('Every order of 1,204 was paid in full. '.repeat(3));
  const { data, maps } = await separate(sharp(await textImage(lines, { width: 1131, height: 667 })).greyscale());
  const dark = [...data.keys()].filter((index) => data[index] < 100);
  expect(dark.filter((index) => maps.text.data[index] > 127).length).toBeGreaterThan(0.97 * dark.length);
  expect(maps.text.data.filter((value, index) => value > 127 && data[index] === 255).length).toBeLessThan(
    0.1 * dark.length,
  );
});

it('gives empty maps for one flat colour, however small', async () => {
  const { maps } = await separate(sharp({ create: { width: 5, height: 1, channels: 4, background: '#369' } }));
  for (const [name, step] of Object.entries(MAP_STEPS)) {
    expect([...maps[name].data]).toEqual(Array(Math.ceil(5 / step)).fill(0));
  }
});
