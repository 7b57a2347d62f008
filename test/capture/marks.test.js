import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { flatten } from '../../main/page/tree.ts';
import { formatRequest, parseRequest } from '../../main/protocol/request-text.ts';
import { submitAndWait } from '../../main/supervisor/client.ts';
import { connectionTo } from '../support/bridge.js';
import { TestHome } from '../support/home.js';
import { textImage } from '../support/pictures.js';

const home = new TestHome();
afterAll(() => home.dispose());

const LINES = ['Invoice 4471 is overdue', '', 'Total 8250 dollars'];
const read = async (submission) => (await submitAndWait(connectionTo(home), submission)).result;
const marksOf = ({ pages }) => flatten(pages[0].elements).filter(({ kind }) => kind === 'mark');

test('given marks get their targets, leave the text alone, and stay with a second look', async () => {
  const source = { name: 'capture.png', bytes: await textImage(LINES, { width: 700 }) };
  const plain = await read({ source });
  const [first, last] = plain.pages[0].lines.map(({ box }) => box);
  const marks = [
    {
      shape: 'box',
      from: { x: first.x + first.width * 0.55, y: first.y + first.height },
      to: { x: first.x + first.width * 0.31, y: first.y },
      note: '这个 # is "wrong"',
    },
    { shape: 'arrow', from: { x: 900, y: last.y + 10 }, to: { x: last.x + last.width + 9, y: last.y + 10 } },
  ].map(({ from, to, ...mark }) => ({
    ...mark,
    from: { ...from, x: Math.round(from.x) },
    to: { ...to, x: Math.round(to.x) },
  }));
  const expected = [
    { shape: 'box', target: '4471', note: '这个 # is "wrong"', confidence: 1 },
    { shape: 'arrow', target: 'Total 8250 dollars' },
  ];

  const marked = await read({ source, marks });
  expect(marksOf(marked)).toMatchObject(expected);
  expect(marked.pages[0].lines).toEqual(plain.pages[0].lines);
  expect(marked.findings[0]).toMatch(/^A red box is drawn round "4471".*with the note/);

  const again = await read({ source: { path: marked.source }, depth: 'detailed' });
  expect(marksOf(again)).toMatchObject(expected);
  expect(again.text).toContain('"4471"');
  const region = { x: 0, y: last.y - 12, width: 700, height: last.height + 24 };
  expect(marksOf(await read({ source: { path: marked.source }, region }))).toMatchObject([expected[1]]);
  expect(marksOf(await read({ source }))).toEqual([]);
});

test('a mark on a picture with no text keeps its note', async () => {
  const source = { name: 'blank.png', bytes: await textImage('', { width: 300, height: 200 }) };
  const marks = [{ shape: 'arrow', from: { x: 5, y: 5 }, to: { x: 90, y: 90 }, note: 'a button goes here' }];
  const result = await read({ source, marks });
  expect(marksOf(result)).toMatchObject([{ target: '', note: 'a button goes here' }]);
  expect(result.text).toBe('a button goes here');
});

test('any note survives the text form of a request, and malformed marks are refused', () => {
  const point = { x: -3, y: 4 };
  const notes = fc.string({ unit: fc.constantFrom(' ', '#', '"', '\n', '|', '\\', '\u2028', '字'), maxLength: 12 });
  fc.assert(
    fc.property(notes, (note) => {
      const fields = { file: '/a.png', marks: [{ shape: 'box', from: point, to: point, note }] };
      expect(parseRequest(formatRequest(fields))).toEqual(fields);
    }),
    { seed: 1 },
  );
  for (const marks of ['box', '[{"shape":"star"}]'])
    expect(() => parseRequest(`[ANALYSIS_REQUEST]\nfile: /a.png\nmarks: ${marks}`)).toThrow(/Line 3: The marks are/);
});
