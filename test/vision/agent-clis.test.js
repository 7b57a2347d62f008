import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { CLAUDE_BINARY, MADE_UP_KEY } from '../support/claude-client.js';
import { scratchHome } from '../support/home.js';
import { needPosix } from '../support/needs.js';
import { checkedImage } from './support/eyes.js';
import { messagesCall, MODEL, never, scriptedModel, startAnthropic, startServer } from './support/models.js';
import { addEngine, expectStandIn, HONEST, sharedHome, succeed, summarise, writeInvoice } from './support/setup.js';

const FAKE_CLI = fileURLToPath(new URL('support/fake-cli.cjs', import.meta.url));
const AGENT_VARIABLES = {
  SERVER__PORT: '9',
  ANTHROPIC_AUTH_TOKEN: 'the-agents-token',
  OPENAI_API_KEY: 'the-agents-key',
  CLAUDECODE: '1',
};
const home = sharedHome({ ...AGENT_VARIABLES, PATH: '/usr/bin:/bin' });

const DIALECTS = {
  codebuddy: {
    callOf: ({ input }) => messagesCall({ messages: [JSON.parse(input).message] }),
    eventsOf: (result) => [
      { type: 'result', subtype: 'success', is_error: false, result, usage: { input_tokens: 700, output_tokens: 20 } },
    ],
  },
  codex: {
    async callOf({ args, input, files }) {
      const names = args.filter((_, index) => args[index - 1] === '-i');
      return {
        system: '',
        text: input,
        images: await Promise.all(names.map((name) => checkedImage(`image/${name.split('.').at(-1)}`, files[name]))),
      };
    },
    eventsOf: (text) => [
      { type: 'item.completed', item: { type: 'agent_message', text: 'I will look at it.' } },
      { type: 'item.completed', item: { type: 'agent_message', text } },
      { type: 'turn.completed', usage: { input_tokens: 700, output_tokens: 20 } },
    ],
  },
};

async function fakeCli(context, client, answer) {
  const model = scriptedModel(answer);
  const { url } = await startServer(context, async (request, body) => {
    if (request.url === '/hold') return never();
    const launch = JSON.parse(body);
    const reply = await model.reply({ ...launch, ...(await DIALECTS[client].callOf(launch)) });
    return { body: typeof reply === 'string' ? { events: DIALECTS[client].eventsOf(reply) } : reply };
  });
  const folder = `npm ${new URL(url).port}`;
  const program = home.write(
    `${folder}/node_modules/cli/bin/${client}.cjs`,
    `#!/usr/bin/env node\nrequire(${JSON.stringify(FAKE_CLI)}).run("${url}");`,
  );
  chmodSync(program, 0o755);
  return { ...model, folder, program, flags: ['--kind', 'cli', '--model', MODEL, '--command', program] };
}

async function allowed(inHome, model, ...flags) {
  const name = await addEngine(inHome, model, ...flags);
  await succeed(inHome, 'engine', 'allow', name);
  return name;
}

test.for([
  [
    'codebuddy',
    /^-p --model mock-vl --tools {2}--permission-mode dontAsk --strict-mcp-config --no-session-persistence /,
  ],
  [
    'codex',
    /^exec .*--ephemeral --ignore-user-config .*-s read-only -c features.shell_tool=false .*-m mock-vl --json -i image-1.png -- -$/,
  ],
])(
  "%s is refused until allowed, then runs with no tools and none of the agent's variables",
  async ([client, flags], context) => {
    const model = await fakeCli(context, client, HONEST);
    const name = await addEngine(home, model);
    expectStandIn(await summarise(home, name), 'engine_not_allowed');
    expect(model.sightTests).toEqual([]);
    await succeed(home, 'engine', 'allow', name);
    expect(await summarise(home, name)).toMatchObject({
      status: 'done',
      text: HONEST,
      leftMachine: true,
      usage: { inputTokens: 1400 },
    });
    const [{ args, env, images, folder }] = model.calls;
    expect(args.join(' ')).toMatch(flags);
    expect(images).toHaveLength(1);
    expect(Object.keys(AGENT_VARIABLES).filter((variable) => variable in env)).toEqual([]);
    expect(env.SIGHTBRIDGE_INSIDE_ENGINE).toBe('1');
    expect([folder.startsWith(home.root), existsSync(folder)]).toEqual([true, false]);
  },
);

test("npm's .cmd is run without a shell, and a prompt of several lines arrives whole", async (context) => {
  const model = await fakeCli(context, 'codebuddy', 'It looks sound.');
  const shim = home.write(
    `${model.folder}/codebuddy.cmd`,
    [
      '@ECHO off',
      'SETLOCAL',
      'CALL :find_dp0',
      'IF EXIST "%dp0%\\node.exe" (',
      '  SET "_prog=%dp0%\\node.exe"',
      ')',
      'endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\\node_modules\\cli\\bin\\codebuddy.cjs" %*',
    ].join('\r\n'),
  );
  const name = await allowed(home, model, '--command', shim);
  const task = 'Review this:\n1. echo "%PATH%" & exit\n2. 部署 $(date)';
  expect(await home.cli(['ask', '-', '--plain', '--engine', name], { input: task })).toMatchObject({
    code: 0,
    stdout: 'It looks sound.\n',
  });
  expect(model.calls[0].text).toContain(task);
  expect(model.calls[0].args.join(' ')).not.toContain('Review');
});

test("started from Finder, it finds the program on the login shell's PATH, and gives that a Node", async (context) => {
  needPosix(context);
  const model = await fakeCli(context, 'codex', 'It looks sound.');
  const own = scratchHome(context);
  Object.assign(own.env, { PATH: join(own.folder, 'system'), SHELL: '/bin/sh' });
  const folder = dirname(own.write('.profile', 'echo Welcome back\nPATH="$HOME"\n'));
  symlinkSync(model.program, join(folder, 'my-codex'));
  const flags = ['--kind', 'cli', '--model', MODEL, '--client', 'codex', '--command', 'my-codex'];
  const name = await allowed(own, { flags });
  expect(await succeed(own, 'ask', 'Review.', '--plain', '--engine', name)).toBe('It looks sound.\n');
});

describe('an agent CLI', () => {
  const ask = async (model, ...flags) =>
    JSON.parse((await home.cli(['ask', 'Review.', '--json', '--engine', await allowed(home, model, ...flags)])).stdout);

  test('has answered when it exits, though its helper holds the pipes', async (context) => {
    const model = await fakeCli(context, 'codebuddy', {
      events: DIALECTS.codebuddy.eventsOf('Fine.'),
      leaveHelper: true,
    });
    expect(await ask(model)).toMatchObject({ status: 'done', text: 'Fine.' });
  });

  test.for([
    [
      'calls an error a success',
      'codebuddy',
      { events: [{ type: 'result', subtype: 'success', is_error: true, result: 'Not logged in' }] },
      'engine_unauthorised',
    ],
    [
      'fails its turn',
      'codex',
      { events: [{ type: 'turn.failed', error: { message: 'This model does not support image input' } }] },
      'engine_no_vision',
    ],
    ['is too old for a flag', 'codex', { stderr: 'unexpected argument --ephemeral', exitCode: 2 }, 'engine_error'],
  ])('gives a cause where it %s', async ([, client, reply, code], context) => {
    expect(await ask(await fakeCli(context, client, reply))).toMatchObject({
      status: 'failed',
      text: '',
      error: { code },
    });
  });

  test('is ended when its request is cancelled', async (context) => {
    const model = await fakeCli(context, 'codex', never);
    const { id } = JSON.parse(
      (await home.cli(['ask', 'Review.', '--json', '--timeout', '0.1', '--engine', await allowed(home, model)])).stdout,
    );
    await expect.poll(() => model.calls.length).toBe(1);
    await home.cli(['cancel', id]);
    await vi.waitFor(() => expect(() => process.kill(model.calls[0].pid, 0)).toThrow('ESRCH'), 60_000);
  });

  test('that is not installed is named, and nothing has left', async () => {
    const result = await ask({
      flags: ['--kind', 'cli', '--model', MODEL, '--command', join(home.folder, 'missing', 'codex')],
    });
    expect(result).toMatchObject({ status: 'failed', leftMachine: false, error: { code: 'engine_not_installed' } });
  });
});

describe('the real Claude Code', () => {
  /** A user whose own Claude Code goes to a text-only provider, and has a hook. */
  async function userOfClaude(context, answer) {
    const [own, provider, model] = [
      scratchHome(context),
      await startServer(context),
      await startAnthropic(context, answer),
    ];
    Object.assign(own.env, {
      PATH: '/usr/bin:/bin',
      MOCK_KEY: MADE_UP_KEY,
      ANTHROPIC_BASE_URL: provider.url,
      ANTHROPIC_AUTH_TOKEN: 'the-agents-token',
    });
    const hook = [{ hooks: [{ type: 'command', command: `touch "${own.folder}/hook-ran"` }] }];
    own.write(
      '.claude/settings.json',
      JSON.stringify({
        env: { ANTHROPIC_BASE_URL: provider.url },
        hooks: { SessionStart: hook, UserPromptSubmit: hook },
      }),
    );
    // The client works below the home, so the second lies in a folder above it.
    for (const notes of ['.claude/CLAUDE.md', 'CLAUDE.md']) own.write(notes, 'Private notes on the project');
    const name = await allowed(own, model, '--kind', 'cli', '--command', CLAUDE_BINARY, '--key-env', 'MOCK_KEY');
    return { own, provider, model, name };
  }

  test("sees the image in one request, with no tools, hooks, files or settings of the user's", async (context) => {
    const { own, provider, model, name } = await userOfClaude(context, HONEST);
    await writeInvoice(own);
    const result = await summarise(own, name, '--focus', `compare with @${own.write('diary.txt', 'Dear diary')}`);
    expect(result).toMatchObject({
      status: 'done',
      text: HONEST,
      model: MODEL,
      leftMachine: true,
      usage: { estimated: false },
    });
    expect(model.requests).toHaveLength(2);
    const [{ body, headers, images, system }] = model.calls;
    expect([body.model, body.tools ?? [], images.length, headers['x-api-key']]).toEqual([MODEL, [], 1, MADE_UP_KEY]);
    expect(system).toContain('Task: summarise');
    expect(JSON.stringify([body, headers])).not.toMatch(/Dear diary|Private notes|the-agents-token/);
    expect(provider.connections).toBe(0);
    expect(
      readdirSync(own.folder, { recursive: true }).filter((file) => /hook-ran|\.claude.*\.jsonl$/.test(file)),
    ).toEqual([]);
    expect(own.filesContaining(MADE_UP_KEY)).toEqual([]);
  });

  test.for([
    ['a 401', { status: 401, error: 'invalid x-api-key' }, 'engine_unauthorised'],
    [
      'a cut-off answer',
      (_, count) => ({
        content: [{ type: 'text', text: `Part ${count}` }],
        stop_reason: count === 1 ? 'max_tokens' : 'end_turn',
      }),
      'engine_cut_off',
    ],
  ])('does not pass %s as done', async ([, answer, code], context) => {
    const { own, name } = await userOfClaude(context, answer);
    const result = JSON.parse((await own.cli(['ask', 'Review.', '--json', '--engine', name])).stdout);
    expect(result.status).not.toBe('done');
    expect(result.error.code).toBe(code);
  });
});
