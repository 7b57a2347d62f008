/** How the text of a result is traced to its pages, corrected, searched and copied, without the app. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blockText, chartText, withLinesJoined, withoutLineNumbers } from '../../main/desktop/results/copying.ts';
import { withEdit, withOnly } from '../../main/desktop/results/correcting.ts';
import { findInResult, markedWordsOf } from '../../main/desktop/results/marked-words.ts';
import { toReadPage } from '../../main/desktop/results/page-model.ts';
import { ShownResult } from '../../main/desktop/results/shown-result.ts';
import { subjectOfPage } from '../../main/desktop/results/titles.ts';
import { spreadWords } from '../../main/page/text.ts';
import { matchesOf } from '../../main/protocol/text-search.ts';
import { toPageResult } from '../../main/writers/page-json.ts';
import { joinPages } from '../../main/writers/pages.ts';

const BOX = { x: 0, y: 0, width: 600, height: 400 };

/** A word that ends in ? is doubtful. */
function lineAt(marked, row, x = 0) {
  const text = marked.replaceAll('?', '');
  const line = { text, confidence: 1, box: { x, y: 20 * row, width: 10 * text.length, height: 16 } };
  const doubted = marked.split(' ').map((word) => word.endsWith('?'));
  return { ...line, words: spreadWords(line).map((word, at) => (doubted[at] ? { ...word, doubtful: true } : word)) };
}
const prose = (...lines) => ({ kind: 'text', box: BOX, lines: lines.map((text, row) => lineAt(text, row)) });
function table(...rows) {
  const cells = rows.flatMap((texts, row) =>
    texts.map((text, column) => ({
      row,
      column,
      rowSpan: 1,
      columnSpan: 1,
      box: BOX,
      lines: [lineAt(text, row, 200 * column)],
    })),
  );
  return { kind: 'table', box: BOX, rows: rows.length, columns: rows[0].length, cells };
}
const stored = (value) => JSON.parse(JSON.stringify(value));
const pageOf = (elements, number = 1) =>
  stored(toPageResult({ number, method: 'ocr', width: 600, height: 400, notices: [], elements }));

function shownOf(elementsByPage, fields = {}) {
  const pages = elementsByPage.map((elements, index) => pageOf(elements, index + 1));
  const result = { id: 'a', kind: 'read', depth: 'ocr', engine: 'builtin', text: joinPages(pages), pages, ...fields };
  return new ShownResult(result, () => ({}));
}

/** Types over the last place where the text has `was`. */
function edited(shown, was, text, { page = 0, corrections = [] } = {}) {
  const start = shown.textOf(page).lastIndexOf(was);
  return withEdit(corrections, shown, { page, start, end: start + was.length, shown: was, text });
}

const marksOf = (shown) =>
  markedWordsOf(shown).map(({ page, start, end }) => [shown.textOf(page).slice(start, end), start]);

test('the model that is rebuilt from a stored page writes that page again', () => {
  const word = fc.constantFrom('a', 'b1', '10?', '字', 'x|y', '0');
  const line = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(' '));
  const lines = fc.array(line, { minLength: 1, maxLength: 3 });
  const element = fc.oneof(
    lines.map((texts) => prose(...texts)),
    fc.array(fc.tuple(line, line), { minLength: 1, maxLength: 3 }).map((rows) => table(...rows)),
    fc.tuple(lines, fc.nat(4), fc.nat(2)).map(([texts, indent, emptyLinesAbove]) => ({
      kind: 'code',
      box: BOX,
      lines: texts.map((text, row) => ({ ...lineAt(text, row), indent, emptyLinesAbove })),
    })),
  );
  fc.assert(
    fc.property(fc.array(element, { maxLength: 4 }), (elements) => {
      const page = pageOf(elements);
      expect(stored(toPageResult(toReadPage(page)))).toEqual(page);
    }),
    { seed: 1 },
  );
});

test('of equal cells on equal pages, only the chosen one is corrected, and it can be brought back', () => {
  const cells = () => [table(['Item', 'Count'], ['Pens', '10'], ['Ink', '10?'])];
  const original = shownOf([cells(), cells()]);
  const corrections = edited(original, '10', '18', { page: 1 });
  const corrected = original.revised(withOnly(corrections, original));
  expect(corrected.result.text).toBe(original.result.text.replace(/10 \|$/, '18 |'));
  expect(corrected.result.pages[1].lines.at(-1)).toMatchObject({ text: '18', doubtful: [] });
  expect(corrected.result.pages[1].elements[0].cells.at(-1).text).toBe('18');
  expect(edited(corrected, '18', '10', { page: 1, corrections })).toEqual([]);
  // As for a reading that was made after the correction.
  expect(stored(withOnly([], corrected))).toEqual(stored(original.result));
});

test('two corrections in one line stay apart', () => {
  const original = shownOf([[prose('go to to? to go')]]);
  const first = edited(original, 'go', 'going on');
  const once = original.revised(withOnly(first, original));
  const both = withEdit(first, once, { page: 0, start: 6, end: 8, shown: 'to', text: 'two' });
  expect(withOnly(both, original).text).toBe('go to two to going on');
  expect(withOnly(both.slice(1), original).text).toBe('go to two to go');
});

test('a summary or a description changes only where it quotes the corrected word', () => {
  const text = 'Text [10,20,110,40]\nport 10\n100 or 10, on page 10';
  const original = shownOf([[prose('port 10', '100 or 10?')]], { depth: 'detailed', text });
  expect(marksOf(original)).toEqual([['10', text.indexOf('10, on')]]);
  const corrections = edited(shownOf([[prose('port 10', '100 or 10?')]]), '10', '70');
  expect(withOnly(corrections, original).text).toBe(text.replace('or 10', 'or 70'));
});

test("a drawn box's target and a chart's printed value follow their words", () => {
  const chart = {
    kind: 'chart',
    box: BOX,
    series: [{ name: '', points: [{ label: 'May', value: 1200, printed: '1.2k', box: BOX }] }],
  };
  const mark = { kind: 'mark', shape: 'box', box: BOX, target: '1.2k' };
  const original = shownOf([[prose('May', '1.2k'), chart, mark]]);
  const corrected = original.revised(withOnly(edited(original, '1.2k', '7.2k'), original));
  expect(chartText(corrected, 0, 0)).toBe('Label\tValue\nMay\t7200');
  expect(corrected.result.pages[0].elements[2].target).toBe('7.2k');
});

test("a model's own word is corrected in its answer alone", () => {
  const original = shownOf([[prose('Total 12')]], {
    depth: 'summary',
    engine: 'eyes',
    text: 'A blue receipt.',
    modelText: 'A blue receipt.',
  });
  const corrections = edited(original, 'blue', 'green');
  expect(withOnly(corrections, original)).toMatchObject({ text: 'A green receipt.', modelText: 'A green receipt.' });
  expect(marksOf(original.revised(withOnly(corrections, original)))).toEqual([['green', 2]]);
  const other = original.revised({ ...original.result, id: 'b' });
  expect(withOnly(corrections, other)).toBe(other.result);
});

test('a result of release 0.1, which has lines and no elements, is corrected too', () => {
  const { result } = shownOf([[prose('port 8O8O?', 'host a')]]);
  const original = new ShownResult({ ...result, pages: [{ ...result.pages[0], elements: undefined }] }, () => ({}));
  const { text, pages } = withOnly(edited(original, '8O8O', '8080'), original);
  expect([text, pages[0].text, pages[0].lines[0].text]).toEqual([
    'port 8080\nhost a',
    'port 8080\nhost a',
    'port 8080',
  ]);
});

test('an edit of a text that has changed meanwhile, or of two lines, is refused', () => {
  const shown = shownOf([[prose('one', 'two')]]);
  expect(() => withEdit([], shown, { page: 0, start: 0, end: 3, shown: 'ten', text: 'x' })).toThrow(/has changed/);
  expect(() => edited(shown, 'e\nt', 'x')).toThrow(/more than one line/);
});

test.for([
  ['补贴', '发放补\n贴标准', '补\n贴'],
  ['night shift', 'the Night\n  shift', 'Night\n  shift'],
  ['warehouse', 'the ware-\nhouse', 'ware-\nhouse'],
  ['abc(1)', 'ＡＢＣ（１）', 'ＡＢＣ（１）'],
  ['pens 10', '| Pens | 10 |', 'Pens | 10'],
  ['a.c', 'abc', undefined],
  ['therapist', 'the rapist', undefined],
])('a search for %s in %j finds %j', ([phrase, text, found]) => {
  expect(matchesOf(phrase, text, 9).map(({ start, end }) => text.slice(start, end))[0]).toBe(found);
});

test('a phrase is found where it goes on overleaf, past the page number', () => {
  const shown = shownOf([[prose('发放补'), { ...prose('7'), role: 'page-number' }], [prose('贴标准')]]);
  const [parts] = findInResult(shown, '补贴');
  expect(parts.map(({ page, start, end }) => shown.textOf(page).slice(start, end))).toEqual(['补', '贴']);
  expect(parts.map(({ source }) => source.page)).toEqual([0, 1]);
});

test.for([
  [' 9  if (a) {\n10    b();\n11\n12  }', 'if (a) {\n  b();\n\n}'],
  ['  4 | x = 1\n> 5 |   y = 2\n  6 | z', 'x = 1\n  y = 2\nz'],
  ['1  long line\n   wrapped\n2  next\n3  last', 'long line\nwrapped\nnext\nlast'],
  [' 8    | a\n 9    |\n10    |   b', 'a\n\n  b'],
  ['404 not found\n500 failed\n200 fine', '404 not found\n500 failed\n200 fine'],
  ['1 passed', '1 passed'],
])('the code %j is copied as %j', ([code, copied]) => {
  expect(withoutLineNumbers(code)).toBe(copied);
});

test("a Markdown table in a model's answer becomes cells, and other lines with bars stay lines", () => {
  const text = '| not a table |\n\n|a|b\\|c|\n|---|--:|\n|=1+1||\nafter\n```js\nx()\n```';
  const shown = shownOf([[prose('x')]], { depth: 'detailed', text });
  const { blocks } = shown.beginningOf(0, Infinity);
  expect(blocks.map(({ kind }) => kind)).toEqual(['lines', 'table', 'lines', 'code']);
  expect([1, 3].map((place) => blockText(shown, 0, blocks[place].start))).toEqual(["a\tb|c\n'=1+1\t", 'x()']);
});

test('Chinese lines are joined with no space', () => {
  const [first, second] = ['本办法所称的补贴是指由财政安排用于支持企业', '开展研究的资金。'];
  expect(withLinesJoined(shownOf([[prose(first, second)]]))).toBe(first + second);
});

test.for([
  ['Deploy failed', [prose('File Edit View'), { ...prose('Deploy failed'), kind: 'heading', level: 1 }]],
  ["KeyError: 'region'", [prose('$ python tax.py', "KeyError: 'region'")]],
  ['Your parcel is on its way', [prose('12:30'), prose('Your parcel is on its way', 'and arrives on Monday.')]],
  [undefined, []],
])('a picture is named %j', ([title, elements]) => {
  expect(subjectOfPage(pageOf(elements))).toBe(title);
});
