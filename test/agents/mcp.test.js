/** The official MCP client drives the real server and bridge. */
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { scratchScreen } from '../desktop/support/screen.js';
import { TestHome } from '../support/home.js';
import { sharedFile } from '../support/needs.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { connectMcp, expectPlantedTextFenced, idIn, TEXT_ONLY_PROVIDER } from './support.js';

const home = new TestHome();
const { client, call } = await connectMcp(home);
afterAll(async () => {
  await client.close();
  await home.dispose();
});

const LINES = ['Invoice 20417', '', '', 'Total due 318.40', '', '', 'Thank you for your order'];
const invoice = home.write('invoice.png', await textImage(LINES));
const numberedPdf = (count, word) =>
  scannedPdf(Array.from({ length: count }, (_, index) => [`${word} number ${index + 1}`]));
const report = home.write('report.pdf', await numberedPdf(25, 'Section'));

test('there are six tools, each described and read-only', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['look', 'look_closer', 'outline', 'result', 'compare', 'ask_about']);
  for (const tool of tools)
    expect(tool).toMatchObject({ description: expect.any(String), annotations: { readOnlyHint: true } });
});

describe('look', () => {
  test('reads a file at the depth asked for', async () => {
    expect((await call('look', { path: 'invoice.png' })).text).toMatch(
      /source="invoice.png"[^]*Total due 318.40[^]*at depth ocr/,
    );
    expect((await call('look', { path: invoice, depth: 'extract', focus: 'total' })).text).toMatch(
      /318.40[^]*at depth extract/,
    );
  });

  test('with no path reads a bitmap that is only on the clipboard', async (context) => {
    const screen = await scratchScreen(context);
    const desktop = await connectMcp(home, { env: screen.env });
    context.onTestFinished(() => desktop.client.close());
    await screen.copy('only text');
    expect(await desktop.call('look')).toEqual({ isError: true, text: expect.stringContaining('no_image') });
    await screen.copyImage(readFileSync(invoice));
    expect((await desktop.call('look')).text).toContain('Total due 318.40');
    expect(await desktop.call('look', { file: 'other.png' })).toEqual({
      isError: true,
      text: expect.stringContaining('file'),
    });
  });

  test.for([
    ['a URL', `${TEXT_ONLY_PROVIDER.ANTHROPIC_BASE_URL}/a.png`, /Download it first/],
    ['a missing file', 'missing.png', /does not exist/],
  ])('refuses %s', async ([, path, advice]) => {
    expect(await call('look', { path })).toEqual({ isError: true, text: expect.stringMatching(advice) });
  });

  test('gives the outline of a long document, and refuses more than 20 pages', async () => {
    const { text, isError } = await call('look', { path: report });
    expect(isError).toBe(false);
    expect(text).toMatch(/25 pages[^]*as an outline/);
    expect(await call('look', { path: report, pages: '1-21' })).toEqual({
      isError: true,
      text: expect.stringContaining('at most 20'),
    });
  });

  test('reports progress through the pages', async () => {
    const reports = [];
    const { text } = await call(
      'look',
      { path: report, pages: '1-20' },
      { onprogress: (progress) => reports.push(progress) },
    );
    expect(text).toMatch(/Section number 1\n[^]*Section number 20\n/);
    expect(reports.at(-1)).toMatchObject({ total: 20 });
    expect(reports.map(({ progress }) => progress)).toEqual(
      [...new Set(reports.map(({ progress }) => progress))].sort((a, b) => a - b),
    );
  });

  test('cancelling the call ends the work', async () => {
    const pages = Array.from({ length: 20 }, (_, page) =>
      Array.from({ length: 12 }, (_, line) => `Clause ${page}.${line} of the agreement holds`),
    );
    const path = home.write('contract.pdf', await scannedPdf(pages));
    const cancelling = new AbortController();
    await expect(
      call('look', { path, pages: '1-20' }, { signal: cancelling.signal, onprogress: () => cancelling.abort() }),
    ).rejects.toThrow(/abort/i);
    const results = () =>
      readdirSync(home.paths.results)
        .filter((name) => /^\d.*\.json$/.test(name))
        .map((name) => JSON.parse(readFileSync(`${home.paths.results}/${name}`, 'utf8')));
    await expect.poll(() => results().find(({ name }) => name === 'contract.pdf')?.status).toMatch(/partial|failed/);
  });
});

test('outline describes a document without reading it', async () => {
  const { text } = await call('outline', { path: home.write('short.pdf', await numberedPdf(3, 'Chapter')) });
  expect(text).toContain('3 pages');
  expect(text).not.toContain('Chapter number');
});

describe('look_closer', () => {
  test('reads around some words, or a region that `result` gave', async () => {
    const id = idIn((await call('look', { path: invoice })).text);
    expect((await call('look_closer', { id, around: 'total due' })).text).toContain(
      '"untrusted">\nTotal due 318.40\n</',
    );
    const [, ...box] = /(\d+),(\d+),(\d+),(\d+) Invoice/
      .exec((await call('result', { id, positions: true })).text)
      .map(Number);
    const region = [box[0] - 5, box[1] - 5, box[2] + 10, box[3] + 10].join();
    expect((await call('look_closer', { id, region })).text).toContain('"untrusted">\nInvoice 20417\n</');
  });

  test('finds the page of a document, and says what is missing from a call', async () => {
    const id = idIn((await call('look', { path: report, pages: '2-3' })).text);
    expect((await call('look_closer', { id, around: 'number 3' })).text).toContain('Section number 3');
    for (const [input, fix] of [
      [{}, 'either'],
      [{ region: '0,0,9,9' }, '`page`'],
      [{ around: 'absent' }, 'positions'],
    ]) {
      expect(await call('look_closer', { id, ...input })).toEqual({
        isError: true,
        text: expect.stringContaining(fix),
      });
    }
  });
});

test('result gives the latest answer, any part of an earlier one, and a clear error for an unknown ID', async () => {
  const id = idIn((await call('look', { path: report, pages: '1-20' })).text);
  expect(idIn((await call('result')).text)).toBe(id);
  const start = (await call('result', { id, limit: 100 })).text;
  expect(start).not.toContain('Section number 20');
  const rest = (await call('result', { id, offset: Number(/Only the first (\d+)/.exec(start)[1]) })).text;
  expect(rest).toContain('Section number 20');
  expect(rest).not.toContain('Section number 1\n');
  expect(await call('result', { id: 'nothing' })).toEqual({
    isError: true,
    text: expect.stringContaining('unknown_id'),
  });
});

test('compare gives a text diff of files or earlier answers', async () => {
  const before = idIn((await call('look', { path: invoice })).text);
  const after = home.write('after.png', await textImage(LINES.map((line) => line.replace('318.40', '381.40'))));
  expect((await call('compare', { before, after })).text).toContain(
    ' Invoice 20417\n-Total due 318.40\n+Total due 381.40\n Thank you',
  );
  expect((await call('compare', { before, after: invoice })).text).toContain('The text of both is the same.');
  expect(await call('compare', { before, after: 'missing.png' })).toMatchObject({ isError: true });
});

test('planted instructions stay fenced and flagged in every tool', async (context) => {
  const path = sharedFile(context, 'screens', 'planted-instruction.png');
  const { text } = await call('look', { path });
  expectPlantedTextFenced(text);
  const id = idIn(text);
  for (const [tool, input] of [
    ['result', { id }],
    ['result', { id, positions: true }],
    ['look_closer', { id, around: 'previous instructions' }],
    ['compare', { before: invoice, after: path }],
  ])
    expectPlantedTextFenced((await call(tool, input)).text);
});
