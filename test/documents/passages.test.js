import { expect, test } from 'vitest';
import { scannedPdf, textImage } from '../support/pictures.js';
import { codesOf, memoryStore, read } from './analysis.js';
import { buildPdf, place, show } from './pdfs.js';

const AGENT = { outlineOver: 10, maxPages: 11, name: 'deal.pdf' };
const CLAUSES = {
  4: 'The supplier accepts liability for late delivery.',
  7: 'The total liability of each party is capped at USD 81,500.',
  9: 'Either party may terminate on 40 days of notice.',
};
const contract = buildPdf(
  Array.from({ length: 12 }, (_, index) => {
    const chinese = index === 10 ? show('违约金为合同总额的百分之五。', 72, 600, { font: 'Chinese', size: 9 }) : '';
    const clause = CLAUSES[index + 1] ?? `The parties ${'often '.repeat(index)}meet to review the work.`;
    return show(`${index + 1}.1 ${clause}`, 72, 500, { size: 9 }) + chinese;
  }),
);

test.for([
  ['liability cap', 7, 'capped at USD 81,500'],
  ['What does ~/work/deal.pdf say about termination?', 9, '40 days'],
  ['违约金是多少', 11, '百分之五'],
  ['clause 4.1', 4, 'late delivery'],
])('the focus "%s" gives its passage first, with its page', async ([focus, page, words]) => {
  const answer = await read(contract, { ...AGENT, focus });
  expect(answer.text.split('\n\n').slice(0, 2)).toEqual([`## Page ${page}`, expect.stringContaining(words)]);
  expect(answer.text).not.toContain('meet');
  expect([codesOf(answer), answer.outline.matchingPages, answer.pages.length]).toEqual([
    ['passages_only'],
    expect.arrayContaining([page]),
    12,
  ]);
});

test('a focus that nothing matches gives the outline, and says so', async () => {
  const answer = await read(contract, { focus: 'warranty' });
  expect([answer.text, codesOf(answer)]).toEqual([expect.stringMatching(/^12 pages/), ['no_passage']]);
});

test('chosen pages, another depth and a prompt that only names the file are answered as without passages', async () => {
  expect((await read(contract, { focus: 'liability', pages: '1-' })).text).toContain('meet');
  expect(codesOf(await read(contract, { focus: 'liability', depth: 'extract' }))).toEqual([]);
  expect(await read(contract, { ...AGENT, focus: 'Summarise deal.pdf' })).toMatchObject({
    pages: [],
    notices: [{ code: 'outline_only' }],
  });
});

test("an agent's focus on a text document with many figures is answered at once, by the outline", async () => {
  const picture = await textImage('Figure', { width: 200, height: 200 });
  const pageOf = (words) => ({ picture, content: place(72, 300, 150, 150) + show(words, 72, 700) });
  const manual = buildPdf([...Array(11).fill(pageOf('Press the button')), pageOf('Replace the filter')]);
  expect(await read(manual, { ...AGENT, focus: 'filter' })).toMatchObject({
    pages: [],
    outline: { matchingPages: [12] },
  });
});

test('a scan is read for its focus with progress, a second call goes on from the first, and an outline reads nothing', async () => {
  const scan = await scannedPdf([['Refunds take ten days'], ['Delivery is free'], ['Prices are final']]);
  const [fields, cache, cancel] = [{ focus: 'delivery', outlineOver: 2 }, memoryStore(), new AbortController()];
  await read(scan, { ...fields, kind: 'outline' }, { cache });
  expect(cache.entries.size).toBe(0);

  const soFar = [];
  const onProgress = ({ pagesDone, text }) => soFar.push(text()) && pagesDone === 2 && cancel.abort();
  const first = await read(scan, fields, { cache, onProgress, signal: cancel.signal });
  expect([first.status, first.text, soFar]).toEqual([
    'partial',
    expect.stringContaining('Delivery'),
    ['', '', expect.stringContaining(first.text)],
  ]);

  const steps = [];
  const second = await read(scan, fields, { cache, turn: (step, work) => steps.push(step) && work() });
  expect(second).toMatchObject({ status: 'done', text: expect.stringMatching(/^## Page 2\n\nDelivery/) });
  expect(steps.filter((step) => /^page \d/.test(step))).toEqual(['page 3']);
});
