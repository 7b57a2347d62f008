import { describe, expect, test } from 'vitest';
import { completion, MODEL, never, refusal, startAnthropic, startOpenAi } from './support/models.js';
import { addEngine, expectStandIn, HONEST, KEY, sharedHome, succeed, summarise } from './support/setup.js';

const home = sharedHome();
const SERVICES = [
  {
    kind: 'openai',
    start: startOpenAi,
    fail: refusal,
    keyHeader: { authorization: `Bearer ${KEY}` },
    tokens: [812, 34],
  },
  {
    kind: 'anthropic',
    start: startAnthropic,
    fail: (status, error, headers) => ({ status, error, headers }),
    keyHeader: { 'x-api-key': KEY },
    tokens: [10, 5],
  },
];

describe.for(SERVICES)('$kind', ({ start, fail, keyHeader, tokens: [inputTokens, outputTokens] }) => {
  test('proves its sight, then answers with its model, key and tokens', async (context) => {
    const model = await start(context, HONEST);
    const name = await addEngine(home, model, '--key-env', 'MOCK_KEY');
    expect(await succeed(home, 'engine', 'test', name)).toMatch(/passed the sight test: it read back the code \d{6}/);
    expect(await summarise(home, name)).toMatchObject({
      status: 'done',
      engine: name,
      model: MODEL,
      text: HONEST,
      leftMachine: false,
      warnings: [],
      usage: { inputTokens, outputTokens, estimated: false },
    });
    expect(model.sightTests).toHaveLength(1);
    expect(model.calls).toMatchObject([{ body: { model: MODEL }, headers: keyHeader, images: [{ format: 'png' }] }]);
    expect(model.calls[0].system + model.calls[0].text).not.toContain('48213');
  });

  test('does not retry a 401, and keeps the key that it repeats out of the home', async (context) => {
    const model = await start(context, fail(401, `Incorrect API key provided: ${KEY}`));
    const result = await summarise(home, await addEngine(home, model, '--key-env', 'MOCK_KEY'));
    expectStandIn(result, 'engine_unauthorised');
    expect(result.error.message).toContain('Incorrect API key provided: [key]');
    expect(model.calls).toHaveLength(1);
    expect(home.filesContaining(KEY)).toEqual([]);
  });

  test('waits as long as a 429 asks, then succeeds', async (context) => {
    const model = await start(context, (_, count) =>
      count === 1 ? fail(429, 'Slow down', { 'retry-after': '1' }) : HONEST,
    );
    expect(await summarise(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: HONEST });
    expect(model.calls[1].at - model.calls[0].at).toBeGreaterThan(950);
  });

  test('gives up at once when a 429 asks for more than the deadline', async (context) => {
    const model = await start(context, fail(429, 'Slow down', { 'retry-after': '3600' }));
    const result = await summarise(home, await addEngine(home, model));
    expectStandIn(result, 'engine_busy');
    expect(result.error.fix).toContain('3600 s');
    expect(model.calls).toHaveLength(1);
  });

  test('tries a 5xx three times, and does not cache the failure', async (context) => {
    const model = await start(context, (_, count) => (count <= 4 ? fail(503, 'Overloaded') : HONEST));
    const name = await addEngine(home, model);
    const failed = await summarise(home, name);
    expectStandIn(failed, 'engine_error');
    expect(failed.error.message).toContain('HTTP 503');
    expect(model.calls).toHaveLength(3);
    expect(await summarise(home, name)).toMatchObject({ status: 'done', text: HONEST });
  });

  test('ends a stalled reply at the deadline, and asks afresh next time (a cold model)', async (context) => {
    const model = await start(context, (_, count) => (count === 1 ? never() : HONEST));
    const name = await addEngine(home, model);
    await succeed(home, 'engine', 'test', name);
    await succeed(home, 'engine', 'add', name, ...model.flags, '--timeout', '2');
    expectStandIn(await summarise(home, name), 'engine_timeout');
    await succeed(home, 'engine', 'add', name, ...model.flags);
    await expect.poll(() => model.calls.length).toBe(1);
    expect(await summarise(home, name)).toMatchObject({ status: 'done', text: HONEST, cached: false });
    expect(await summarise(home, name)).toMatchObject({ status: 'done', text: HONEST, cached: true });
    expect(model.calls).toHaveLength(2);
  });

  test('sends `ask` as text alone, with no sight test', async (context) => {
    const model = await start(context, 'Step two has no rollback.');
    const output = await succeed(
      home,
      'ask',
      'Review this plan: migrate, then deploy.',
      '--engine',
      await addEngine(home, model),
    );
    expect(output).toMatch(/<external_content[^>]*>\nStep two has no rollback.\n[^]*Nothing left this machine/);
    expect(model.calls).toMatchObject([{ text: 'Review this plan: migrate, then deploy.', images: [] }]);
    expect(model.sightTests).toEqual([]);
  });
});

test.for([
  ['max_tokens', 'engine_cut_off'],
  ['model_context_window_exceeded', 'engine_cut_off'],
  ['refusal', 'engine_refused'],
])("Anthropic's stop reason %s is never done", async ([reason, code], context) => {
  const model = await startAnthropic(context, {
    content: [{ type: 'text', text: 'An invoice from' }],
    stop_reason: reason,
  });
  expectStandIn(await summarise(home, await addEngine(home, model)), code);
});

test('only the text blocks of an Anthropic message are the answer', async (context) => {
  const model = await startAnthropic(context, [
    { type: 'thinking', thinking: 'Perhaps 99999.' },
    { type: 'text', text: HONEST },
  ]);
  expect((await summarise(home, await addEngine(home, model))).text).toBe(HONEST);
});

test('a server that gives no usage gets a marked estimate', async (context) => {
  const model = await startOpenAi(context, completion({ content: HONEST }, { usage: null }));
  const output = await succeed(
    home,
    'look',
    'invoice.png',
    '--depth',
    'summary',
    '--engine',
    await addEngine(home, model),
  );
  expect(output).toMatch(/Tokens \(estimated\): [1-9]\d+ in, [1-9]\d* out/);
  expect(model.calls[0].body).toMatchObject({ temperature: 0, max_tokens: 4096 });
  expect(model.calls[0].headers).not.toHaveProperty('authorization');
});

test('a server that refuses an optional field by name is asked without it', async (context) => {
  const model = await startOpenAi(context, ({ body }) => {
    if (body.max_tokens)
      return refusal(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    return body.reasoning_effort ? refusal(400, 'Unknown value for reasoning_effort') : HONEST;
  });
  expect(await summarise(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: HONEST });
});

test('a reply that stalls after its headers ends at the deadline', async (context) => {
  const model = await startOpenAi(context, { take: (response) => response.writeHead(200).write('{"choices":[') });
  const { stderr, code } = await home.cli([
    'ask',
    'Review this.',
    '--engine',
    await addEngine(home, model, '--timeout', '1'),
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('timed out after 1 s')]);
});

test('a dropped connection is tried again', async (context) => {
  const model = await startOpenAi(context, (_, count) =>
    count === 1 ? { take: (response) => response.destroy() } : HONEST,
  );
  expect(await summarise(home, await addEngine(home, model))).toMatchObject({ status: 'done', text: HONEST });
});

test('a web page in place of an answer is an error', async (context) => {
  const model = await startOpenAi(context, { body: '<html>Sign in to the guest network</html>' });
  expectStandIn(await summarise(home, await addEngine(home, model)), 'engine_error');
});

test('a server that is not running is named', async (context) => {
  const model = await startOpenAi(context, HONEST);
  const name = await addEngine(home, model);
  model.close();
  const result = await summarise(home, name);
  expectStandIn(result, 'engine_unreachable');
  expect(result.error.message).toContain(model.url);
});

test('a waiter who times out gets the built-in reading and the path, and other reads do not wait', async (context) => {
  let release;
  const model = await startOpenAi(
    context,
    () =>
      new Promise((resolve) => {
        release = resolve;
      }),
  );
  const name = await addEngine(home, model);
  const { id } = await summarise(home, name, '--timeout', '0.1');
  await expect.poll(() => release).toBeDefined();
  await expect
    .poll(async () => (await home.cli(['result', id, '--timeout', '0.1'])).stdout)
    .toContain(`${name} has not answered yet`);
  const { code, stdout } = await home.cli(['result', id, '--timeout', '0.1']);
  expect(code).toBe(3);
  expect(stdout).toContain('48213');
  expect(stdout).toContain(home.paths.resultFile(id, 'md'));
  expect((await home.look('invoice.png', '--no-cache')).status).toBe('done');
  release(HONEST);
  expect(await succeed(home, 'result', id, '--timeout', '170', '--plain')).toBe(`${HONEST}\n`);
});

test('cancelling ends the wait for a model, and keeps the built-in reading', async (context) => {
  const model = await startOpenAi(context, never);
  const { id } = await summarise(home, await addEngine(home, model), '--timeout', '0.1');
  await expect.poll(() => model.calls.length).toBe(1);
  await home.cli(['cancel', id]);
  expectStandIn(JSON.parse((await home.cli(['result', id, '--timeout', '170', '--json'])).stdout), 'cancelled');
});
