import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { describe, expect, test, vi } from 'vitest';
import { clientState, installClient, refreshInstalls } from '../../main/agents/install/clients.ts';
import { withOurServer, withoutOurServer } from '../../main/agents/install/codex-config.ts';
import { installCommand } from '../../main/agents/install/command.ts';
import { lastingRuntime } from '../../main/agents/install/runtime.ts';
import { Home } from '../../main/exchange/home.ts';
import { VERSION } from '../../main/protocol/install.ts';
import { parseRequest } from '../../main/protocol/request-text.ts';
import { CLAUDE_BINARY, ClaudeClient } from '../support/claude-client.js';
import { CLI, scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { connectMcp, TEXT_ONLY_PROVIDER, TOOL_NAMES } from './support.js';

const PLUGIN = join('.claude', 'skills', 'sightbridge');

function snapshot(folder) {
  const contents = (path) => (lstatSync(path).isFile() ? readFileSync(path, 'utf8') : 'folder');
  return Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => [name, contents(join(folder, name))]),
  );
}

async function expectServes(home, server) {
  const { client } = await connectMcp(home, { server });
  expect((await client.listTools()).tools).toHaveLength(TOOL_NAMES.length);
  await client.close();
}

describe.for([
  ['claude-code', { '.claude/settings.json': '{ "model": "glm-5.1" }', '.claude/skills/mine/SKILL.md': 'Mine' }],
  ['codex', { '.codex/config.toml': '# Mine\nmodel = "glm"\n\n[mcp_servers.other]\ncommand = "other"\n' }],
  [
    'opencode',
    {
      '.config/opencode/opencode.jsonc': '{\n  // Mine\n  "mcp": { "other": {}, },\n}',
      '.config/opencode/plugins/mine.js': '',
    },
  ],
  ['cursor', { '.cursor/mcp.json': '' }],
  ['cline', { '.cline/data/settings/cline_mcp_settings.json': '{\n  "mcpServers": {}\n}' }],
  ['qwen-code', { '.qwen/settings.json': '\ufeff{\r\n\t"general": { "language": "zh" } // 中文\r\n}\r\n' }],
  ['gemini', { '.gemini/settings.json': '{}', '.gemini/skills/mine/SKILL.md': 'Mine' }],
  ['kimi', { '.kimi-code/mcp.json': '{"mcpServers":{"other":{"command":"other"}}}', '.kimi/config.toml': '' }],
])('%s', ([client, theirFiles]) => {
  test.for([
    ['an empty home', {}],
    ["the user's own files", theirFiles],
  ])('installing twice and uninstalling leaves %s as before', async ([, files], context) => {
    const home = scratchHome(context);
    for (const [name, text] of Object.entries(files)) home.write(name, text);
    const before = snapshot(home.folder);
    expect((await home.cli(['install', client])).code).toBe(0);
    const installed = snapshot(home.folder);
    expect(Object.keys(installed).join()).toContain('folder-protocol.md');
    await home.cli(['install', client]);
    expect(snapshot(home.folder)).toEqual(installed);
    expect((await home.cli(['uninstall', client])).stdout).toContain('Removed');
    expect(snapshot(home.folder)).toEqual(before);
    expect(await home.cli(['uninstall', client])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('not installed'),
    });
  });
});

test('the pinned client finds the plugin valid', async (context) => {
  const home = scratchHome(context);
  const client = new ClaudeClient(TEXT_ONLY_PROVIDER.ANTHROPIC_BASE_URL);
  context.onTestFinished(() => client.dispose());
  await home.cli(['install', 'claude-code'], { env: { CLAUDE_CONFIG_DIR: join(home.folder, 'elsewhere') } });
  const args = ['plugin', 'validate', '--strict', join(home.folder, 'elsewhere', 'skills', 'sightbridge')];
  const { status, stdout } = spawnSync(CLAUDE_BINARY, args, { env: client.env, cwd: client.project, encoding: 'utf8' });
  expect(status, stdout).toBe(0);
});

test("a folder of the user's with our name is neither overwritten nor removed", async (context) => {
  const home = scratchHome(context);
  const theirs = home.write(join(PLUGIN, 'SKILL.md'), 'Mine');
  expect(await home.cli(['install', 'claude-code'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('did not make it'),
  });
  await home.cli(['uninstall', 'claude-code']);
  expect(readFileSync(theirs, 'utf8')).toBe('Mine');
});

test("Codex's entry and the printed one each start the server", async (context) => {
  const home = scratchHome(context);
  await home.cli(['install', 'codex']);
  await expectServes(
    home,
    parse(readFileSync(join(home.folder, '.codex', 'config.toml'), 'utf8')).mcp_servers.sightbridge,
  );
  await expectServes(home, JSON.parse((await home.cli(['install', 'print'])).stdout).mcpServers.sightbridge);
});

describe("Codex's config", () => {
  const server = { command: 'C:\\Users\\李 "Li"\\sightbridge', args: ['mcp'] };

  test.for(['', 'a = 1', '\ufeffa = 1\r\n# note\r\n', 'a = 1\n\n\n', '[mcp_servers]\nother = { command = "x" }\n'])(
    '%j comes back byte for byte',
    (text) => {
      const edited = withOurServer(text, server);
      expect(parse(edited.trimStart()).mcp_servers.sightbridge).toEqual(server);
      expect(withoutOurServer(edited)).toBe(text);
    },
  );

  test('what was added after our table stays, and our own sub-tables go', () => {
    const later = '\n# Trusted\n[projects."/work"]\ntrust_level = "trusted"\n';
    const text = `${withOurServer('a = 1\n', server)}\n[mcp_servers.sightbridge.tools.look]\napproval_mode = "approve"\n${later}`;
    expect(withoutOurServer(text)).toBe(`a = 1\n${later}`);
  });

  test('a damaged file, or one that cannot be edited safely, is refused', () => {
    expect(() => withOurServer('a = 1\nkey = "secret', server)).toThrow(/^(?!.*secret).*line 2/s);
    expect(() => withOurServer('mcp_servers = { other = { command = "x" } }', server)).toThrow(/cannot edit safely/);
  });
});

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  /** An app in a folder of its own, with the user's home folder in the test's. */
  function setUp(context) {
    const home = scratchHome(context);
    for (const [name, value] of Object.entries({ HOME: home.folder, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '' }))
      vi.stubEnv(name, value);
    context.onTestFinished(() => vi.unstubAllEnvs());
    const at = (name) => ({
      home: home.paths,
      runtime: { root: join(home.folder, name), node: join(home.folder, name, 'node') },
    });
    const app = at("Li's 应用 $HOME");
    home.write(
      join("Li's 应用 $HOME", 'dist', 'node', 'sightbridge.js'),
      'console.log(__dirname, process.env.SIGHTBRIDGE_HOME, process.argv[2])',
    );
    cpSync(join(ROOT, 'resources', 'plugin'), join(app.runtime.root, 'resources', 'plugin'), { recursive: true });
    symlinkSync(process.execPath, app.runtime.node);
    const launcher = join(home.folder, PLUGIN, 'bin', 'sightbridge');
    const run = (path = launcher, PATH = '/nowhere') =>
      spawnSync(path, ['--version'], { env: { PATH }, encoding: 'utf8' });
    return { home, app, at, run, launcher };
  }

  test('needs no PATH, and follows the app once that has started from a new place', (context) => {
    const { home, app, at, run } = setUp(context);
    installClient(app, 'claude-code');
    const command = installCommand(app).path;
    expect(run().stdout).toBe(`${join(app.runtime.root, 'dist', 'node')} ${home.root} --version\n`);
    const moved = at('moved');
    renameSync(app.runtime.root, moved.runtime.root);
    expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining('Open the app once') });
    refreshInstalls({ ...moved, home: new Home(join(home.folder, 'another home')) });
    expect(clientState(moved, 'claude-code')).toBe('stale');
    refreshInstalls(moved);
    for (const path of [undefined, command]) expect(run(path).stdout).toContain(moved.runtime.root);
    expect(clientState(moved, 'codex')).toBe('absent');
  });

  test('falls back on the Node and then the Sightbridge on PATH, and never on itself', (context) => {
    const { home, app, run, launcher } = setUp(context);
    installClient(app, 'claude-code');
    symlinkSync(CLI, join(home.folder, 'sightbridge'));
    const PATH = [dirname(launcher), home.folder, dirname(process.execPath)].join(delimiter);
    rmSync(app.runtime.node);
    expect(run(launcher, PATH).stdout).toContain(app.runtime.root);
    rmSync(app.runtime.root, { recursive: true });
    expect(run(launcher, PATH).stdout).toBe(`${VERSION}\n`);
  });

  test("outlives an AppImage's mount, and takes up its upgrade", (context) => {
    const { home, app, at, run } = setUp(context);
    expect(lastingRuntime(home.paths, app.runtime)).toBe(app.runtime);
    vi.stubEnv('APPIMAGE', join(home.folder, 'Sightbridge.AppImage'));
    vi.stubEnv('APPDIR', home.folder);
    installClient({ home: home.paths, runtime: lastingRuntime(home.paths, app.runtime) }, 'claude-code');
    renameSync(app.runtime.root, at('mount').runtime.root);
    expect(run().status).toBe(0);
    home.write('mount/dist/node/sightbridge.js', 'console.log("upgraded")');
    lastingRuntime(home.paths, at('mount').runtime);
    expect(run().stdout).toBe('upgraded\n');
  });

  test("the command never replaces another program's", async (context) => {
    const home = scratchHome(context);
    const path = home.write('.local/bin/sightbridge', '#!/bin/sh\necho mine\n');
    expect((await home.cli(['install', 'command'])).code).toBe(1);
    await home.cli(['uninstall', 'command']);
    rmSync(path);
    await home.cli(['install', 'command']);
    expect(spawnSync(path, ['--version'], { encoding: 'utf8' }).stdout).toBe(`${VERSION}\n`);
    await home.cli(['uninstall', 'command']);
    expect(existsSync(path)).toBe(false);
  });
});

test("the skill's example request is valid, and its fields and values are the protocol's", () => {
  const page = readFileSync(join(ROOT, 'resources', 'plugin', 'skills', 'sightbridge', 'folder-protocol.md'), 'utf8');
  expect(parseRequest(/```\n([^]*?)```/.exec(page)[1])).toMatchObject({ imageType: 'chart', depth: 'extract' });
  const rows = new Map([...page.matchAll(/^\| `(\w+)` \| (.*) \|$/gm)].map(([, field, values]) => [field, values]));
  const request = (line) => parseRequest(`[ANALYSIS_REQUEST]\nfile: /a.png\ntext: task\n${line}`);
  expect(() => request('unknown: x')).toThrow(
    expect.objectContaining({
      fix: expect.toSatisfy(
        (fix) =>
          fix
            .match(/\w+(?=[,.])/g)
            .sort()
            .join() === [...rows.keys()].sort().join(),
      ),
    }),
  );
  const needs = { compare: '\nbefore: /b.png', save: '\nsave_as: md', question: '\nfocus: why' };
  for (const field of ['kind', 'depth', 'image_type', 'output_format', 'priority']) {
    for (const [, value] of rows.get(field).matchAll(/`(.*?)`/g))
      expect(Object.values(request(`${field}: ${value}${needs[value] ?? ''}`))).toContain(value);
  }
});
