/** Layout alone, on scenes that are placed by hand. */
import { expect, test } from 'vitest';
import { arrange } from '../../main/perception/layout/arrange.ts';
import { withText } from '../support/page-model.js';

const rect = (left, top, width, height) => ({ left, top, right: left + width, bottom: top + height });
const surfaceAt = (...place) => ({ ...rect(...place), colour: 0xeeeeee, rectangular: true });
const text = (words, left, top, more) => ({
  ...rect(left, top, 7 * words.length, 12),
  text: words,
  confidence: 1,
  ...more,
});
const rowsAt = (rows, xs, top, step, more) =>
  rows.flatMap((row, index) =>
    row.flatMap((words, column) => (words ? text(words, xs[column], top + step * index, more) : [])),
  );
const read = (segments, { rules = [], surfaces = [] } = {}) =>
  withText({ elements: arrange(segments, { rules, surfaces }) });
const tablesOf = ({ blocks }) => blocks.filter(({ rows }) => rows).map(({ rows }) => rows);

const ORDERS = [
  ['Order', 'Customer', 'Total'],
  ['A-101', 'Marsh and Sons', '23.50'],
  ['A-102', 'Harper', '95.25'],
  ['A-103', 'Fenwick', '41.80'],
];
const XS = [20, 160, 360];

test('a toolbar over a table is not its header', () => {
  const page = read([
    text('Add', 20, 20),
    text('Export', 70, 20),
    text('Search', 270, 20),
    ...rowsAt(ORDERS, XS, 55, 28),
  ]);
  expect(tablesOf(page)).toEqual([ORDERS]);
  expect(page.blocks[0].text).toMatch(/^Add +Export +Search$/);
});

test('nor are buttons that line up with its first columns', () => {
  const wide = ORDERS.map((row, index) => [...row, ...(index ? ['Leith', 'Paid'] : ['Port', 'State'])]);
  const xs = [20, 90, 240, 320, 400];
  expect(tablesOf(read(rowsAt([['Add', 'Export'], ...wide], xs, 20, 28)))).toEqual([wide]);
});

test('rules in pieces that drift still make a grid', () => {
  const pieces = (draw) => [0, 1, 2, 3].map(draw);
  const level = (y, from = 0) => pieces((piece) => rect(10 + 110 * piece, y + 0.7 * piece, 108, 1)).slice(from);
  const upright = (x) => pieces((piece) => rect(x + 0.5 * piece, 10 + 30 * piece, 1, 28));
  const rules = [
    level(10),
    level(40),
    level(70, 1),
    level(100),
    level(130),
    ...[10, 120, 340, 448].map(upright),
  ].flat();
  const rows = ORDERS.map(([order, ...rest], index) => [index % 3 ? '' : order, ...rest]);
  const [{ cells }] = read([...rowsAt(rows, XS, 20, 30), text('A-101', 20, 65)], { rules }).elements;
  expect(cells.filter(({ rowSpan }) => rowSpan > 1)).toMatchObject([{ row: 1, column: 0, rowSpan: 2 }]);
  expect(cells).toHaveLength(11);
});

test('a menu with shortcuts is no table', () => {
  const items = [['Undo', 'Ctrl+Z'], ['Copy', 'Ctrl+C'], ['Select all'], ['Find', 'Ctrl+F'], ['Rename', 'F2']];
  expect(tablesOf(read(rowsAt(items, [20, 160], 20, 22)))).toEqual([]);
});

test('labels beside fields are no table', () => {
  const fields = [
    ['Host', 'db1'],
    ['Port', '5432'],
    ['User', 'app'],
    ['Wait', '30'],
  ].flatMap(([label, value], index) => [
    text(label, 20, 20 + 36 * index),
    text(value, 160, 20 + 36 * index, { surface: surfaceAt(152, 14 + 36 * index, 120, 24) }),
  ]);
  const page = read(fields, {
    surfaces: [surfaceAt(0, 0, 500, 200), ...fields.flatMap(({ surface }) => surface ?? [])],
  });
  expect(tablesOf(page)).toEqual([]);
  expect(page.text).toMatch(/Port +5432/);
});

test('a popup that leaves its text no margin is read apart from the lines behind it', () => {
  const [window, popup] = [surfaceAt(0, 0, 500, 200), surfaceAt(110, 55, 200, 66)];
  const behind = [
    'first line of the file behind',
    'second',
    'third',
    'fourth',
    'fifth',
    'sixth',
    'the last line of the file behind',
  ];
  const hint = ['Unknown name', 'Did you mean port?', 'Quick fix'];
  const segments = [
    ...behind.map((words, index) => text(words, 20, 10 + 20 * index, { surface: window })),
    ...hint.map((words, index) => text(words, 114, 58 + 22 * index, { surface: popup })),
  ];
  expect(read(segments, { surfaces: [window, popup] }).text.split(/\n+/)).toEqual([...behind, ...hint]);
});

test('vertical lines are one text, from the right', () => {
  const verses = ['白日依山尽', '黄河入海流', '欲穷千里目'];
  const columns = verses.map((verse, index) => ({
    ...rect(200 - 30 * index, 20, 20, 100),
    text: verse,
    confidence: 1,
    turned: true,
    vertical: true,
  }));
  expect(read(columns.toReversed()).blocks).toMatchObject([
    { text: verses.join('\n'), box: { x: 140, y: 20, width: 80, height: 100 } },
  ]);
});

test('two columns that go round a long quotation are read one after the other', () => {
  const columnAt = (name, isLeft) =>
    Array.from({ length: 16 }, (_, row) => {
      const words = `${name} line ${row} goes on with more words of the same tale`.slice(0, row < 6 ? 32 : 44).trim();
      return text(words, isLeft ? 20 : 670 - 7 * words.length, 20 + 16 * row);
    });
  const quotation = Array.from({ length: 6 }, (_, row) => text(`QUOTED WORDS ${row}`, 296, 20 + 16 * row));
  const segments = [...columnAt('left', true), ...columnAt('right', false), ...quotation];
  expect(read(segments).lines.map((line) => line.text.trim())).toEqual(segments.map((segment) => segment.text));
});
