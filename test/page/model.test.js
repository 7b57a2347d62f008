import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spreadWords, textWithin } from '../../main/page/text.ts';
import { flatten, moved } from '../../main/page/tree.ts';
import { drawnRowsOf, Transcript } from '../../main/page/transcript.ts';
import { writeLine } from '../../main/writers/lines.ts';
import { toReadPage } from '../../main/desktop/results/page-model.ts';
import { toPageResult } from '../../main/writers/page-json.ts';
import { scratchHome } from '../support/home.js';
import { lineOf, tableElement } from '../support/page-model.js';
import { textImage } from '../support/pictures.js';

function flagged(text, flags) {
  const line = lineOf(text);
  return { ...line, words: spreadWords(line).map((word) => ({ ...word, ...flags[word.text] })) };
}

test('a line is written with its ticks and struck words, and its doubts keep their places', () => {
  const line = flagged('Pay in thirty days 6O', {
    'Pay': { tick: 'checked' },
    'thirty': { struck: true },
    'days': { struck: true },
    '6O': { doubtful: true },
  });
  const { text, doubtful } = writeLine(line);
  expect(text).toBe('[x] Pay in ~~thirty days~~ 6O');
  expect(doubtful.map(({ at }) => text.slice(at))).toEqual(['6O']);
});

test('the text within a box may be a part of a word', () => {
  expect(textWithin(lineOf('item.price'), { x: 50, y: 0, width: 50, height: 10 })).toBe('price');
});

test('every box of a tree is moved, and every size scaled', () => {
  const box = { x: 1, y: 2, width: 3, height: 4 };
  const tree = [{ kind: 'panel', box, children: [{ kind: 'text', box, lines: [{ ...lineOf('a', box), size: 12 }] }] }];
  const [panel] = moved(tree, (place) => ({ ...place, x: 9 }), 2);
  expect([panel.box.x, panel.children[0].lines[0].box.x, panel.children[0].lines[0].size, box.x]).toEqual([
    9, 9, 24, 1,
  ]);
});

test('the window draws a merged cell once, with its doubt', () => {
  const table = tableElement(['Item', 'Net', 'Tax'], ['Total']);
  Object.assign(table.cells[3], { columnSpan: 2, lines: [flagged('Total | 1O', { '1O': { doubtful: true } })] });
  const page = toPageResult({ number: 1, method: 'ocr', width: 9, height: 9, elements: [table], notices: [] });
  const transcript = new Transcript(toReadPage(page));
  const [merged, ...others] = drawnRowsOf(transcript.blocks[0])[1];
  expect([transcript.text.slice(merged.start, merged.end), merged.columnSpan]).toEqual(['Total | 1O', 2]);
  expect(transcript.linesAt(merged)[0].line.words.at(-1)).toMatchObject({ text: '1O', at: 8, doubtful: true });
  expect(others).toEqual([undefined]);
});

test('look gives elements, and traces a picture that is already in the cache', async (context) => {
  const home = scratchHome(context);
  const input = await textImage('Order 58213 failed');
  const folder = join(home.root, '..', 'stages');
  const { pages } = JSON.parse((await home.cli(['look', '-', '--json'], { input })).stdout);
  expect(flatten(pages[0].elements).flatMap(({ text }) => text ?? [])).toEqual(['Order 58213 failed']);
  await home.cli(['look', '-', '--trace', folder], { input });
  const stages = readdirSync(folder).sort();
  expect([stages[0], stages.at(-1)]).toEqual(['001-page-1-source.png', expect.stringMatching(/-elements\.png$/)]);
});
