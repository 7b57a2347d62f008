/** The real OpenCode with our plugin, against a model that refuses any request with an image in it. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratchScreen } from '../desktop/support/screen.js';
import { pinnedClient } from '../support/agent-clients.js';
import { mediaOf, startAnthropicMock, textOf, toolUse } from '../support/anthropic-mock.js';
import { scratchHome } from '../support/home.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { scratchTerminal } from '../support/terminal.js';
import { runHook, TOOL_NAMES } from './support.js';

// OpenCode is slow to start on a busy machine.
vi.setConfig({ testTimeout: 600_000 });
const PATIENTLY = { timeout: 240_000 };
const LARGE = { size: 32 };

/** `replies` are for the turns of the conversation, which have tools. The request for a title has none. */
async function setUp(context, ...replies) {
  const home = scratchHome(context);
  const mock = await startAnthropicMock((body) => {
    if (mediaOf(body).length > 0) return { status: 400, error: 'This model does not support images.' };
    return (body.tools?.length && replies.shift()) || 'Done.';
  });
  context.onTestFinished(() => mock.close());
  const client = await pinnedClient(context, home, 'opencode', mock.url);
  const bodies = () => mock.requests.map(({ body }) => body);
  return {
    home,
    client,
    url: mock.url,
    install: () => home.cli(['install', 'opencode']),
    turns: () => bodies().filter(({ tools }) => tools?.length),
    mediaSent: () => bodies().flatMap(mediaOf),
    put: (name, bytes) => writeFileSync(join(client.project, name), bytes),
  };
}

test('a screenshot pasted with Ctrl+V arrives as text in that turn, and no image goes up', async (context) => {
  const desktop = await scratchScreen(context);
  const { client, install, turns, mediaSent } = await setUp(context);
  await install();
  const env = { ...client.variables, ...desktop.env };
  const { tmux, screen, type } = scratchTerminal(context, [client.path], { env, cwd: client.project });
  await expect.poll(screen, PATIENTLY).toContain('deepseek-made-up');

  await desktop.copyImage(await textImage('连接超时 4821', LARGE));
  tmux('send-keys', 'C-v');
  await expect.poll(screen).toContain('[Image 1]');
  await type('what went wrong');
  await expect.poll(turns, PATIENTLY).not.toEqual([]);
  const [turn] = turns();
  expect(textOf(turn)).toMatch(/<external_content [^]*连接超时 ?4821[^]*<\/external_content>/);
  expect(textOf(turn)).toContain('what went wrong');
  expect(turn.tools.filter(({ name }) => name.startsWith('sightbridge_'))).toHaveLength(TOOL_NAMES.length);
  await expect.poll(screen).toContain('Done.');
  expect(mediaSent()).toEqual([]);
  expect(client.otherHosts).toEqual([]);
});

test("a conversation that an image had broken goes on after the install, and tools' images are read too", async (context) => {
  const calls = [toolUse('read', { filePath: 'scan.pdf' }), toolUse('browser_screenshot', {})];
  const { home, client, install, turns, mediaSent, put } = await setUp(context, calls);
  put('报错.png', await textImage('Disk quota reached', LARGE));
  put('scan.pdf', await scannedPdf([['Invoice 7305']]));
  await client.ask('What is this?', '--file', '报错.png');
  expect(mediaSent()).not.toEqual([]);
  const sentBefore = mediaSent().length;

  const page = home.write('page.png', await textImage('Volume size 512 GB', LARGE));
  const browser = {
    type: 'local',
    command: [process.execPath, join(import.meta.dirname, 'screenshot-server.js'), page],
  };
  put('opencode.json', JSON.stringify({ mcp: { browser } }));
  await install();
  const { code, output } = await client.ask('Try again', '--continue');
  expect(code, output).toBe(0);
  for (const text of ['Disk quota reached', 'Invoice 7305', 'Took a screenshot.', 'Volume size 512 GB'])
    expect(textOf(turns().at(-1))).toContain(text);
  expect(mediaSent()).toHaveLength(sentBefore);
});

test('with Sightbridge out of reach, the image is still withheld and the model is told so', async (context) => {
  const { home, client, install, turns, mediaSent, put } = await setUp(context);
  await install();
  rmSync(join(home.folder, '.config', 'opencode', 'skills', 'sightbridge', 'bin', 'sightbridge'));
  put('a.png', await textImage('Unread'));
  await client.ask('What is this?', '--file', 'a.png');
  expect(textOf(turns()[0])).toContain('you have not seen it');
  expect(mediaSent()).toEqual([]);
});

test("a model that sees images by OpenCode's own catalogue gets them, and a PDF as text", async (context) => {
  const { home, client, install, turns, url, put } = await setUp(context);
  const model = {
    id: 'eye',
    name: 'Eye',
    tool_call: true,
    limit: { context: 200_000, output: 4000 },
    modalities: { input: ['text', 'image'], output: ['text'] },
  };
  const catalogue = {
    mock: {
      id: 'mock',
      name: 'Mock',
      env: ['MOCK_KEY'],
      npm: '@ai-sdk/anthropic',
      api: `${url}/v1`,
      models: { eye: model },
    },
  };
  Object.assign(client.variables, {
    OPENCODE_MODELS_PATH: home.write('models.json', JSON.stringify(catalogue)),
    MOCK_KEY: 'made-up',
  });
  home.write('.config/opencode/opencode.jsonc', JSON.stringify({ model: 'mock/eye', enabled_providers: ['mock'] }));
  await install();
  put('a.png', await textImage('Seen'));
  put('scan.pdf', await scannedPdf([['Invoice 7305']]));
  await client.ask('What are these?', '--file', 'a.png', '--file', 'scan.pdf');
  expect(mediaOf(turns()[0]).map(({ type }) => type)).toEqual(['image']);
  expect(textOf(turns()[0])).toContain('Invoice 7305');
});

test.for([
  ['auto', [false, true]],
  ['on', [true, true]],
  ['off', [false, false]],
])(
  'with agentPlugin %s, of a file that the model sees and one that it does not, %j are answered for',
  async ([agentPlugin, expected], context) => {
    const home = scratchHome(context);
    home.write('home/settings.json', JSON.stringify({ agentPlugin }));
    const attachments = [{ modelSees: true }, { modelSees: false }];
    const { texts } = await runHook(home, { hook_event_name: 'SightbridgeAttachments', attachments }, { env: {} });
    expect(texts.map(Boolean)).toEqual(expected);
  },
);
