import { expect, test } from 'vitest';
import { scratchHome } from '../support/home.js';
import { startOpenAi } from './support/models.js';
import { addEngine, HONEST, KEY, succeed, summarise, writeInvoice } from './support/setup.js';

const listed = async (home) => JSON.parse(await succeed(home, 'engine', 'list', '--json'));

test('add, use, list and remove, after which the built-in engine answers again', async (context) => {
  const [home, model] = [scratchHome(context), await startOpenAi(context, HONEST)];
  const name = await addEngine(home, model);
  await succeed(home, 'engine', 'use', name);
  expect(await listed(home)).toMatchObject([
    { name: 'builtin', serves: ['ocr'] },
    { name, local: true, serves: ['extract', 'summary', 'detailed'] },
  ]);
  await succeed(home, 'engine', 'remove', name);
  expect(await listed(home)).toMatchObject([{ name: 'builtin', serves: ['ocr', 'extract', 'summary', 'detailed'] }]);
  expect(await home.cli(['engine', 'use', name])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Choose one of builtin'),
  });
  expect(await home.cli(['ask', 'Review this.'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('sightbridge engine add'),
  });
  await writeInvoice(home);
  expect(await summarise(home, name)).toMatchObject({ status: 'failed', error: { code: 'unknown_engine' } });
});

test('a wrong engine is refused with its cause, and a pasted key is neither shown nor stored', async (context) => {
  const [home, model] = [scratchHome(context), await startOpenAi(context, HONEST)];
  home.paths.prepare();
  const cases = [
    [['eye', '--kind', 'openai', '--url', model.url], /--model/],
    [['eye', '--kind', 'openai', '--model', 'm'], /no address/],
    [['eye', '--kind', 'cli', '--model', 'm'], /--client/],
    [['builtin', ...model.flags], /built-in engine/],
    [['eye', ...model.flags, '--max-side', '3001'], /256 to 3000/],
    [['eye', ...model.flags, '--key-env', KEY], /not the name of an environment variable/],
    [['eye', ...model.flags, '--url', `${model.url}?key=${KEY}`], /--key-env or --key-stdin/],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await home.cli(['engine', 'add', ...args]);
    expect(code).not.toBe(0);
    expect(stderr).toMatch(cause);
    expect(stdout + stderr).not.toContain(KEY);
  }
  expect(await listed(home)).toHaveLength(1);
  expect(home.filesContaining(KEY)).toEqual([]);
});

test('a key set after the bridge started is missing until `engine test` runs where it is set', async (context) => {
  const [home, model] = [scratchHome(context), await startOpenAi(context, HONEST)];
  const name = await addEngine(home, model, '--key-env', 'MOCK_KEY');
  expect(await home.cli(['engine', 'test', name])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('MOCK_KEY is missing'),
  });
  expect((await home.cli(['engine', 'test', name], { env: { MOCK_KEY: KEY } })).code).toBe(0);
  expect(model.sightTests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` } }]);
});
