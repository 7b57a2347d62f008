/** Finding servers, presets, and the ways of real services. Every port here is one of the test's own. */
import { expect, test } from 'vitest';
import { serviceFailure } from '../../main/engines/service-failure.ts';
import { loadSettings } from '../../main/exchange/settings-file.ts';
import { ENGINE_PRESETS } from '../../main/protocol/engine-presets.ts';
import { engineAddress, needsPermission } from '../../main/protocol/locality.ts';
import { refusal, startAnthropic, startOpenAi, startServer } from './support/models.js';
import { listOf, OLLAMA, startRoutes } from './support/servers.js';
import { addEngine, HONEST, KEY, sharedHome, succeed, summarise } from './support/setup.js';

const home = sharedHome();
const portOf = ({ url }) => new URL(url).port;

test('servers are found with their models, and other programs on those ports are passed over', async (context) => {
  const ollama = await startRoutes(context, OLLAMA);
  const lmStudio = await startRoutes(context, {
    '/v1/models': listOf('gemma', 'embed'),
    '/api/v0/models': {
      data: [
        { id: 'gemma', type: 'vlm' },
        { id: 'embed', type: 'embeddings' },
      ],
    },
  });
  const unknown = await startRoutes(context, { '/v1/models': listOf('two\nlines') });
  const website = await startRoutes(context, { '/v1/models': '<html>' });
  const elsewhere = await startRoutes(context, OLLAMA);
  const redirecting = await startServer(context, () => ({
    status: 302,
    headers: { location: `${elsewhere.url}/v1/models` },
  }));
  const ports = [ollama, lmStudio, unknown, website, redirecting].map(portOf);

  expect(JSON.parse(await succeed(home, 'engine', 'find', '--json', '--port', ...ports))).toEqual([
    {
      product: 'Ollama',
      url: `${ollama.url}/v1`,
      models: [
        { name: 'qwen3-vl:8b', sees: true },
        { name: 'llama3:8b', sees: false },
      ],
    },
    {
      product: 'LM Studio',
      url: `${lmStudio.url}/v1`,
      models: [
        { name: 'gemma', sees: true },
        { name: 'embed', sees: false },
      ],
    },
    { product: 'OpenAI-compatible', url: `${unknown.url}/v1`, models: [{ name: 'two\nlines' }] },
  ]);
  expect(elsewhere.connections).toBe(0);
  const text = await succeed(home, 'engine', 'find', '--port', ...ports);
  expect(text).toMatch(/qwen3-vl:8b +takes images\n +llama3:8b +text only\nAdd one with: .*--url http/);
  expect(text).not.toContain('\nlines');
  expect(await succeed(home, 'engine', 'find', '--port', portOf(website))).toContain('No Ollama');
});

test('a preset needs only a key, and still its permission', async () => {
  const listed = await succeed(home, 'engine', 'presets');
  for (const [name, preset] of Object.entries(ENGINE_PRESETS)) {
    expect(listed).toContain(engineAddress(preset));
    // Not a variable that is set, since that would restart the bridge each time.
    expect(await succeed(home, 'engine', 'add', name, '--key-env', 'UNSET_KEY')).toContain(`engine allow ${name}`);
    const { title: _, ...settings } = preset;
    const stored = loadSettings(home.paths).settings.engines[name];
    expect(stored).toEqual({ ...settings, keyEnv: 'UNSET_KEY' });
    expect(needsPermission(stored)).toBe(true);
  }
  expect(await home.cli(['engine', 'add', 'kimi'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--key-stdin'),
  });
});

test('what is typed goes before the preset', async (context) => {
  const model = await startOpenAi(context, HONEST);
  const name = await addEngine(home, { flags: ['--preset', 'glm', '--url', model.url, '--key-env', 'MOCK_KEY'] });
  expect(await summarise(home, name)).toMatchObject({ status: 'done', model: 'glm-4.6v' });
  expect(model.calls).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` } }]);
});

test("a cap above GLM's range is lowered to it", async (context) => {
  const outOfRange = refusal(400, 'max_tokens参数非法：限制数值范围[1,1024]');
  const model = await startOpenAi(context, ({ body }) => (body.max_tokens > 1024 ? outOfRange : HONEST));
  expect(await summarise(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: HONEST });
  expect(model.calls.map(({ body }) => body.max_tokens)).toEqual([4096, 1024]);
});

test.for([
  ['is turned off', () => HONEST, [undefined, 'disabled']],
  [
    'is cut down, where it cannot be turned off',
    ({ thinking }) =>
      thinking ? { status: 400, error: '"thinking.type.disabled" is not supported for this model.' } : HONEST,
    [undefined, 'disabled', 'low'],
  ],
])('after a Claude has spent its tokens on thinking, that %s', async ([, later, tries], context) => {
  const onlyThought = { content: [{ type: 'thinking', thinking: 'Hm.', signature: 's' }], stop_reason: 'max_tokens' };
  const model = await startAnthropic(context, ({ body }) =>
    body.thinking || body.output_config ? later(body) : onlyThought,
  );
  expect(await summarise(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: HONEST });
  expect(model.calls.map(({ body }) => body.thinking?.type ?? body.output_config?.effort)).toEqual(tries);
});

test.for([
  [400, [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }], 'engine_unauthorised'],
  [400, [{ error: { code: 400, message: 'User location is not supported for the API use.' } }], 'engine_region'],
  [403, { error: { type: 'forbidden', message: 'Request not allowed' } }, 'engine_region'],
  [403, { error: { type: 'permission_error', message: 'Your API key lacks permission.' } }, 'engine_unauthorised'],
])('HTTP %i with %j is %s', ([status, body, code]) => {
  const failure = serviceFailure({ status, body: JSON.stringify(body) });
  expect(failure).toMatchObject({ code, message: expect.stringContaining(`"${[body].flat()[0].error.message}"`) });
});
