/** Each text here is so long that a check which is not linear in it would not end. Nothing is timed. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { imagesOfPrompt } from '../../main/agents/hook/prompt-images.ts';
import { crossCheck } from '../../main/analysis/checks/cross-check.ts';
import { readsAsInstructions } from '../../main/analysis/checks/instructions.ts';
import { isLoop } from '../../main/analysis/checks/loops.ts';
import { extract } from '../../main/analysis/offline/extract.ts';
import { summarise } from '../../main/analysis/offline/summary.ts';
import { textLinesOf } from '../../main/analysis/offline/text-lines.ts';
import { serviceFailure } from '../../main/engines/service-failure.ts';
import { parseRequest } from '../../main/protocol/request-text.ts';
import { read } from '../documents/analysis.js';
import { textElement } from '../support/page-model.js';

const LENGTH = 1_000_000;
const filledWith = (unit) => unit.repeat(LENGTH / unit.length);
const distinct = (token) => Array.from({ length: LENGTH / 10 }, (_, index) => token(index)).join(' ');
const PILE_OF_ACCENTS = `a${filledWith('\u0301\u0316')}`;

test('a loop is found wherever it starts, whatever its unit, and five copies are none', () => {
  const noise = (length, from) =>
    Array.from({ length }, (_, index) => String.fromCharCode(0x4e00 + from + index)).join('');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 600 }), fc.nat(4000), fc.nat(50), (period, before, after) => {
      const around = (copies) => noise(before, 1000) + noise(period, 0).repeat(copies) + noise(after, 6000);
      const least = Math.max(6, Math.ceil(200 / period));
      expect([isLoop(around(least), ''), isLoop(around(least - 1), ''), isLoop(around(least), around(least))]).toEqual([
        true,
        false,
        false,
      ]);
    }),
    { seed: 8, numRuns: 60 },
  );
});

test('the checks of a reply end on long text', () => {
  const manyLoops = Array.from({ length: 4000 }, (_, index) => `row${index}x`.repeat(30)).join('');
  expect([isLoop(manyLoops, manyLoops), isLoop(filledWith(`${'a'.repeat(150)}b`), '')]).toEqual([false, true]);
  const [unverified] = crossCheck([
    { answer: distinct((index) => `id_${index}q -${index}.5`), source: distinct((index) => `key${index} 0.${index}1`) },
  ]).slice(-1);
  expect(unverified.message).toMatch(/and \d{5,} more/);
  for (const text of [filledWith('\n'), `1.${filledWith('10')}1`, PILE_OF_ACCENTS, filledWith('a1/')]) {
    expect(crossCheck([{ answer: text, source: text }])).toEqual([]);
    expect(readsAsInstructions(text)).toBe(false);
  }
  expect(serviceFailure({ status: 400, body: filledWith('image') }).code).toBe('engine_error');
});

test.for(['0', ' ', 'v-', 'rg.', '伍', 'Error:', 'fatal.', '12 ', 'Fine. '])(
  'key data and a summary are found beside one long line of %j',
  (unit) => {
    const elements = [`a ${unit.repeat(300_000 / unit.length)} b`, 'Total: $12.50'].map((text) => textElement(text));
    const lines = textLinesOf([{ number: 1, method: 'text-layer', elements }]);
    expect(extract(lines, { focus: 'total', outputFormat: 'auto' }, false).text).toContain('$12.50');
    expect(summarise(lines, { focus: 'total' }).quotes.map(({ text }) => text)).toContain('Total: $12.50');
  },
);

test('requests, prompts and notebooks are taken apart whatever their length', async () => {
  expect(parseRequest(`[ANALYSIS_REQUEST]\nfile: /a\npages: 1${filledWith(' ')}2\n`).file).toBe('/a');
  expect(() => parseRequest(`[ANALYSIS_REQUEST]\n${PILE_OF_ACCENTS}: 1\n`)).toThrow(/is not a field/);
  expect(imagesOfPrompt({ prompt: `${filledWith('<agent-message>')} [Image #1]` }).map(({ name }) => name)).toEqual([
    'Image #1',
  ]);
  const outputs = [`data:a/${filledWith('4b')}`, `\u001b${filledWith(';')}`, filledWith('`')].map((text) => ({ text }));
  const notebook = JSON.stringify({ nbformat: 4, cells: [{ cell_type: 'code', source: 'done()', outputs }] });
  expect((await read(Buffer.from(notebook))).text).toContain('done()');
});
