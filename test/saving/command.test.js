import { cpSync, existsSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as mupdf from 'mupdf';
import { afterAll, expect, test } from 'vitest';
import { buildPdf, show } from '../documents/pdfs.js';
import { scratchHome, TestHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { scannedPdf } from '../support/pictures.js';

const ROWS = [
  ['Item', 'Code', 'Price'],
  ['Bolt', '007', '0.40'],
  ['Washer', '012', '0.05'],
  ['Nut', '450', '0.25'],
];
const priceList = buildPdf([
  ROWS.flatMap((row, y) => row.map((cell, x) => show(cell, 72 + 110 * x, 700 - 20 * y))).join(''),
]);

const home = new TestHome();
afterAll(() => home.dispose());
const contentOf = (name, where = home) => readFileSync(join(where.folder, name));

test('look and result save by the ending, print as usual, and leave one entry in the history', async () => {
  const { code, stdout, stderr } = await home.cli([
    'look',
    home.write('prices.pdf', priceList),
    '--json',
    '--save',
    '价目.CSV',
  ]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Saved')]);
  expect(contentOf('价目.CSV').toString()).toBe(`\ufeff${ROWS.map((row) => `${row}\r\n`).join('')}`);
  for (const ending of ['txt', 'md', 'json', 'xlsx'])
    expect((await home.cli(['result', '--save', `out.${ending}`])).code).toBe(0);
  const result = JSON.parse(stdout);
  expect(JSON.parse(contentOf('out.json'))).toEqual(result);
  expect(contentOf('out.txt').toString()).toBe(`${result.text}\n`);
  expect(contentOf('out.md').toString()).toContain('| Bolt | 007 | 0.40 |');
  expect(contentOf('out.xlsx').toString('latin1')).toMatch(/^PK/);
  expect(readdirSync(home.paths.sources)).toEqual([result.id]);
});

test('the source is never overwritten, under any of its names', async () => {
  const source = home.write('kept.pdf', priceList);
  linkSync(source, join(home.folder, 'link.pdf'));
  const { id } = await home.look(source);
  for (const args of [
    ['look', source, '--save', 'kept.pdf'],
    ['result', id, '--save', 'link.pdf'],
  ])
    expect(await home.cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining('is the source') });
  expect(contentOf('kept.pdf').equals(priceList)).toBe(true);
});

test('a save that cannot be made says why, and leaves what was there', async () => {
  const prose = home.write('prose.pdf', buildPdf([show('No table here', 72, 700)]));
  home.write('out/earlier.csv', 'earlier');
  for (const [args, code, message] of [
    [[prose, '--save', 'out/earlier.csv'], 1, 'No table'],
    [[prose, '--save', 'missing/a.txt'], 1, 'folder does not exist'],
    [[prose, '--save', 'out/a.docx'], 2, '.xlsx'],
    [[prose, prose, '--save', 'out/a.txt'], 2, 'one source'],
  ])
    expect(await home.cli(['look', ...args])).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect([readdirSync(join(home.folder, 'out')), contentOf('out/earlier.csv').toString()]).toEqual([
    ['earlier.csv'],
    'earlier',
  ]);
});

test('a protected scan becomes a searchable PDF, and its password is kept nowhere', async () => {
  const saveOptions = 'encrypt=aes-256,user-password=sesame77,owner-password=boss';
  const scan = home.write('locked.pdf', await scannedPdf([['Payment is due']], { saveOptions }));
  const { id } = await home.look(scan, '--password', 'sesame77', '--save', 'found.pdf');
  const pdf = new mupdf.PDFDocument(contentOf('found.pdf'));
  expect([pdf.needsPassword(), pdf.authenticatePassword('sesame77') > 0]).toEqual([true, true]);
  expect(pdf.loadPage(0).toStructuredText().asText()).toContain('Payment');
  expect(await home.cli(['result', id, '--save', 'again.pdf'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--password'),
  });
  expect([existsSync(join(home.folder, 'again.pdf')), home.filesContaining('sesame77')]).toEqual([false, []]);
});

test('a result of release 0.1.0, which has no elements, is saved as Markdown', async (context) => {
  const old = scratchHome(context);
  const id = '20261225-212216-37fb334e9b';
  for (const name of ['history.txt', `results/${id}.json`, `sources/${id}`])
    cpSync(join(ROOT, 'test', 'formats', 'version-1', name), join(old.root, name), { recursive: true });
  expect((await old.cli(['result', id, '--save', 'old.md'])).code).toBe(0);
  const [word] = JSON.parse(readFileSync(old.paths.resultFile(id, 'json'))).pages[0].text.match(/[a-z]{4,}/i);
  expect(contentOf('old.md', old).toString()).toContain(word);
});
