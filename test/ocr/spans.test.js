import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutSpans } from '../../main/perception/layout/spans.ts';
import { withText } from '../support/page-model.js';
import { ORDERS, PYTHON } from './screens.js';

const span = (text, x, line, monospaced = false) => ({
  text,
  monospaced,
  box: { x, y: 50 + 14 * line, width: 6 * text.length, height: 11 },
});
const layOut = (spans) => withText({ elements: layOutSpans(spans) });

test('columns of a text layer come one after the other, below their heading', () => {
  const column = (name) => Array.from({ length: 6 }, (_, line) => `line ${line} of the ${name} column of prose`);
  const heading = 'A heading that runs across the gutter between both of the columns';
  const spans = [
    span(heading, 60, 0),
    ...['first', 'other'].flatMap((name, side) =>
      column(name).map((text, line) => span(text, 50 + 240 * side, line + 2)),
    ),
  ];
  expect(layOut(spans.toReversed()).text.split(/\n+/)).toEqual([heading, ...column('first'), ...column('other')]);
});

test('a table in a text layer keeps its empty cells', () => {
  const spans = ORDERS.flatMap((cells, line) => cells.map((text, column) => span(text, 50 + 125 * column, line)));
  expect(layOut(spans).blocks.map(({ rows }) => rows)).toEqual([ORDERS]);
});

test('code in a text layer keeps its indentation and empty lines', () => {
  expect(layOut(PYTHON.map((text, line) => span(text, 50, line, true))).text).toBe(PYTHON.join('\n'));
});

test('wherever spans lie, each comes out exactly once', () => {
  const place = fc.record({
    x: fc.nat(12).map((column) => 45 * column),
    line: fc.nat(60).map((half) => half / 2),
    monospaced: fc.boolean(),
    padding: fc.nat(30),
  });
  fc.assert(
    fc.property(fc.array(place, { maxLength: 60, size: 'max' }), (places) => {
      const spans = places.map(({ x, line, monospaced, padding }, index) =>
        span(`<${index}>${'n'.repeat(padding)}`, x, line, monospaced),
      );
      const found = [...layOut(spans).text.matchAll(/<(\d+)>/g)].map(([, index]) => Number(index));
      expect(found.toSorted((a, b) => a - b)).toEqual([...places.keys()]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
