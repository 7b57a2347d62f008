import { expect, test } from 'vitest';
import { textImage } from '../support/pictures.js';
import { memoryStore, read } from './analysis.js';
import { buildPdf, place, show } from './pdfs.js';

const SLIP = [0, 0, 256, 96];
const scan = {
  box: SLIP,
  picture: await textImage('Refund 4821', { size: 32, width: 256, height: 96 }),
  content: place(...SLIP),
};
const report = buildPdf(
  [
    show('Introduction', 72, 700),
    show('Our refund', 72, 700) + show('policy is simple.', 72, 686),
    scan,
    show('退款政策说明', 72, 700, { font: 'Chinese' }) + show('secret word', 72, 600, { setup: '1 g' }),
  ],
  {
    finish(pdf) {
      const entries = pdf.outlineIterator();
      entries.insert({ title: 'Terms', uri: '#page=2' });
      entries.prev();
      entries.down();
      entries.insert({ title: '退款', uri: '#page=4' });
    },
  },
);
const matching = async (focus, context) =>
  (await read(report, { kind: 'outline', focus }, context)).outline.matchingPages;

test('an outline has the page count, the contents and the scans, and reads no scan', async () => {
  const answer = await read(report, { kind: 'outline' });
  expect(answer.outline).toEqual({
    pageCount: 4,
    scannedPages: [3],
    contents: [
      { title: 'Terms', page: 2, level: 1 },
      { title: '退款', page: 4, level: 2 },
    ],
  });
  expect(answer.text).toBe(
    [
      '4 pages',
      'Pages with a text layer: 1-2,4',
      'Scanned pages, which need OCR: 3',
      '',
      'Contents:',
      '- Terms (page 2)',
      '  - 退款 (page 4)',
    ].join('\n'),
  );
});

test.for([
  ['REFUND POLICY', [2]],
  ['policy refund', [2]],
  ['the refund policy', [2]],
  ['退款', [4]],
  ['secret', []],
  ['warranty', []],
])('the focus "%s" lists its pages', async ([focus, pages]) => {
  expect(await matching(focus)).toEqual(pages);
});

test('a scan is searched once it has been read, and is named until then', async () => {
  const context = { cache: memoryStore() };
  expect((await read(report, { kind: 'outline', focus: 'refund' }, context)).text).toMatch(/Not fully searched.*: 3/);
  await read(report, { pages: '3' }, context);
  expect(await matching('refund', context)).toEqual([2, 3]);
});

test("a scanner's own OCR is searched, and not quoted", async () => {
  const searchable = buildPdf([{ ...scan, content: scan.content + show('Refund 4821', 32, 38, { setup: '3 Tr' }) }]);
  const answer = await read(searchable, { kind: 'outline', focus: 'refund' });
  expect(answer.outline).toMatchObject({ scannedPages: [1], matchingPages: [1] });
  expect(answer.text).not.toContain('4821');
});

test('a long document answers with its outline unless pages are chosen', async () => {
  expect(await read(report, { outlineOver: 3 })).toMatchObject({
    outline: { pageCount: 4 },
    notices: [{ code: 'outline_only' }],
  });
  expect(await read(report, { outlineOver: 3, pages: '1' })).toMatchObject({ text: 'Introduction' });
  await expect(read(report, { maxPages: 2, pages: '2-' })).rejects.toMatchObject({
    code: 'too_many_pages',
    fix: expect.stringContaining('2-3'),
  });
});
