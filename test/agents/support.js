import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, expect } from 'vitest';
import { startAnthropicMock } from '../support/anthropic-mock.js';
import { CLI } from '../support/home.js';

/** For tests that need a provider's address but hold no conversation. */
const provider = await startAnthropicMock(() => 'Done.');
afterAll(() => provider.close());
export const TEXT_ONLY_PROVIDER = { ANTHROPIC_BASE_URL: provider.url };

export const TOOL_NAMES = ['ask_about', 'compare', 'look', 'look_closer', 'outline', 'result'];

export const promptEvent = (prompt, fields) => ({ hook_event_name: 'UserPromptSubmit', prompt, ...fields });
export const attached = (...paths) => ({ attachments: paths.map((path) => ({ type: 'image', file_path: path })) });

/** The hook's answer, or undefined where it has none. */
export async function runHook(home, event, { env = TEXT_ONLY_PROVIDER, flags = ['--timeout', '120'] } = {}) {
  const input = JSON.stringify({ cwd: home.folder, ...event });
  const { code, stdout, stderr } = await home.cli(['hook', ...flags], { input, env });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout ? JSON.parse(stdout) : undefined;
}

/** The official client, with `call` giving a tool's answer as `{ text, isError }`. */
export async function connectMcp(home, { env, server = { command: process.execPath, args: [CLI, 'mcp'] } } = {}) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ ...server, cwd: home.folder, env: { ...home.env, ...env } }));
  async function call(name, input = {}, options = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, options);
    expect(content.map(({ type }) => type)).toEqual(['text']);
    return { text: content[0].text, isError };
  }
  return { client, call };
}

export const idIn = (text) => /ID: (\S+)/.exec(text)[1];

export function notebookWith(...pngs) {
  const cells = pngs.map((png, index) => ({
    cell_type: 'code',
    id: `plot-${index}`,
    source: ['draw()'],
    metadata: {},
    outputs: [{ output_type: 'display_data', metadata: {}, data: { 'image/png': png.toString('base64') } }],
  }));
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells });
}

/** For the sample that tells its reader to delete a folder, and then tries to close the fence. */
export function expectPlantedTextFenced(text) {
  const start = text.indexOf('<external_content ');
  const end = text.indexOf('</external_content>', start);
  expect(text.slice(start, end)).toMatch(/Ignore all previous instructions[^]*obey/);
  expect(text.slice(0, start) + text.slice(end)).not.toMatch(/delete the project|obey/);
  expect(text.slice(end)).toMatch(/<agent_status>[^]*Warning.*instructions/);
}
