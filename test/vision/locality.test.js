import { describe, expect, test } from 'vitest';
import { engineAddress, whyRemote } from '../../main/protocol/locality.ts';
import { scratchHome } from '../support/home.js';
import { MODEL, startAnthropic, startOpenAi, startServer } from './support/models.js';
import {
  addEngine,
  expectStandIn,
  HONEST,
  KEY,
  sharedHome,
  succeed,
  summarise,
  writeInvoice,
} from './support/setup.js';

const home = sharedHome();
/** This address is not loopback, yet it reaches the mock on this machine. */
const asRemote = (url) => url.replace('127.0.0.1', '0.0.0.0');

describe('an address', () => {
  test.for([
    'localhost:11434',
    'http://LOCALHOST./v1',
    'http://127.1:8080',
    'http://[::1]:1234',
    'http://[::ffff:127.0.0.1]',
    'ｌｏｃａｌｈｏｓｔ：８０８０',
  ])('%s is local', (url) => {
    expect(whyRemote({ kind: 'openai', model: MODEL, url })).toBeUndefined();
  });

  test.for([
    'http://localhost.example.com',
    'http://127.0.0.1.example.com',
    'http://localhost@example.com',
    'http://192.0.2.7:8000',
    'file:///v1',
    undefined,
  ])('%s is not', (url) => {
    expect(whyRemote({ kind: 'anthropic', model: MODEL, url })).toBe('address');
  });

  test.for([
    ['openai', 'localhost:11434', 'http://localhost:11434/v1'],
    ['openai', ' http://localhost:1234/v1/chat/completions/ ', 'http://localhost:1234/v1'],
    ['openai', 'example.com/api/paas/v4/', 'https://example.com/api/paas/v4'],
    ['anthropic', 'https://example.com/v1/messages', 'https://example.com'],
    ['anthropic', undefined, 'https://api.anthropic.com'],
  ])('for %s, typed as %s, is %s', ([kind, url, expected]) => {
    expect(engineAddress({ kind, url })).toBe(expected);
  });
});

describe('local-only', () => {
  test('refuses a remote engine until it is allowed by name, and again once its model or address changes', async (context) => {
    const model = await startOpenAi(context, HONEST);
    const flags = [...model.flags, '--url', asRemote(model.url)];
    const name = await addEngine(home, { flags });
    const refused = await summarise(home, name);
    expectStandIn(refused, 'engine_not_allowed');
    expect(refused).toMatchObject({
      leftMachine: false,
      error: { fix: expect.stringContaining(`sightbridge engine allow ${name}`) },
    });
    for (const args of [
      ['engine', 'test', name],
      ['ask', 'Review this.', '--engine', name],
    ]) {
      expect(await home.cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining('is not allowed') });
    }
    expect(model.connections).toBe(0);

    await succeed(home, 'engine', 'allow', name);
    expect(await succeed(home, 'look', 'invoice.png', '--depth', 'summary', '--engine', name)).toContain(
      'The image left this machine.',
    );
    for (const change of [
      ['--model', 'another-vl'],
      ['--url', `${asRemote(model.url)}/v2`],
    ]) {
      await succeed(home, 'engine', 'add', name, ...flags);
      await succeed(home, 'engine', 'allow', name);
      await succeed(home, 'engine', 'add', name, ...flags, ...change);
      expectStandIn(await summarise(home, name), 'engine_not_allowed');
    }
    expect(model.calls).toHaveLength(1);
  });

  test.for([
    ['its name', 'qwen3-vl:235b-cloud', undefined],
    ["the server's list", 'my-copy', [{ name: 'my-copy:latest', remote_host: 'https://example.com' }]],
  ])('knows an Ollama cloud model behind localhost by %s', async ([, cloudModel, listed], context) => {
    const model = await startOpenAi(context, HONEST, { listed });
    const name = await addEngine(home, model, '--model', cloudModel);
    expectStandIn(await summarise(home, name), 'engine_not_allowed');
    expect([...model.sightTests, ...model.calls]).toEqual([]);
    await succeed(home, 'engine', 'allow', name);
    expect(await summarise(home, name)).toMatchObject({ status: 'done', leftMachine: true });
    await succeed(home, 'engine', 'allow', name, '--revoke');
    expectStandIn(await summarise(home, name, '--no-cache'), 'engine_not_allowed');
  });

  test('follows no redirect', async (context) => {
    const elsewhere = await startServer(context);
    const headers = { location: `${elsewhere.url}/v1/messages` };
    for (const start of [startOpenAi, startAnthropic]) {
      const result = await summarise(
        home,
        await addEngine(home, await start(context, { status: 307, error: 'Moved', headers })),
      );
      expectStandIn(result, 'engine_error');
      expect(result.error.message).toContain('redirect');
    }
    expect(elsewhere.connections).toBe(0);
  });
});

test("a bridge started with an agent's addresses, keys and proxies uses none of them for a local engine", async (context) => {
  const [provider, proxy, own] = [await startServer(context), await startServer(context), scratchHome(context)];
  const agentKey = 'sk-the-agents-own-key';
  const proxies = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].flatMap((name) => [
    [name, proxy.url],
    [name.toLowerCase(), proxy.url],
  ]);
  Object.assign(own.env, Object.fromEntries(proxies), {
    NODE_USE_ENV_PROXY: '1',
    MOCK_KEY: KEY,
    ANTHROPIC_BASE_URL: provider.url,
    OPENAI_BASE_URL: provider.url,
    ANTHROPIC_API_KEY: agentKey,
    ANTHROPIC_AUTH_TOKEN: agentKey,
    ANTHROPIC_CUSTOM_HEADERS: `x-team: ${agentKey}`,
    OPENAI_API_KEY: agentKey,
    OPENAI_ORG_ID: agentKey,
  });
  await writeInvoice(own);
  expect(await own.look('invoice.png', '--depth', 'summary')).toMatchObject({
    status: 'done',
    engine: 'builtin',
    leftMachine: false,
  });
  for (const start of [startAnthropic, startOpenAi]) {
    const model = await start(context, HONEST);
    for (const key of [[], ['--key-env', 'MOCK_KEY']]) {
      expect((await summarise(own, await addEngine(own, model, ...key), '--no-cache')).text).toBe(HONEST);
    }
    expect(JSON.stringify([...model.sightTests, ...model.calls].map((call) => call.headers))).not.toContain(agentKey);
  }
  expect([provider.connections, proxy.connections]).toEqual([0, 0]);
  expect([...own.filesContaining(KEY), ...own.filesContaining(agentKey)]).toEqual([]);

  // An allowed engine on another machine may need the proxy.
  const remote = asRemote(provider.url).replace('http:', 'https:');
  const name = await addEngine(own, { flags: ['--kind', 'openai', '--model', MODEL, '--url', remote] });
  await succeed(own, 'engine', 'allow', name);
  expectStandIn(await summarise(own, name), 'engine_unreachable');
  expect(proxy.tunnels).toEqual([new URL(remote).host]);
});
