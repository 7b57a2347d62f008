import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { shareContext } from '../../main/agents/hook/context.ts';
import { agentDepth, isPluginActive } from '../../main/agents/policy.ts';
import { DEFAULT_SETTINGS } from '../../main/protocol/settings.ts';
import { scratchScreen } from '../desktop/support/screen.js';
import { writeSettings } from '../support/bridge.js';
import { scratchHome, TestHome } from '../support/home.js';
import { needPosix } from '../support/needs.js';
import { scannedPdf, textImage } from '../support/pictures.js';
import { attached, idIn, promptEvent, runHook, TEXT_ONLY_PROVIDER } from './support.js';

const home = new TestHome();
afterAll(() => home.dispose());
const LINE = 'Timeout after 3000 ms';
const png = await textImage(LINE);
const shot = home.write('shot.png', png);
const contextOf = async (...args) => (await runHook(...args)).hookSpecificOutput.additionalContext;
const resultOf = (text) => JSON.parse(readFileSync(home.paths.resultFile(idIn(text), 'json'), 'utf8'));
const readEvent = (tool_input, tool_response) => ({
  hook_event_name: 'PostToolUse',
  tool_name: 'Read',
  tool_input,
  tool_response,
});

describe('standing aside', () => {
  test.for([
    ['auto', undefined, false],
    ['auto', ' ', false],
    ['auto', 'https://api.anthropic.com', false],
    ['auto', 'https://API.anthropic.com:443/v1', false],
    ['auto', 'https://api.deepseek.com/anthropic', true],
    ['auto', 'https://api.anthropic.com.gateway.example/', true],
    ['on', undefined, true],
    ['off', 'https://api.deepseek.com/anthropic', false],
  ])('with %s and the address %s, active is %s', ([agentPlugin, url, active]) => {
    expect(isPluginActive({ ...DEFAULT_SETTINGS, agentPlugin }, url)).toBe(active);
  });

  test('the hook is silent and starts nothing with no base URL, inside a vision engine, or with no image', async (context) => {
    const unused = scratchHome(context);
    const paste = promptEvent('[Image #1]', attached(shot));
    expect(await runHook(unused, paste, { env: {} })).toBeUndefined();
    expect(
      await runHook(unused, paste, { env: { ...TEXT_ONLY_PROVIDER, SIGHTBRIDGE_INSIDE_ENGINE: '1' } }),
    ).toBeUndefined();
    expect(await runHook(unused, promptEvent('Save the chart as out.png'))).toBeUndefined();
    expect(await runHook(unused, readEvent({ file_path: 'a.ts' }, { type: 'text', file: {} }))).toBeUndefined();
    expect(await unused.pid()).toBeFalsy();
  });

  test('input that is no event gets a message, and not the exit code that discards a prompt', async () => {
    expect(await home.cli(['hook'], { input: '{"prompt":' })).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('JSON'),
    });
  });
});

test('the depth is detailed with a vision engine, else ocr with leave to go deeper, unless it is set', () => {
  expect(agentDepth(DEFAULT_SETTINGS)).toEqual({ depth: 'ocr', deepen: true });
  expect(agentDepth({ ...DEFAULT_SETTINGS, engine: 'qwen' })).toEqual({ depth: 'detailed' });
  expect(agentDepth({ ...DEFAULT_SETTINGS, engine: 'qwen', agentDepth: 'extract' })).toEqual({ depth: 'extract' });
});

describe('a prompt', () => {
  test('its words are the focus', async () => {
    const text = await contextOf(home, promptEvent('[Image #3] 为什么超时？\ndepth: summary', attached(shot)));
    expect(resultOf(text)).toMatchObject({
      name: 'Image #3',
      focus: '为什么超时？\ndepth: summary',
      depth: 'ocr',
      text: LINE,
    });
  });

  test.for(['task-notification', 'teammate-message', 'channel'])('a file named in a %s is not read', async (tag) => {
    const report = `<${tag} source="x">Saved [Image #1] </${tag}> as shot.png</${tag}>`;
    expect(await runHook(home, promptEvent(report))).toBeUndefined();
    expect(await contextOf(home, promptEvent(`${report}\nshot.png`))).toContain(LINE);
  });

  test('with a vision engine the depth is detailed, and the built-in reading stands in for one that is blind', async (context) => {
    const engines = { eye: { kind: 'anthropic', model: 'any', url: TEXT_ONLY_PROVIDER.ANTHROPIC_BASE_URL } };
    writeSettings(home, { engine: 'eye', engines });
    context.onTestFinished(() => writeSettings(home, {}));
    const text = await contextOf(home, promptEvent('[Image #1] why?', attached(shot)));
    expect(resultOf(text)).toMatchObject({ depth: 'detailed', focus: 'why?' });
    expect(text).toMatch(new RegExp(`${LINE}[^]*<agent_status>[^]*eye`));
  });

  test('pastes and paths come in the order of the prompt', async () => {
    const text = await contextOf(
      home,
      promptEvent('as in [Image #1]: [Image #5], shot.png, [Image #4]', attached(shot, shot)),
    );
    expect([...text.matchAll(/source="(.*?)"/g)].map(([, name]) => name)).toEqual(['Image #5', 'shot.png', 'Image #4']);
  });

  test.for([
    ['the image cache', '.claude/image-cache/session-1/2.png'],
    [
      'the temporary folder',
      `tmp/claude${process.getuid ? `-${process.getuid()}` : ''}/-my-project/session-1/images/2.png`,
    ],
  ])("an older client's paste is found in %s", async ([, place]) => {
    const path = home.write(place, png);
    const event = promptEvent('[Image #2] what?', {
      session_id: 'session-1',
      transcript_path: '/any/-my-project/session-1.jsonl',
    });
    const temporary = join(home.folder, 'tmp');
    mkdirSync(temporary, { recursive: true });
    expect(
      await contextOf(home, event, { env: { ...TEXT_ONLY_PROVIDER, TMPDIR: temporary, TEMP: temporary } }),
    ).toContain(LINE);
    rmSync(path);
  });

  test('a paste with no file is reported as unseen, whatever is on the clipboard', async (context) => {
    const screen = await scratchScreen(context);
    await screen.copyImage(png);
    const answer = await runHook(home, promptEvent('[Image #9] what?'), {
      env: { ...TEXT_ONLY_PROVIDER, ...screen.env },
    });
    expect(answer.hookSpecificOutput.additionalContext).toMatch(
      /You have not seen "Image #9".*\nCause.*\nFix: Ask the user/,
    );
    expect(JSON.stringify(answer)).not.toContain(LINE);
    expect(answer.systemMessage).toContain('could not read');
  });

  test('a document of more than 10 pages gives its outline', async () => {
    home.write('long.pdf', await scannedPdf(Array.from({ length: 11 }, () => [LINE])));
    const text = await contextOf(home, promptEvent('Summarise long.pdf'));
    expect(resultOf(text).outline.pageCount).toBe(11);
    expect(text).not.toContain(LINE);
  });

  test('the answer comes before the timeout, with an ID, when the bridge does not', async (context) => {
    needPosix(context);
    const frozen = scratchHome(context);
    await frozen.cli(['start']);
    const pid = await frozen.pid();
    process.kill(pid, 'SIGSTOP');
    const text = await contextOf(frozen, promptEvent('[Image #1]', attached(shot)), { flags: ['--timeout', '5'] });
    process.kill(pid, 'SIGCONT');
    expect(text).toMatch(/still running[^]*do not guess/);
    await expect.poll(async () => (await frozen.cli(['result', idIn(text)])).stdout).toContain(LINE);
  });

  test('a home that cannot be used is reported with its fix', async () => {
    const env = { ...TEXT_ONLY_PROVIDER, SIGHTBRIDGE_HOME: join(shot, 'home') };
    expect(await contextOf(home, promptEvent('[Image #1]', attached(shot)), { env })).toMatch(
      /not seen[^]*Fix: .*SIGHTBRIDGE_HOME/,
    );
  });
});

describe('the size cap', () => {
  const sighting = (index, text) => ({
    name: `Image #${index}`,
    result: {
      id: `id-${index}`,
      name: `Image #${index}`,
      kind: 'read',
      status: 'done',
      depth: 'ocr',
      engine: 'builtin',
      text,
      pages: [],
      warnings: [],
      path: `/results/${index}.md`,
    },
  });
  const long = 'a line of a long log\n'.repeat(1000);

  test('long readings share what a short one leaves', () => {
    const text = shareContext(
      [long, 'short', long, long, long].map((reading, index) => sighting(index, reading)),
      3000,
    );
    expect(text.length).toBeLessThanOrEqual(10_000);
    expect(text.length).toBeGreaterThan(9500);
    expect(text).toContain('\nshort\n');
    expect(text.match(/Read the whole in/g)).toHaveLength(4);
  });

  test('readings for which there is no room are named, and no fence is cut', () => {
    const text = shareContext(
      Array.from({ length: 30 }, (_, index) => sighting(index, long)),
      3000,
    );
    expect(text.length).toBeLessThanOrEqual(10_000);
    for (let index = 0; index < 30; index++) expect(text).toMatch(new RegExp(`ID:? id-${index}\n`));
    expect(text.split('<external_content ')).toHaveLength(text.split('</external_content>').length);
  });
});

describe('a Read', () => {
  const outputOf = async (event) => (await runHook(home, event)).hookSpecificOutput.updatedToolOutput;

  test('on shot.png gives text, never an image block, even where the read fails', async () => {
    const response = { type: 'image', file: { base64: png.toString('base64'), type: 'image/png' } };
    const text = (content) => ({
      type: 'text',
      file: expect.objectContaining({ content: expect.stringContaining(content) }),
    });
    expect(await outputOf(readEvent({ file_path: shot }, response))).toEqual(text(LINE));
    expect(await outputOf(readEvent({ file_path: 'moved.png' }, response))).toEqual(text(LINE));
    expect(await outputOf(readEvent({ file_path: home.write('bad.png', 'no image') }, response))).toEqual(
      text('You have not seen'),
    );
  });

  test('of PDF pages that the client could not render is made for it', async () => {
    const file_path = home.write('two.pdf', await scannedPdf([['Cover sheet'], [LINE]]));
    const event = {
      hook_event_name: 'PostToolUseFailure',
      tool_name: 'Read',
      tool_input: { file_path, pages: '2' },
      error: 'pdftoppm is not installed',
    };
    expect(await contextOf(home, event)).toContain(LINE);
  });
});
