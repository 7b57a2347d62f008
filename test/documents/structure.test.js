import { expect, test } from 'vitest';
import { read } from './analysis.js';
import { buildPdf, show } from './pdfs.js';

/** Each line is its text, or `[text, { size, x, gap }]`. */
function page(number, lines, foot = '') {
  let y = 690;
  const body = lines.map((line) => {
    const [text, { size = 11, x = 72, gap = 0 } = {}] = [line].flat();
    return show(text, x, (y -= 1.3 * size + gap), { size });
  });
  return [
    show('Harbour rules, second edition', 72, 750, { size: 9 }),
    ...body,
    foot,
    show(`${number}`, 300, 40, { size: 9 }),
  ].join('');
}

const PROSE = [
  'The harbour office opens at seven, when the first ferry has left and',
  'the quay is still wet. A clerk writes down each boat that stayed the',
  'night, with its length and the name of its owner, and pins the list on',
];
const PAGES = [
  page(
    1,
    [
      ['Rules of the harbour', { size: 22 }],
      ['1 Arriving', { size: 15, gap: 14 }],
      [PROSE[0], { gap: 10 }],
      ...PROSE.slice(1),
    ],
    show('1 In winter it opens at eight.', 72, 110, { size: 8 }),
  ),
  page(2, [
    'the door.',
    'Visitors must:',
    ['- pay by the metre, counting the ladder and anything else that is', { gap: 10 }],
    ['fixed to the stern;', { x: 80 }],
    '- keep to the speed limit, which is',
    ['- three knots by day.', { x: 100 }],
    ['1.1 Fees', { size: 13, gap: 14 }],
    ['# of nights <b>times</b> the rate.', { gap: 10 }],
  ]),
  page(3, [
    ['2 Leaving', { size: 15 }],
    [PROSE[0], { gap: 10 }],
    PROSE[1],
    'night.',
    ['Figure 1. The way out', { gap: 30 }],
  ]),
];

test('headings have one scale of levels, and what is not in the run of the text has a role', async () => {
  const { pages } = await read(buildPdf(PAGES));
  const elements = pages.flatMap((one) => one.elements);
  expect(elements.filter(({ kind }) => kind === 'heading').map(({ level, text }) => `${level} ${text}`)).toEqual([
    '1 Rules of the harbour',
    '2 1 Arriving',
    '3 1.1 Fees',
    '2 2 Leaving',
  ]);
  expect(pages.map((one) => one.elements.flatMap(({ role }) => role ?? []))).toEqual([
    ['running-head', 'footnote', 'page-number'],
    ['running-head', 'page-number'],
    ['running-head', 'caption', 'page-number'],
  ]);
  expect(pages[0].text).toContain(PROSE.join('\n'));
});

test('Markdown joins a paragraph over a page, nests lists, and sets running heads apart', async () => {
  const { text } = await read(buildPdf(PAGES), { depth: 'detailed', outputFormat: 'markdown' });
  expect(text.split('\n\n')).toEqual([
    '<!-- Page 1 -->',
    '# Rules of the harbour',
    '## 1 Arriving',
    `${PROSE.join(' ')} the door.`,
    '> 1 In winter it opens at eight.',
    '<!-- Page 2 -->',
    'Visitors must:',
    [
      '- pay by the metre, counting the ladder and anything else that is fixed to the stern;',
      '- keep to the speed limit, which is',
      '    - three knots by day.',
    ].join('\n'),
    '### 1.1 Fees',
    '\\# of nights \\<b>times\\</b> the rate.',
    '<!-- Page 3 -->',
    '## 2 Leaving',
    `${PROSE[0]} ${PROSE[1]} night.`,
    '*Figure 1. The way out*',
    '<!-- In the margins: Harbour rules, second edition -->',
  ]);
});

test('a hyphen at the margin goes only from a word that stands whole elsewhere', async () => {
  const lines = [
    'The moorings are lifted every winter by a crane, and the moor-',
    'ings are checked link by link by a diver who is hired on a part-',
    'time contract.',
  ];
  const { text } = await read(buildPdf([page(1, lines)]), { depth: 'detailed', outputFormat: 'markdown' });
  expect(text).toContain('and the moorings are checked link by link by a diver who is hired on a part-time contract.');
});
