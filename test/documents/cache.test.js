import sharp from 'sharp';
import { expect, test } from 'vitest';
import { SightbridgeError } from '../../main/protocol/errors.ts';
import { scannedPdf, textImage } from '../support/pictures.js';
import { memoryStore, methodsOf, read } from './analysis.js';
import { buildPdf, show } from './pdfs.js';

const image = await textImage('Build 5512');

/** A context that lists the steps taken, and refuses those that `crashes` names. */
function watched(cache, crashes = []) {
  const steps = [];
  const turn = async (step, work) => {
    if (crashes.includes(step)) throw new SightbridgeError('reader_crashed', 'The reader crashed on it.', 'Try again.');
    steps.push(step);
    return work();
  };
  return { cache, steps, turn };
}

test('the same bytes are answered without opening the file, and the same pixels without OCR', async () => {
  const cache = memoryStore();
  const first = await read(image, {}, { cache });
  const context = watched(cache);
  expect(first).toMatchObject({ text: 'Build 5512', cached: false });
  expect(await read(image, {}, context)).toEqual({ ...first, cached: true });
  expect(context.steps).toEqual([]);
  const saved = await sharp(image).ensureAlpha().webp({ lossless: true }).toBuffer();
  const withAlpha = await sharp(image).ensureAlpha().png().toBuffer();
  for (const bytes of [saved, withAlpha]) expect(await read(bytes, {}, { cache })).toEqual({ ...first, cached: true });
});

test('a reading that arrives while the request waits for its turn is used', async () => {
  const cache = memoryStore();
  const turn = async (step, work) => {
    if (step === 'page 1') await read(image, {}, { cache });
    return work();
  };
  expect(await read(image, {}, { cache, turn })).toMatchObject({ cached: true });
});

test('a region, forced OCR and other weights are not answered from the cache', async () => {
  const cache = memoryStore();
  const pdf = buildPdf([{ box: [0, 0, 120, 60], content: show('Upper', 10, 40) + show('Lower', 10, 10) }]);
  await read(pdf, {}, { cache });
  await read(image, {}, { cache });
  expect((await read(pdf, { region: { x: 0, y: 90, width: 300, height: 70 } }, { cache })).text).toBe('Lower');
  expect(methodsOf(await read(pdf, { forceOcr: true }, { cache }))).toEqual(['ocr']);
  const weights = { weightsFolder: new URL('fixtures', import.meta.url).pathname };
  await expect(read(image, {}, { cache, weights })).rejects.toMatchObject({ code: 'bad_weights' });
});

test('a page that failed is tried again, and the others are not', async () => {
  const cache = memoryStore();
  const scan = await scannedPdf([['One 11'], ['Two 22'], ['Three 33']]);
  expect(methodsOf(await read(scan, {}, watched(cache, ['page 2'])))).toEqual(['ocr', 'failed', 'ocr']);
  const again = watched(cache);
  expect(await read(scan, {}, again)).toMatchObject({ status: 'done', cached: false });
  expect(again.steps.filter((step) => /^page \d/.test(step))).toEqual(['page 2']);
});

test('text pages share turns, and go singly where a shared turn brings the bridge down', async () => {
  const pdf = buildPdf(Array.from({ length: 40 }, (_, index) => show(`Sheet ${index + 1}`, 72, 700)));
  const smooth = watched(memoryStore());
  expect((await read(pdf, {}, smooth)).pages).toHaveLength(40);
  expect(smooth.steps.every((step) => !/^page \d/.test(step))).toBe(true);
  const { pages } = await read(pdf, {}, watched(memoryStore(), ['pages from 1', 'page 7']));
  expect(pages.filter((page) => page.method !== 'text-layer').map((page) => page.number)).toEqual([7]);
});
