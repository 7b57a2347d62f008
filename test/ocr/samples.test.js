import { expect, test } from 'vitest';
import { sharedFile } from '../support/needs.js';
import { useOcr } from './reading.js';
import { picturesIn, score } from './scoring.js';

const read = useOcr();

async function scoreFolder(folder) {
  const texts = new Map();
  for (const path of picturesIn(folder)) texts.set(path, (await read(path)).text);
  return score(folder, texts);
}

test('the sample screens meet their targets', async (context) => {
  const { cer, tokens, indents, rows } = await scoreFolder(sharedFile(context, 'screens'));
  expect(cer).toBeLessThanOrEqual(0.5);
  expect(tokens[0]).toBeGreaterThanOrEqual(33);
  expect([indents[0], rows[0]]).toEqual([indents[1], rows[1]]);
});

test("other people's screenshots and scans meet their target", async (context) => {
  expect((await scoreFolder(sharedFile(context, 'public', 'truth'))).cer).toBeLessThanOrEqual(4);
});
