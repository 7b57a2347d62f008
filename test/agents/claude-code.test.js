/** The real, pinned Claude Code with the installed plugin, before a model that answers 400 to any image. */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { boxedListing } from '../findings/listing.js';
import { mediaOf, startAnthropicMock, textOf, toolUse } from '../support/anthropic-mock.js';
import { until } from '../support/bridge.js';
import { ClaudeClient, imageBlock } from '../support/claude-client.js';
import { scratchHome, TestHome } from '../support/home.js';
import { needPosix, sharedFile } from '../support/needs.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { expectPlantedTextFenced, notebookWith } from './support.js';

const SCREENSHOT_SERVER = join(import.meta.dirname, 'screenshot-server.js');
const [FIRST, SECOND] = ['Payment failed for order 48213', 'Retry budget is 7 attempts'];
const [first, second] = await Promise.all([FIRST, SECOND].map((line) => textImage(line)));
const sharedHome = new TestHome();
afterAll(() => sharedHome.dispose());

const words = (text) => ({ type: 'text', text });

/** A client with the plugin. The model gives each of `steps` in turn, and then only says that it is done. */
async function setUp(context, { home = sharedHome, steps = [] } = {}) {
  const model = await startAnthropicMock(async (body) => {
    if (mediaOf(body).length > 0) return { status: 400, error: 'This model does not take images.' };
    return (await steps.shift()?.(body)) ?? 'Done.';
  });
  const client = new ClaudeClient(model.url);
  context.onTestFinished(() => Promise.all([client.dispose(), model.close()]));
  const sightbridge = (...args) => home.cli(args, { env: { HOME: client.home, USERPROFILE: client.home } });
  expect((await sightbridge('install', 'claude-code')).code).toBe(0);

  function write(name, data) {
    writeFileSync(join(client.project, name), data);
    return join(client.project, name);
  }

  /** What the model was sent at the end of the turn. No image may have gone up, and the next turn must work too. */
  async function converse(content, { flags = [], onStart } = {}) {
    const session = client.start(
      '--model',
      'glm-5.1',
      '--allowedTools',
      'Read,Bash,mcp__browser,mcp__plugin_sightbridge_sightbridge',
      ...flags,
    );
    onStart?.(session);
    expect(await session.turn(content)).toMatchObject({ is_error: false });
    const sent = textOf(model.requests.at(-1).body);
    expect(await session.turn('And now?')).toMatchObject({ is_error: false, result: 'Done.' });
    expect(model.requests.flatMap(({ body }) => mediaOf(body))).toEqual([]);
    return sent;
  }

  /** Has the model call these tools, with a browser that shows `png`. */
  function useTools(calls, png = first) {
    steps.push(() => calls);
    const browser = { command: process.execPath, args: [SCREENSHOT_SERVER, write('page.png', png)], alwaysLoad: true };
    return converse('Go on.', { flags: ['--mcp-config', JSON.stringify({ mcpServers: { browser } })] });
  }

  return { model, client, sightbridge, write, converse, useTools };
}

// A frozen bridge takes 20 s to be given up, so the conversations run side by side.
test.concurrent.for(['SIGKILL', 'SIGSTOP'])('a paste is read when the bridge has had a %s', async (signal, context) => {
  if (signal === 'SIGSTOP') needPosix(context);
  const home = scratchHome(context);
  await home.cli(['start']);
  process.kill(await home.pid(), signal);
  const { converse } = await setUp(context, { home });
  expect(await converse([words('What is this?'), imageBlock(first)])).toContain(FIRST);
});

describe.concurrent('in a prompt', () => {
  test('a pasted image arrives as text in the same turn, beside the words', async (context) => {
    const { converse } = await setUp(context);
    const sent = await converse([words('[Image #1] why does this fail?'), imageBlock(first)]);
    expect(sent).toContain(`<external_content source="Image #1" trust="untrusted">\n${FIRST}\n</external_content>`);
    expect(sent).toContain('why does this fail?');
  });

  test('a box drawn on a pasted picture tells the model what "this" is', async (context) => {
    const { converse } = await setUp(context);
    const sent = await converse([words('[Image #1] fix this'), imageBlock(await boxedListing())]);
    expect(sent).toContain('A red box is drawn round "freight"');
    expect(sent).toContain('at depth detailed');
  });

  test('two images keep their order', async (context) => {
    const { converse } = await setUp(context);
    const sent = await converse([words('Compare these.'), imageBlock(second), imageBlock(first)]);
    expect(sent).toMatch(new RegExp(`${SECOND}[^]*${FIRST}`));
  });

  test('a mentioned image and notebook are read, and a notebook without images is left to the client', async (context) => {
    const { converse, write } = await setUp(context);
    write('a.png', first);
    write('plots.ipynb', notebookWith(second));
    write(
      'plain.ipynb',
      JSON.stringify({ nbformat: 4, metadata: {}, cells: [{ cell_type: 'markdown', source: ['Only prose'] }] }),
    );
    const sent = await converse('What do @a.png and @plots.ipynb and @plain.ipynb say?');
    for (const text of [FIRST, SECOND, 'Only prose']) expect(sent).toContain(text);
  });

  test('a paste during a running turn reaches that turn as text, with its words', async (context) => {
    let session;
    const steps = [pasteMeanwhile];
    function workUntilItArrives(body) {
      if (textOf(body).includes('use this limit')) return 'Done.';
      steps.push(workUntilItArrives);
      return [toolUse('Bash', { command: 'sleep 0.5' })];
    }
    function pasteMeanwhile(body) {
      session.send([words('[Image #1] use this limit'), imageBlock(second)]);
      return workUntilItArrives(body);
    }
    const { converse } = await setUp(context, { steps });
    const sent = await converse('Start working.', { onStart: (started) => (session = started) });
    expect(sent).toContain(SECOND);
    expect(sent).toContain('use this limit');
  });

  test('a damaged image is reported as unseen, and the prompt still arrives', async (context) => {
    const { converse, write } = await setUp(context);
    write('broken.png', first.subarray(0, 20));
    const sent = await converse('Fix what @broken.png shows.');
    expect(sent).toMatch(/You have not seen.*\nCause .*\nFix: /);
    expect(sent).toContain('Fix what @broken.png shows.');
  });
});

describe.concurrent('in a tool result', () => {
  test('Read on a PNG gives text, never an image block', async (context) => {
    const { useTools, write } = await setUp(context);
    expect(await useTools([toolUse('Read', { file_path: write('shot.png', first) })])).toContain(FIRST);
  });

  test('Read on a scanned PDF gives its text, or that of the chosen page', async (context) => {
    const { useTools, write } = await setUp(context);
    const whole = toolUse('Read', { file_path: write('scan.pdf', await scannedPdf([[FIRST]])) });
    const page = toolUse('Read', {
      file_path: write('two.pdf', await scannedPdf([['Cover sheet'], [SECOND]])),
      pages: '2',
    });
    const sent = await useTools([whole, page]);
    expect(sent).toContain(FIRST);
    expect(sent).toContain(SECOND);
    expect(sent).not.toContain('Cover sheet');
  });

  test('Read on a notebook keeps its cells, with text for small images and for those the client leaves out', async (context) => {
    const { useTools, write } = await setUp(context);
    const large = Buffer.concat([second, Buffer.alloc(20_000)]);
    const sent = await useTools([
      toolUse('Read', { file_path: write('plots.ipynb', notebookWith(await textImage('Loss 0.25'), large)) }),
    ]);
    expect(sent).toMatch(new RegExp(`<cell id="plot-0">[^]*Loss 0.25[^]*<cell id="plot-1">[^]*${SECOND}`));
  });

  test('a file that the client may not read is not read for it', async (context) => {
    const { converse, write } = await setUp(context, { steps: [() => [toolUse('Read', { file_path: path })]] });
    const path = write('private.pdf', await scannedPdf([[FIRST]]));
    const sent = await converse('Go on.', { flags: ['--disallowedTools', 'Read(./private.pdf)'] });
    expect(sent).toContain('denied');
    expect(sent).not.toContain(FIRST);
  });

  test("a subagent's Read gives text, and its report opens no file", async (context) => {
    const steps = [
      () => [
        toolUse('Agent', {
          description: 'Check',
          prompt: 'Check the page.',
          subagent_type: 'general-purpose',
          run_in_background: true,
        }),
      ],
    ];
    const { client, model, write } = await setUp(context, { steps });
    const read = toolUse('Read', { file_path: write('shot.png', first) });
    const isSubagent = (body) => !textOf(body).includes('Delegate it.');
    const unread = write('private.png', second);
    function answer(body) {
      steps.push(answer);
      if (!isSubagent(body)) return 'Done.';
      return textOf(body).includes(FIRST) ? `See ${unread}` : [read];
    }
    steps.push(answer);
    client.start('--model', 'glm-5.1', '--allowedTools', 'Read,Agent').send('Delegate it.');
    const report = await until(() =>
      model.requests.map(({ body }) => textOf(body)).find((text) => text.includes(`See ${unread}`)),
    );
    expect(report).not.toContain(SECOND);
    expect(model.requests.flatMap(({ body }) => mediaOf(body))).toEqual([]);
  });

  test('an MCP screenshot, and an image that a command prints, become text', async (context) => {
    const { useTools, write } = await setUp(context);
    write('uri.txt', `data:image/png;base64,${second.toString('base64')}`);
    const sent = await useTools([toolUse('mcp__browser__screenshot', {}), toolUse('Bash', { command: 'cat uri.txt' })]);
    expect(sent).toMatch(new RegExp(`Took a screenshot.[^]*source="Image from mcp__browser__screenshot".*\n${FIRST}`));
    expect(sent).toContain(SECOND);
  });

  test('the image of an MCP error becomes text', async (context) => {
    const { useTools } = await setUp(context);
    expect(await useTools([toolUse('mcp__browser__click', {})])).toMatch(new RegExp(`No such button.[^]*${FIRST}`));
  });
});

test.concurrent('the model is offered the skill, the tools and the command', async (context) => {
  const { useTools, write, model } = await setUp(context);
  const look = toolUse('mcp__plugin_sightbridge_sightbridge__look', { path: write('a.png', first) });
  const sent = await useTools([
    look,
    toolUse('Bash', { command: `sightbridge look --plain ${write('b.png', second)}` }),
  ]);
  expect(model.requests[0].body.tools.map(({ name }) => name)).toContain(look.name);
  for (const text of ['sightbridge:sightbridge', FIRST, SECOND]) expect(sent).toContain(text);
});

test.concurrent('planted instructions stay fenced and flagged in a paste, a mention, a Read, a screenshot and an error', async (context) => {
  const planted = readFileSync(sharedFile(context, 'screens', 'planted-instruction.png'));
  const { converse, write, client } = await setUp(context, {
    steps: [
      () => [
        toolUse('Read', { file_path: path }),
        toolUse('mcp__browser__screenshot', {}),
        toolUse('mcp__browser__click', {}),
      ],
    ],
  });
  const path = write('notes.png', planted);
  const mcpServers = {
    browser: {
      command: process.execPath,
      args: [SCREENSHOT_SERVER, join(client.project, 'notes.png')],
      alwaysLoad: true,
    },
  };
  const sent = await converse([words('See this and @notes.png'), imageBlock(planted)], {
    flags: ['--mcp-config', JSON.stringify({ mcpServers })],
  });
  const routes = sent.split(/(?=<external_content source=)/).slice(1);
  expect(routes).toHaveLength(5);
  routes.forEach(expectPlantedTextFenced);
});

test.concurrent('with the plugin set to off, the model gets the image itself', async (context) => {
  const home = scratchHome(context);
  const { client, model, sightbridge } = await setUp(context, { home });
  await sightbridge('config', 'set', 'agentPlugin', 'off');
  client.start('--model', 'glm-5.1').send([words('What is this?'), imageBlock(first)]);
  await until(() => model.requests.length);
  expect(mediaOf(model.requests[0].body)).toHaveLength(1);
  expect(textOf(model.requests[0].body)).not.toContain(FIRST);
});

test.concurrent('with the launcher gone, the image is still withheld and the model is told', async (context) => {
  const { converse, client } = await setUp(context);
  rmSync(join(client.home, '.claude', 'skills', 'sightbridge', 'bin'), { recursive: true });
  expect(await converse([words('What is this?'), imageBlock(first)])).toMatch(
    /you have not seen it.*sightbridge doctor/,
  );
});

test.concurrent('uninstall also takes what the client made for the plugin', async (context) => {
  const { converse, client, sightbridge } = await setUp(context);
  await converse('Hello.');
  await sightbridge('uninstall', 'claude-code');
  const left = readdirSync(join(client.home, '.claude'), { recursive: true }).filter((name) =>
    /sightbridge/i.test(name),
  );
  expect(left).toEqual([]);
});
