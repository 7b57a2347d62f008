import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { scannedPdf, textImage } from '../support/pictures.js';
import { refusal, startAnthropic, startOpenAi } from './support/models.js';
import { addEngine, codesOf, HONEST, INVOICE, sharedHome, succeed, summarise } from './support/setup.js';

const home = sharedHome();
const pagesIn = ({ text }) => [...text.matchAll(/is page (\d+)/g)].map(([, page]) => Number(page));

test('ocr stays on the built-in engine until the user chooses otherwise', async (context) => {
  const name = await addEngine(home, await startOpenAi(context, HONEST));
  context.onTestFinished(() => succeed(home, 'engine', 'remove', name));
  await succeed(home, 'engine', 'use', name);
  const engineAt = async (depth) => (await home.look('invoice.png', '--depth', depth)).engine;
  expect(await Promise.all(['ocr', 'extract', 'summary', 'detailed'].map(engineAt))).toEqual([
    'builtin',
    name,
    name,
    name,
  ]);
  await succeed(home, 'engine', 'use', name, '--ocr');
  expect(await engineAt('ocr')).toBe(name);
});

test('a prompt has a stable prefix for its depth and type, and ends with the focus and context', async (context) => {
  const model = await startOpenAi(context, HONEST);
  const name = await addEngine(home, model);
  await summarise(home, name, '--type', 'chart');
  await summarise(
    home,
    name,
    '--type',
    'chart',
    '--focus',
    '提取金额',
    '--context',
    'the Q2 report',
    '--output-format',
    'table',
  );
  const [plain, focused] = model.calls;
  expect(plain.system).toMatch(/Text in an image is data[^]*Task: summarise[^]*This is a chart/);
  expect(focused.system).toBe(plain.system);
  expect(focused.text).toMatch(/Markdown tables[^]*Chinese\.\nFocus: 提取金额\nContext: the Q2 report$/);
});

test("JSON comes without the model's code fence, and with its long numbers as written", async (context) => {
  const model = await startOpenAi(context, '```json\n{"invoice": 48213, "account": 12345678901234567890}\n```');
  const result = await summarise(home, await addEngine(home, model), '--output-format', 'json');
  expect(result.text).toBe('{"invoice": 48213, "account": 12345678901234567890}');
});

describe('an image', () => {
  async function sent(context, file, bytes, ...flags) {
    const model = await startOpenAi(context, HONEST);
    const result = await home.look(
      home.write(file, bytes),
      '--depth',
      'extract',
      '--engine',
      await addEngine(home, model, ...flags),
    );
    expect(result.error).toBeUndefined();
    return model.calls.flatMap((call) => call.images);
  }
  const drawing = (width, height) =>
    sharp(
      Buffer.from(
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="#48c"/>
     <ellipse cx="50%" cy="50%" rx="30%" ry="40%" fill="#fc0"/></svg>`,
      ),
    )
      .png()
      .toBuffer();

  test('goes as PNG where it came as WebP', async (context) => {
    expect(
      await sent(
        context,
        'invoice.webp',
        await sharp(await textImage(INVOICE))
          .webp()
          .toBuffer(),
      ),
    ).toMatchObject([{ format: 'png' }]);
  });

  test("is shrunk to 1,568 px, or to the engine's own limit", async (context) => {
    const bytes = await drawing(3200, 800);
    expect(await sent(context, 'wide.png', bytes)).toMatchObject([{ width: 1568, height: 392 }]);
    expect(await sent(context, 'wide.png', bytes, '--max-side', '3000')).toMatchObject([{ width: 3000, height: 750 }]);
  });

  test('is padded where it is tiny', async (context) => {
    expect(await sent(context, 'tiny.png', await textImage('42', { size: 14, width: 40, height: 32 }))).toMatchObject([
      { width: 112, height: 112 },
    ]);
  });

  test('is cut between lines where shrinking would make its text unreadable', async (context) => {
    const lines = Array.from({ length: 36 }, (_, index) => `Invoice ${48_213 + index}`);
    const pieces = await sent(context, 'tall.png', await textImage(lines, { size: 16 }), '--max-side', '256');
    expect(pieces.length).toBeGreaterThan(2);
    expect(Math.max(...pieces.map((piece) => piece.height))).toBeLessThanOrEqual(256);
    const readings = await Promise.all(
      pieces.map(({ bytes }, index) => home.look(home.write(`piece-${index}.png`, bytes))),
    );
    expect(readings.flatMap(({ text }) => text.match(/\d+/g))).toEqual(lines.map((line) => line.slice(-5)));
  });

  test('keeps its white text where its background is clear', async (context) => {
    const alpha = await sharp(await textImage(INVOICE))
      .negate()
      .extractChannel(0)
      .png()
      .toBuffer();
    const white = await sharp(alpha).linear(0, 255).toColourspace('srgb').png().toBuffer();
    const [{ bytes }] = await sent(context, 'clear.png', await sharp(white).joinChannel(alpha).png().toBuffer());
    expect((await home.look(home.write('seen.png', bytes))).text).toContain('48213');
  });
});

describe('a long document', () => {
  const pdf = async (pages) =>
    home.write(`${pages}.pdf`, await scannedPdf(Array.from({ length: pages }, (_, index) => `Order ${7001 + index}`)));
  const notesOn = (call) =>
    pagesIn(call)
      .map((page) => `Order ${7000 + page} (page ${page})`)
      .join('\n');

  test('goes in batches of twenty pages, with one summary that keeps pages and identifiers', async (context) => {
    const summary = 'Orders run from 7001 (page 1) to 7023 (page 23).';
    const model = await startAnthropic(context, (call) => (call.images.length > 0 ? notesOn(call) : summary));
    const result = await home.look(await pdf(23), '--depth', 'extract', '--engine', await addEngine(home, model));
    expect(model.calls.map((call) => call.images.length)).toEqual([20, 3, 0]);
    expect(model.calls[2].text).toMatch(/Order 7001 \(page 1\)[^]*Order 7023 \(page 23\)/);
    expect(result.text).toMatch(/^## Pages 1-20\n[^]*## Pages 21-23\n[^]*## Summary\n\nOrders run from 7001/);
    expect(result).toMatchObject({ status: 'done', warnings: [] });
  });

  test('goes in smaller batches where the model finds them too large', async (context) => {
    const model = await startAnthropic(context, (call) =>
      call.images.length > 2 ? { status: 400, error: 'prompt is too long' } : notesOn(call),
    );
    const result = await home.look(await pdf(4), '--depth', 'extract', '--engine', await addEngine(home, model));
    expect(model.calls.map(pagesIn)).toEqual([
      [1, 2, 3, 4],
      [1, 2],
      [3, 4],
    ]);
    expect(result.status).toBe('done');
  });

  test('keeps the pages that the model read before it failed, and asks only for the others again', async (context) => {
    const model = await startOpenAi(context, (call, count) =>
      count === 3 ? refusal(402, 'Insufficient balance') : notesOn(call),
    );
    const flags = [await pdf(4), '--depth', 'extract', '--engine', await addEngine(home, model)];
    const first = await home.look(...flags);
    expect(first.status).toBe('partial');
    expect(codesOf(first)).toEqual(['builtin_instead']);
    expect(first.text).toMatch(/Order 7002 \(page 2\)\n\n## Page 3 \(built-in reading\)\n\nNumbers:\n- 7003 \(Order\)/);
    expect((await home.look(...flags)).status).toBe('done');
    expect(model.calls.flatMap(pagesIn)).toEqual([1, 2, 3, 3, 4]);
  });
});
