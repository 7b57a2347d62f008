/** Other programs' settings, as people keep them. */
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test, vi } from 'vitest';
import { clientState, installClient, refreshInstalls } from '../../main/agents/install/clients.ts';
import { jsonSettings } from '../../main/agents/install/json-settings.ts';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { connectMcp, TOOL_NAMES } from './support.js';

const format = jsonSettings('mcpServers', 'plain');
const SERVER = { command: 'C:\\Users\\李 "Li"\\sightbridge', args: ['mcp'] };
const SEEDED = { seed: 20, numRuns: 500 };

const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\r\n\t', ' // mine, }\n', '/* 我的 " */', '\n  // "old": {},\n  ');
const member = (name, value) =>
  fc.tuple(gap, value, gap).map(([before, text, after]) => `${before}"${name}": ${text}${after}`);
const object = (members) =>
  fc
    .tuple(members, fc.boolean(), gap)
    .map(([texts, hasComma, end]) => `{${texts.join(',')}${hasComma && texts.length > 0 ? ',' : ''}${end}}`);
const someOf = (...members) => fc.tuple(...members).chain((texts) => fc.shuffledSubarray(texts));
const theirServer = (name) => member(name, fc.constantFrom('{}', '{ "url": "a//b", "n": 12345678901234567890.0 }'));
const fileWith = (root) => fc.tuple(fc.constantFrom('', '\ufeff'), gap, root, gap).map((parts) => parts.join(''));
const commentsIn = (text) => text.match(/\/\/ .*|\/\* .*?\*\//g) ?? [];

function valueOf(text) {
  const errors = [];
  const value = parse(text.replace('\ufeff', ''), errors, { allowTrailingComma: true, allowEmptyContent: true });
  expect(errors).toEqual([]);
  return value;
}

describe('JSON with comments', () => {
  test('gains our entry and nothing else, and comes back byte for byte', () => {
    const servers = member('mcpServers', object(someOf(theirServer('a'), theirServer('b'))));
    const root = fc.oneof(fc.constant(''), object(someOf(servers, member('theme', fc.constant('"深色"')))));
    fc.assert(
      fc.property(fileWith(root), (text) => {
        const edited = format.withOurServer(text, SERVER);
        const theirs = valueOf(text);
        expect(valueOf(edited)).toEqual({ ...theirs, mcpServers: { ...theirs?.mcpServers, sightbridge: SERVER } });
        expect(format.withoutOurServer(edited, format.missingLevels(text))).toBe(text);
      }),
      SEEDED,
    );
  });

  test('loses only our entry, wherever that has been moved to', () => {
    const members = fc
      .tuple(theirServer('a'), theirServer('b'), member('sightbridge', fc.constant('{ "command": "x" }')))
      .chain((texts) => fc.shuffledSubarray(texts, { minLength: 1 }));
    fc.assert(
      fc.property(fileWith(object(fc.tuple(member('mcpServers', object(members))))), (text) => {
        const { sightbridge: _, ...theirs } = valueOf(text).mcpServers;
        const edited = format.withoutOurServer(text);
        expect(valueOf(edited)).toEqual({ mcpServers: theirs });
        expect(commentsIn(edited)).toEqual(commentsIn(text));
      }),
      SEEDED,
    );
  });

  test('an empty file is no fault for a client that takes only plain JSON', () => {
    expect(['', '{}', '{"a":1,}'].map((text) => Boolean(format.clientRefusal(text)))).toEqual([false, false, true]);
  });

  test("an older entry keeps the user's own keys, and the list stays once they have added to it", () => {
    const older = '{"mcpServers":{"sightbridge":{"command":"old","autoApprove":["look"],"timeout":5}}}';
    expect(format.ourServer(format.withOurServer(older, SERVER, { timeout: 60 }))).toEqual({
      ...SERVER,
      autoApprove: ['look'],
      timeout: 5,
    });
    expect(format.withoutOurServer('{"mcpServers":{"a":{},"sightbridge":{}}}', 2)).toBe('{"mcpServers":{"a":{}}}');
  });
});

test.for([
  ['cut short', '{\n  "key": "secret",\n  "mcpServers": {', /line 3: close brace expected/],
  ['with a Chinese comma', '{"a": "secret"，"b": 1}', /line 1/],
  ['a list', '["secret"]', /cannot edit safely/],
  ['with servers that are no object', '{"mcpServers": ["secret"]}', /cannot edit safely/],
  ['with two lists of servers', '{"mcpServers": {}, "mcpServers": {}}', /cannot edit safely/],
  ['in UTF-16', Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
  ['in GBK', Buffer.from('{} // \xd6\xd0\xce\xc4', 'latin1'), /not UTF-8/],
])('a file that is %s is refused, and nothing is written', async ([, contents, cause], context) => {
  const home = scratchHome(context);
  const path = home.write('.cursor/mcp.json', contents);
  const { code, stderr } = await home.cli(['install', 'cursor']);
  expect(code).toBe(1);
  expect(stderr).toMatch(cause);
  expect(stderr).toContain(path);
  expect(stderr).not.toContain('secret');
  expect(readFileSync(path)).toEqual(Buffer.from(contents));
  expect(existsSync(join(home.folder, '.cursor', 'skills'))).toBe(false);
});

test.skipIf(process.platform === 'win32')('a private file that is linked from dotfiles stays both', async (context) => {
  const home = scratchHome(context);
  const [target, link] = [home.write('dotfiles/mcp.json', '{}'), join(home.folder, '.cursor', 'mcp.json')];
  chmodSync(target, 0o600);
  mkdirSync(join(home.folder, '.cursor'));
  symlinkSync(target, link);
  await home.cli(['install', 'cursor']);
  expect([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o600]);
  const { client } = await connectMcp(home, {
    server: JSON.parse(readFileSync(target, 'utf8')).mcpServers.sightbridge,
  });
  expect((await client.listTools()).tools).toHaveLength(TOOL_NAMES.length);
  await client.close();
});

test.for([
  ['opencode', 'XDG_CONFIG_HOME', 'opencode/opencode.json'],
  ['cline', 'CLINE_DIR', 'data/settings/cline_mcp_settings.json'],
  ['cline', 'CLINE_DATA_DIR', 'settings/cline_mcp_settings.json'],
  ['qwen-code', 'QWEN_HOME', 'settings.json'],
  ['gemini', 'GEMINI_CLI_HOME', '.gemini/settings.json'],
  ['kimi', 'KIMI_CODE_HOME', 'mcp.json'],
])('%s is found through %s', async ([client, variable, file], context) => {
  const home = scratchHome(context);
  await home.cli(['install', client], { env: { [variable]: join(home.folder, 'elsewhere') } });
  expect(readFileSync(join(home.folder, 'elsewhere', file), 'utf8')).toContain('"sightbridge"');
});

test('the older Kimi CLI is set up only where it has been used', async (context) => {
  const home = scratchHome(context);
  await home.cli(['install', 'kimi']);
  expect(existsSync(join(home.folder, '.kimi'))).toBe(false);
  const path = home.write('.kimi/mcp.json', '{}');
  await home.cli(['install', 'kimi']);
  expect(JSON.parse(readFileSync(path, 'utf8')).mcpServers.sightbridge.args).toContain('mcp');
});

test("comments that the client itself cannot read are pointed out, and a plugin of the user's is kept", async (context) => {
  const home = scratchHome(context);
  home.write('.kimi-code/mcp.json', '// Mine\n{}');
  expect((await home.cli(['install', 'kimi'])).stdout).toMatch(/Warning: Kimi Code cannot read .*comment.* line 1/);
  const plugin = home.write('.config/opencode/plugins/sightbridge.js', 'Mine');
  expect((await home.cli(['install', 'opencode'])).stderr).toContain('did not make it');
  await home.cli(['uninstall', 'opencode']);
  expect(readFileSync(plugin, 'utf8')).toBe('Mine');
});

test("at the app's start, damaged settings stop no other update, and an entry that the user removed stays out", (context) => {
  const home = scratchHome(context);
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home.folder);
  for (const name of [
    'CLAUDE_CONFIG_DIR',
    'XDG_CONFIG_HOME',
    'CLINE_DIR',
    'QWEN_HOME',
    'GEMINI_CLI_HOME',
    'KIMI_CODE_HOME',
    'KIMI_SHARE_DIR',
  ])
    vi.stubEnv(name, '');
  context.onTestFinished(() => vi.unstubAllEnvs());
  const clients = ['cursor', 'gemini', 'kimi'];
  const [before, after] = ['old', 'new'].map((node) => ({ home: home.paths, runtime: { root: ROOT, node } }));
  for (const client of clients) installClient(before, client);
  home.write('.cursor/mcp.json', '{');
  home.write('.gemini/settings.json', '{}');
  expect(() => refreshInstalls(after)).toThrow(/mcp\.json cannot be read/);
  expect(clients.map((client) => clientState(after, client))).toEqual(['stale', 'stale', 'installed']);
});
