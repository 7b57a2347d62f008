import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutSpans } from '../../main/perception/layout/spans.ts';
import { read } from './analysis.js';
import { buildPdf, show } from './pdfs.js';

const at = (text, x, y, options) => show(text, x, y, { size: 10, ...options });
const level = (left, right, y) => `0.5 w ${left} ${y} m ${right} ${y} l S\n`;
const upright = (x, top, bottom) => `0.5 w ${x} ${top} m ${x} ${bottom} l S\n`;
const rowsAt = (rows, xs, top, step, options) =>
  rows.flatMap((row, index) =>
    row.map((text, column) => (text ? at(text, xs[column], top - step * index, options) : '')),
  );
/** A cell is drawn as its own rectangle, as word processors do. */
const cell = (text, column, row, columns = 1, rows = 1) =>
  `0.5 w ${72 + 90 * column} ${700 - 20 * (row + rows)} ${90 * columns} ${20 * rows} re S\n` +
  (text ? at(text, 76 + 90 * column, 696 - 20 * row - 10 * rows) : '');
const ruled = (rows) => rows.flatMap((texts, row) => texts.map((text, column) => cell(text, column, row)));

const readPages = (...pages) => read(buildPdf(pages.map((page) => page.flat().join(''))));
const tablesOf = ({ pages }) => pages.flatMap(({ elements }) => elements.filter(({ kind }) => kind === 'table'));
const rowsOf = (text) =>
  text
    .split('\n')
    .filter((line) => /^\| (?!---)/.test(line))
    .map((line) => line.slice(2, -2).split(' | '));

test('merged cells come once with their spans, and each row of the Markdown has its label', async () => {
  const answer = await readPages([
    [
      cell('Harbour', 0, 0, 1, 2),
      cell('Berth', 1, 0, 1, 2),
      cell('Calls', 2, 0, 2),
      cell('May', 2, 1),
      cell('June', 3, 1),
    ],
    [cell('Leith', 0, 2, 1, 2), cell('East', 1, 2), cell('14', 2, 2), cell('19', 3, 2)],
    [cell('West', 1, 3), cell('', 2, 3), cell('8', 3, 3), cell('All', 0, 4, 2), cell('14', 2, 4), cell('27', 3, 4)],
  ]);
  const merged = tablesOf(answer)[0].cells.filter(({ rowSpan, columnSpan }) => rowSpan * columnSpan > 1);
  expect(merged.map(({ text, rowSpan, columnSpan }) => [text, rowSpan, columnSpan])).toEqual([
    ['Harbour', 2, 1],
    ['Berth', 2, 1],
    ['Calls', 1, 2],
    ['Leith', 2, 1],
    ['All', 1, 2],
  ]);
  expect(rowsOf(answer.text)).toEqual([
    ['Harbour', 'Berth', 'Calls / May', 'Calls / June'],
    ['Leith', 'East', '14', '19'],
    ['Leith', 'West', '', '8'],
    ['All', '', '14', '27'],
  ]);
});

test('a table with a few level rules has its wrapped and spanning headings, and its groups', async () => {
  const xs = [72, 220, 290, 360, 430];
  const answer = await readPages([
    [at('Table 2. Cargo by quay', 72, 730), level(70, 480, 715), at('Landed', 240, 703), at('Shipped', 380, 703)],
    [level(218, 335, 699), level(358, 480, 699), level(70, 480, 671), level(70, 480, 640), level(70, 480, 608)],
    rowsAt(
      [
        ['', 'Dry', 'Liquid', 'Dry', 'Liquid'],
        ['Quay', 'bulk', 'bulk', 'bulk', 'bulk'],
      ],
      xs,
      688,
      12,
    ),
    rowsAt(
      [
        ['North', '120', '45', '98', '12'],
        ['South', '310', '17', '250', '31'],
      ],
      xs,
      659,
      14,
    ),
    rowsAt(
      [
        ['Ferry', '15', '20', '11', '60'],
        ['Total', '445', '82', '359', '103'],
      ],
      xs,
      628,
      14,
    ),
    at('Source: the harbour office, from the returns that the agents of all ships made in May.', 72, 596),
  ]);
  expect(rowsOf(answer.text)).toEqual([
    ['Quay', 'Landed / Dry bulk', 'Landed / Liquid bulk', 'Shipped / Dry bulk', 'Shipped / Liquid bulk'],
    ['North', '120', '45', '98', '12'],
    ['South', '310', '17', '250', '31'],
    ['Ferry', '15', '20', '11', '60'],
    ['Total', '445', '82', '359', '103'],
  ]);
  expect(answer.pages[0].elements.map(({ kind, role }) => role ?? kind)).toEqual(['caption', 'table', 'text']);
});

test('a label between two rules names all the rows beside it', async () => {
  const rows = [
    ['Coast', 'Port', 'Calls'],
    ['', 'Leith', '14'],
    ['East', 'Hull', '22'],
    ['', 'Dover', '90'],
    ['West', 'Oban', '7'],
    ['', 'Ayr', '3'],
  ];
  const answer = await readPages([
    rowsAt(rows, [72, 160, 260], 700, 16),
    [712, 695, 647, 615].map((y) => level(70, 300, y)),
  ]);
  expect(rowsOf(answer.text).map(([coast]) => coast)).toEqual(['Coast', 'East', 'East', 'East', 'West', 'West']);
});

test('with no rules, wrapped cells stay in their rows', async () => {
  const lines = [
    ['Work', 'Days', 'Cost'],
    ['Lifting the moorings and', '12', '4,100'],
    ['checking their chains'],
    ['Dredging', '30', '18,250'],
    ['Painting the light at the'],
    ['end of the pier', '4', '900'],
    ['Survey', '2', '350'],
  ];
  expect(rowsOf((await readPages([rowsAt(lines, [72, 240, 320], 700, 13)])).text).slice(1)).toEqual([
    ['Lifting the moorings and checking their chains', '12', '4,100'],
    ['Dredging', '30', '18,250'],
    ['Painting the light at the end of the pier', '4', '900'],
    ['Survey', '2', '350'],
  ]);
});

test('a rule that stops short of a label leaves it beside both rows', async () => {
  const rows = [
    ['Coast', 'Port', 'Calls', 'Dues'],
    ['', 'Leith', '14', '1.50'],
    ['', 'Hull', '22', '2.75'],
    ['West', 'Oban', '7', '0.80'],
  ];
  const rules = [...[695, 663, 647].map((y) => level(70, 360, y)), level(156, 360, 679)];
  const answer = await readPages([rowsAt(rows, [72, 160, 260, 320], 700, 16), rules, at('East', 72, 676)]);
  expect(rowsOf(answer.text)).toEqual(rows.map(([coast, ...rest]) => [coast || 'East', ...rest]));
});

const LEDGER = [
  ['Entry', 'Out', 'In'],
  ['Fuel', '80.10', ''],
  ['Dues', '', '45.00'],
  ['Rope', '12.75', ''],
];
const REST = [
  ['Berth', '', '30.00'],
  ['Crane', '', '99.50'],
  ['Water', '', '8.25'],
];

test('rows that no rule divides are still rows', async () => {
  const rules = [
    ...[712, 696, 650].map((y) => level(68, 300, y)),
    ...[68, 150, 230, 300].map((x) => upright(x, 712, 650)),
  ];
  expect(rowsOf((await readPages([rules, rowsAt(LEDGER, [72, 160, 240], 700, 15)])).text)).toEqual(LEDGER);
});

test.for([
  ['ruled', ruled],
  ['unruled', (rows) => rowsAt(rows, [72, 160, 240], 700, 15)],
])('a %s table that goes on over a page keeps its header and its empty column', async ([, draw]) => {
  const answer = await readPages(draw(LEDGER), draw(REST));
  expect(rowsOf(answer.pages[1].text)).toEqual([LEDGER[0], ...REST]);
  expect(tablesOf(answer).map(({ continued }) => continued)).toEqual([undefined, true]);
});

test('a table with another header on the next page is another table', async () => {
  const other = [
    ['Boat', 'Length', 'Beam'],
    ['Tern', '12', '4'],
    ['Gull', '9', '3'],
  ];
  const answer = await readPages(ruled(LEDGER), ruled(other));
  expect(rowsOf(answer.pages[1].text)).toEqual(other);
  expect(tablesOf(answer)[1].continued).toBeUndefined();
});

test('leaders part the cells of a typed report', async () => {
  const lines = ['Depth        Jan   Feb   Mar', '-'.repeat(28), '2 m ......   960 1,040 1,120'];
  lines.push('4 m ......   160   176   192', '6 m ......    80    88    96', '8 m ......    53    59    64');
  const answer = await readPages(lines.map((line, index) => at(line, 72, 700 - 12 * index, { font: 'Mono' })));
  expect(rowsOf(answer.text).slice(0, 3)).toEqual([
    ['Depth', 'Jan', 'Feb', 'Mar'],
    ['2 m', '960', '1,040', '1,120'],
    ['4 m', '160', '176', '192'],
  ]);
});

test('a label written downwards names its box, and one that is spread out is one word', async () => {
  const chinese = (text, x, y) => at(text, x, y, { font: 'Chinese' });
  const rows = [
    ['品名', '数量', '金额'],
    ['纸张', '4', '48.00'],
    ['墨水', '1', '20.00'],
    ['合', '', '68.00'],
  ];
  const { text } = await readPages([
    [
      ...[720, 660, 580].map((y) => level(70, 400, y)),
      upright(70, 720, 580),
      upright(400, 720, 580),
      upright(92, 720, 660),
    ],
    [...'收货单位'].map((character, index) => chinese(character, 76, 706 - 12 * index)),
    [chinese('名称：海港商店', 100, 700), chinese('电话：5550123', 100, 675), chinese('计', 110, 595)],
    rowsAt(rows, [76, 200, 300], 643, 16, { font: 'Chinese' }),
  ]);
  expect(text).toMatch(/^收货单位\n\n名称：海港商店\n电话：5550123\n/);
  expect(rowsOf(text).at(-1)).toEqual(['合计', '', '68.00']);
});

test('the grid and the axes of a chart are no table', async () => {
  const steps = [0, 1, 2, 3, 4];
  const answer = await readPages([
    steps.map((step) => level(100, 400, 700 - 30 * step) + upright(100 + 75 * step, 700, 580)),
    steps.map(
      (step) => at(`${400 - 100 * step}`, 76, 697 - 30 * step) + at(`${80 - 20 * step}%`, 406, 697 - 30 * step),
    ),
    [at('310', 130, 675), at('150', 280, 620)],
  ]);
  expect(tablesOf(answer)).toEqual([]);
});

const span = (text, x, y) => ({ text, monospaced: false, box: { x, y, width: 6 * text.length, height: 11 } });

test.for([true, false])('a table of 2,000 rows is one table (ruled: %s)', (isRuled) => {
  const places = Array.from({ length: 8000 }, (_, index) => ({ x: 90 * (index % 4), y: 16 * (index >> 2) }));
  const spans = places.map(({ x, y }, index) =>
    span(index % 4 ? `${(index * 37) % 1000}.5` : `Item ${index}`, x + 4, y + 2),
  );
  const sides = places.flatMap(({ x, y }) => [
    { x, y, width: 90, height: 1 },
    { x, y, width: 1, height: 16 },
  ]);
  expect(layOutSpans(spans, isRuled ? sides : [])).toMatchObject([{ kind: 'table', rows: 2000, columns: 4 }]);
});

test('wherever text and rules lie, each text comes out once, and no two cells share a place', () => {
  const place = fc.record({ x: fc.nat(7), y: fc.nat(20), padding: fc.nat(10), nudge: fc.constantFrom(0, 0, 0, 7) });
  const rule = fc.record({ x: fc.nat(7), y: fc.nat(20), length: fc.nat(20), isLevel: fc.boolean() });
  const many = (item) => fc.array(item, { maxLength: 70, size: 'max' });
  fc.assert(
    fc.property(many(place), many(rule), (places, rules) => {
      const elements = layOutSpans(
        places.map(({ x, y, padding, nudge }, index) =>
          span(`<${index}>${'n'.repeat(padding)}`, 70 * x + 3, 16 * y + 2 + nudge),
        ),
        rules.map(({ x, y, length, isLevel }) => ({
          x: 70 * x,
          y: 16 * y,
          width: isLevel ? 70 * length : 1,
          height: isLevel ? 1 : 16 * length,
        })),
      );
      const texts = elements
        .flatMap((element) => element.cells ?? element)
        .flatMap(({ lines }) => lines.map(({ text }) => text));
      const found = [...texts.join().matchAll(/<(\d+)>/g)].map(([, index]) => Number(index));
      expect(found.toSorted((a, b) => a - b)).toEqual([...places.keys()]);
      for (const { cells, rows, columns } of elements.filter(({ kind }) => kind === 'table')) {
        const slots = cells.flatMap(({ row, column, rowSpan, columnSpan }) =>
          Array.from(
            { length: rowSpan * columnSpan },
            (_, slot) => (row + (slot % rowSpan)) * columns + column + Math.floor(slot / rowSpan),
          ),
        );
        expect(new Set(slots).size).toBe(slots.length);
        expect(cells.every(({ rowSpan, columnSpan }) => rowSpan > 0 && columnSpan > 0)).toBe(true);
        expect(Math.max(...slots)).toBeLessThan(rows * columns);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
