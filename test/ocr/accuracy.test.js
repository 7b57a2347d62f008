import { expect, test } from 'vitest';
import { sumOf } from '../../main/page/statistics.ts';
import { renderCorpus } from '../corpus/corpus.js';
import { needProgram } from '../support/needs.js';
import { APPS } from './apps.js';
import { errorRate, folded, useOcr, useScreens } from './reading.js';

const read = useOcr();
const pictureOf = useScreens(APPS, ['light']);

test.for(Object.keys(APPS))('the %s screen comes whole and in order', async (name, context) => {
  const { text } = await read(await pictureOf(context, name));
  // An icon in a line stands as a mark, and the true text has none.
  expect(errorRate(text.replaceAll(/[\ufffd❯●>] /g, ''), APPS[name].text)).toBeLessThan(0.02);
});

test('a corpus in many typefaces, sizes and themes is read with few errors', async (context) => {
  needProgram(context, 'chromium');
  const { screens } = await renderCorpus({ seed: 'accuracy', count: 3 });
  const readings = [];
  for (const screen of screens) readings.push({ ...screen, found: (await read(screen.path)).text });
  expect(sumOf(readings, ({ found, text }) => errorRate(found, text)) / screens.length).toBeLessThan(0.005);
  const tokens = readings.flatMap(
    ({ found, facts }) => facts.tokens?.map((token) => folded(found).includes(token)) ?? [],
  );
  expect(tokens.filter(Boolean).length / tokens.length).toBeGreaterThanOrEqual(33 / 35);
});
