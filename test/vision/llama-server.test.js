/** conda-forge's own llama-server, with real models. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { openAiEngine } from '../../main/engines/http/openai.ts';
import { until } from '../support/bridge.js';
import { housePhoto, needRealModels, REAL } from './support/real-models.js';
import { addEngine, expectStandIn, sharedHome, succeed, summarise } from './support/setup.js';

const home = sharedHome();
/** This build's own arithmetic uses no AVX, so the work is steered to its BLAS. */
const ON_ONE_CORE = '-t 1 -np 1 -c 2048 -fa off -ctk f32 -ctv f32 --no-warmup --fit off'.split(' ');
const ENV = { MTMD_BACKEND_DEVICE: 'BLAS', OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };

async function startLlamaServer(context, { language, projector }) {
  needRealModels(context);
  const files = ['--model', language, ...(projector ? ['--mmproj', projector] : [])];
  const args = [...files, '--alias', 'smol', '--host', '127.0.0.1', '--port', '0', ...ON_ONE_CORE];
  const server = spawn(join(REAL.llamaCpp, 'bin', 'llama-server'), args, {
    env: { ...ENV, HOME: home.folder },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(server, 'exit');
  context.onTestFinished(() => server.kill('SIGKILL') && ended.then(() => {}));
  let port;
  createInterface(server.stderr).on('line', (line) => (port ??= /server is listening on \S+:(\d+)/.exec(line)?.[1]));
  await until(() => port);
  const url = `http://127.0.0.1:${port}/v1`;
  const found = JSON.parse(await succeed(home, 'engine', 'find', '--port', port, '--json'));
  expect(found).toEqual([{ product: 'llama.cpp', url, models: [{ name: 'smol', sees: Boolean(projector) }] }]);
  return url;
}

test('a model that cannot see answers in text, and is refused by the sight test', async (context) => {
  const url = await startLlamaServer(context, REAL.blindGguf);
  const name = await addEngine(home, { flags: ['--kind', 'openai', '--model', 'smol', '--url', url] });
  expect(await succeed(home, 'ask', 'What is the capital of France?', '--engine', name, '--timeout', '170')).toContain(
    'Paris',
  );
  expect(await home.cli(['engine', 'test', name])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not accept images'),
  });
  expectStandIn(await summarise(home, name), 'engine_no_vision');
});

// It fails the sight test, so the bridge would show it no picture: the engine is called directly.
test('a model that sees describes a picture through the OpenAI-compatible engine', async (context) => {
  const url = await startLlamaServer(context, REAL.seeingGguf);
  const picture = { mediaType: 'image/jpeg', base64: (await housePhoto()).toString('base64') };
  const prompt = { system: 'Answer briefly.', text: 'What is in this picture?', pictures: [picture] };
  const engine = openAiEngine({ kind: 'openai', model: 'smol', url, maxTokens: 32 });
  expect((await engine.complete(prompt, context.signal)).text).toMatch(/house/i);
});
