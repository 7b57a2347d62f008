import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { TestHome } from '../support/home.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { buildPdf, heavyScan, show } from './pdfs.js';

const home = new TestHome();
afterAll(() => home.dispose());

const lineOf = (number) => `Sheet ${1000 + number}`;
const scanOf = (pageCount) => scannedPdf(Array.from({ length: pageCount }, (_, index) => [lineOf(index + 1)]));
const stored = (...parts) => {
  const path = join(home.root, ...parts);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
};

/** Sends a scan by a request file, and waits until some of its pages are done. */
async function begin(id, pageCount) {
  await home.cli(['start']);
  const file = home.write(`${id}.pdf`, await scanOf(pageCount));
  home.write(`home/inbox/${id}.txt`, `[ANALYSIS_REQUEST]\nfile: ${file}\nno_cache: true\n`);
  await expect.poll(() => stored('progress', `${id}.json`)?.pagesDone ?? 0).toBeGreaterThan(1);
  return stored('progress', `${id}.json`);
}

async function resultOf(id) {
  await expect.poll(() => stored('results', `${id}.json`), { timeout: 170_000 }).toBeDefined();
  return stored('results', `${id}.json`);
}

function expectEveryPage({ pages }) {
  expect(pages.map(({ number, text }) => [number, text])).toEqual(
    pages.map((_, index) => [index + 1, lineOf(index + 1)]),
  );
}

test('a 300-page scan reports progress, lets a screenshot go ahead, and keeps its pages when cancelled', async () => {
  const screenshot = home.write('shot.png', await textImage('Urgent 42'));
  const progress = await begin('long', 300);
  expect(progress).toMatchObject({
    pagesTotal: 300,
    secondsLeft: expect.any(Number),
    text: expect.stringContaining(lineOf(2)),
  });

  expect(await home.look(screenshot)).toMatchObject({ text: 'Urgent 42' });
  expect(stored('results', 'long.json')).toBeUndefined();

  await home.cli(['cancel', 'long']);
  const result = await resultOf('long');
  expect(result).toMatchObject({ status: 'partial', pageCount: 300, error: { code: 'cancelled' } });
  expect(result.pages.length).toBeGreaterThanOrEqual(progress.pagesDone);
  expect(result.error.fix).toContain(`from ${result.pages.length + 1}`);
  expectEveryPage(result);
});

test('a long text PDF, which two threads read, keeps every page in its place with its warnings', async () => {
  const filler = Array.from({ length: 40 }, (_, row) =>
    show(`Row ${row} of the ledger is in order.`, 72, 660 - 14 * row),
  ).join('');
  const pages = Array.from({ length: 400 }, (_, index) => show(lineOf(index + 1), 72, 700) + filler);
  pages[397] += show('Planted', 72, 30, { setup: '1 g' });
  const file = home.write('ledger.pdf', buildPdf(pages, { saveOptions: 'encrypt=aes-128,user-password=open' }));
  const result = await home.look(file, '--password', 'open');
  expect(result).toMatchObject({
    status: 'done',
    pages: { length: 400 },
    notices: [{ code: 'invisible_text', pages: [398] }],
  });
  expectEveryPage({ pages: result.pages.map(({ number, text }) => ({ number, text: text.split('\n')[0] })) });
});

test('a scan of many megabytes is read, and is refused once its end is cut off', async () => {
  const scan = await heavyScan(
    Array.from({ length: 20 }, (_, index) => lineOf(index + 1)),
    { width: 300, height: 100 },
  );
  expect(await home.look(home.write('heavy.pdf', scan), '--pages', '20')).toMatchObject({
    text: lineOf(20),
    pageCount: 20,
  });
  expect(await home.look(home.write('cut.pdf', scan.subarray(0, -100_000)))).toMatchObject({
    error: { code: 'truncated_pdf' },
  });
});

test('a scan resumes after the bridge is killed, and no finished page is read again', async () => {
  await home.cli(['start']);
  const pid = await home.pid();
  await begin('killed', 60);
  process.kill(pid, 'SIGKILL');
  expect(stored('results', 'killed.json')).toBeUndefined();

  // A page that is read again has its checkpoint written again.
  const folder = join(home.paths.workFolder('killed'), 'checkpoints');
  const checkpoints = () => readdirSync(folder).filter((name) => name.endsWith('.json'));
  const finished = checkpoints();
  const stamps = () => finished.map((name) => statSync(join(folder, name)).mtimeMs);
  const before = stamps();
  expect(finished.length).toBeGreaterThan(1);

  const restarted = home.cli(['start']);
  await expect.poll(() => checkpoints().length, { interval: 10 }).toBeGreaterThan(finished.length);
  expect(stamps()).toEqual(before);
  await restarted;
  const result = await resultOf('killed');
  expect(result).toMatchObject({ status: 'done', pages: { length: 60 } });
  expectEveryPage(result);
});
