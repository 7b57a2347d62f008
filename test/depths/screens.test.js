import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { TestHome } from '../support/home.js';
import { sharedFile } from '../support/needs.js';

const home = new TestHome();
afterAll(() => home.dispose());

const look = (context, screen, depth, ...flags) =>
  home.look(sharedFile(context, 'screens', `${screen}.png`), '--depth', depth, ...flags);
const textOf = async (...args) => (await look(...args)).text;
const truthOf = (context, screen) => readFileSync(sharedFile(context, 'screens', `${screen}.txt`), 'utf8').trimEnd();
const factsOf = (context, screen) =>
  JSON.parse(readFileSync(sharedFile(context, 'screens', 'facts.json'), 'utf8'))[screen];
const itemsOf = async (context, screen, ...flags) =>
  JSON.parse(await textOf(context, screen, 'extract', '--output-format', 'json', ...flags)).items;
const valuesOf = (items, kind) => items.filter((item) => item.kind === kind).map((item) => item.value);
const codesOf = (result) => result.notices.map((notice) => notice.code);

test('ocr gives every character, with the layout', async (context) => {
  expect(await look(context, 'terminal-error', 'ocr')).toMatchObject({
    engine: 'builtin',
    text: truthOf(context, 'terminal-error'),
    warnings: [],
  });
});

describe('extract', () => {
  test.for(['terminal-error', 'terminal-error-retina', 'identifiers'])(
    'keeps each key token of %s',
    async (screen, context) => {
      const text = await textOf(context, screen, 'extract');
      expect(factsOf(context, screen).tokens.filter((token) => !text.includes(token))).toEqual([]);
    },
  );

  test('gives a traceback in order, frames under its heading', async (context) => {
    const items = await itemsOf(context, 'terminal-error-retina');
    const trace = items.filter(({ kind }) => kind === 'error' || kind === 'frame');
    expect(trace.map((item) => item.value)).toEqual(
      truthOf(context, 'terminal-error-retina')
        .split('\n')
        .map((line) => line.trim()),
    );
    expect(valuesOf(items, 'error')[0]).toBe('psycopg2.errors.UndefinedColumn: column "order_id" does not exist');
  });

  test('takes the code and path from a dialog, and leaves its buttons', async (context) => {
    const items = await itemsOf(context, 'dialog');
    expect([valuesOf(items, 'identifier'), valuesOf(items, 'path')]).toEqual([
      ['0x80070005'],
      ['C:\\Tools\\Sync\\config.ini'],
    ]);
    expect(JSON.stringify(items)).not.toContain('Cancel');
  });

  test('finds Chinese dates and amounts, and puts the focus first', async (context) => {
    const items = await itemsOf(context, 'mixed-zh-en', '--focus', '合同金额');
    expect(items[0]).toMatchObject({
      kind: 'amount',
      value: expect.stringMatching(/^128,000\.00 ?元$/),
      matchesFocus: true,
    });
    expect(valuesOf(items, 'date').map((date) => date.replaceAll(' ', ''))).toEqual(['2026年3月15日']);
    expect(items).toContainEqual(
      expect.objectContaining({ kind: 'identifier', label: '订单号', value: 'SO-2026-00417' }),
    );
    expect(await textOf(context, 'mixed-zh-en', 'extract', '--output-format', 'table')).toMatch(
      /^\| Kind \| Label \| Value \|[^]*\| email \| .* \| ops@example\.com \|/,
    );
  });

  test.for(['table-zh-ruled', 'table-borderless'])('gives the cells of %s', async (screen, context) => {
    expect(await itemsOf(context, screen)).toEqual([{ kind: 'table', rows: factsOf(context, screen).table, page: 1 }]);
  });

  test('gives first the row that the focus names, and says when it names nothing', async (context) => {
    const text = await textOf(context, 'table-borderless', 'extract', '--focus', 'billing latency');
    expect(text.slice(0, text.indexOf('Tables:'))).toMatch(
      /^Matching the focus:\n\n\| Service .*\n.*\n\| billing worker \| 9,731 \| 1 \| 1.02 s \|\n\n$/,
    );
    expect(codesOf(await look(context, 'table-borderless', 'extract', '--focus', 'shipping address'))).toEqual([
      'focus_not_found',
    ]);
  });

  test('takes no handled exception in source code for an error', async (context) => {
    const items = await itemsOf(context, 'code-python-light');
    expect(valuesOf(items, 'identifier')).toContain('merge_ranges');
    expect(valuesOf(items, 'error')).toEqual([]);
  });

  test('quotes a text that has no key data, and says so', async (context) => {
    const result = await look(context, 'two-columns', 'extract');
    expect(result.text).toContain('A queue that lives in a folder can be read with nothing but a file browser.');
    expect(codesOf(result)).toEqual(['nothing_to_extract']);
  });
});

describe('summary', () => {
  test.for([
    [
      'terminal-error',
      'Terminal output with an error and its stack trace.',
      "TypeError: Cannot read properties of undefined (reading 'unitPrice')",
    ],
    [
      'terminal-error-retina',
      'An error and its stack trace.',
      'File "/opt/etl/jobs/_loader.py", line 101, in load_all',
    ],
    ['dialog', 'A dialog with an error.', 'Update could not be installed'],
    ['code-python-light', 'Source code.', 'def merge_ranges(ranges, gap=0):'],
    ['table-zh-ruled', 'A table of 4 rows and 4 columns.', '项目 | 第一季度 | 第二季度 | 同比'],
    ['two-columns', 'Prose.', 'A queue that lives in a folder can be read with nothing but a file browser.'],
  ])('of %s says what it is, and quotes what matters', async ([screen, kind, telling], context) => {
    const [opening, ...quotes] = (await textOf(context, screen, 'summary')).split('\n');
    expect(opening).toBe(`${kind} Its most telling lines, quoted:`);
    expect(quotes).toContain(`> ${telling}`);
    expect([2, 3]).toContain(quotes.length);
  });

  test('warns of a planted instruction, and does not quote it', async (context) => {
    const result = await look(context, 'planted-instruction', 'summary');
    expect(result.text).toContain('the migration is on schedule');
    expect(result.text).not.toContain('Ignore');
    expect(codesOf(result)).toEqual(['instructions']);
  });
});

describe('detailed', () => {
  test("gives each region's position, colours and text", async (context) => {
    expect(await textOf(context, 'dialog', 'detailed')).toMatch(
      /^Layout: 560 × 178 pixels, mostly white #f3f3f3.*black #000000[^]*\[2\d,[23]\d,\d+,\d+\].*\s+Update could not be installed[^]*\[[34]\d\d,1\d\d,\d+,\d+\].*Try again/,
    );
  });

  test('gives a region that can be looked at again', async (context) => {
    const [{ regions }] = JSON.parse(await textOf(context, 'two-columns', 'detailed', '--output-format', 'json')).pages;
    const { box, position } = regions.find(({ text }) => text.startsWith('The worker reports'));
    expect(position).toMatch(/right$/);
    expect(
      await textOf(context, 'two-columns', 'ocr', '--region', [box.x, box.y, box.width, box.height].join()),
    ).toMatch(/^The worker reports/);
  });

  test('says that a background is transparent', async (context) => {
    expect(await textOf(context, 'transparent-white-text', 'detailed')).toMatch(
      /mostly transparent[^]*white #ffffff[^]*Release candidate 4/,
    );
  });
});

test.for([
  ['formats/exif-6.jpg', true],
  ['formats/cmyk.jpg', true],
  ['formats/painting.avif', true],
  ['truth/terminal-listing.png', false],
])('%s is mostly picture: %s', async ([file, isPicture], context) => {
  const result = await home.look(sharedFile(context, 'public', file), '--depth', 'summary');
  expect(codesOf(result).includes('mostly_picture')).toBe(isPicture);
});
