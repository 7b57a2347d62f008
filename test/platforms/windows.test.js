/** The Windows package: its import tables, and its code at work under Wine. */
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { VERSION } from '../../main/protocol/install.ts';
import { attached, promptEvent, TEXT_ONLY_PROVIDER } from '../agents/support.js';
import { buildPdf } from '../documents/pdfs.js';
import { textImage } from '../support/pictures.js';
import { readWindowsBinary } from './binaries.js';
import { toDib } from './bitmaps.js';
import { binariesIn, layForeignPackage } from './foreign-package.js';
import { whyNoWine, WINDOWS_PROGRAMS, Wine } from './wine.js';

const LIMIT_MS = 600_000;
/** The DLLs that a new Windows 10 has, of those that we have met. `api-ms-win-` names its own parts, the C runtime too. */
const PART_OF_WINDOWS =
  /^(?:api-ms-win-.+|advapi32|bcrypt|bcryptprimitives|crypt32|d3d12|dbghelp|dnsapi|dxgi|iphlpapi|kernel32|ntdll|ole32|oleaut32|setupapi|shell32|shlwapi|user32|userenv|winhttp|winmm|ws2_32)\.dll$/;
const LAUNCHER = '.claude\\skills\\sightbridge\\bin\\sightbridge.cmd';
const LINE = /订单 ?5531 ?已经发货/;
const reason = whyNoWine();
const png = await textImage('订单 5531 已经发货', { size: 32 });

let folder, wine, runtime;

beforeAll(async () => {
  if (reason) return;
  folder = mkdtempSync(join(tmpdir(), 'sightbridge-windows-'));
  wine = new Wine(folder);
  [runtime] = await Promise.all([
    layForeignPackage(folder, { platform: 'win32', arch: 'x64', visualCpp: WINDOWS_PROGRAMS }),
    wine.install(),
  ]);
  cpSync(join(WINDOWS_PROGRAMS, 'node.exe'), join(runtime, 'node.exe'));
  for (const name of ['start-program.cjs', 'no-hidden-consoles.cjs'])
    cpSync(join(import.meta.dirname, name), join(runtime, name));
  const entryPoints = [join(import.meta.dirname, 'windows-clipboard-steps.js')];
  await build({ entryPoints, outdir: runtime, bundle: true, platform: 'node', format: 'esm', external: ['koffi'] });
}, LIMIT_MS);

beforeEach((context) => context.skip(Boolean(reason), reason));

afterAll(async () => {
  await wine?.shutDown();
  if (folder) rmSync(folder, { recursive: true });
});

/** Signs in, with the package where its installer puts it. */
async function signIn(name, variables) {
  await wine.signIn(name);
  const profile = `C:\\users\\${name}`;
  const installed = `${profile}\\AppData\\Local\\Programs\\sightbridge`;
  cpSync(runtime, wine.local(installed), { recursive: true });
  const node = (...args) => wine.run(`${installed}\\node.exe`, ...args);
  const start = async (launch) => {
    const env = { ...variables, ...launch.env };
    return JSON.parse(await node(`${installed}\\start-program.cjs`, JSON.stringify({ cwd: profile, ...launch, env })));
  };
  const script = ['--require', `${installed}\\no-hidden-consoles.cjs`, `${installed}\\dist\\node\\sightbridge.js`];
  const cli = (...args) => start({ command: `${installed}\\node.exe`, args: [...script, ...args] });
  return {
    installed,
    node,
    start,
    cli,
    look: (...args) => cli('look', ...args, '--plain', '--timeout', '300'),
    clipboard: async (...args) => JSON.parse(await node(`${installed}\\windows-clipboard-steps.js`, ...args)),
    read: (path) => readFileSync(wine.local(`${profile}\\${path}`), 'utf8'),
    write(path, data) {
      writeFileSync(wine.local(`${profile}\\${path}`), data);
      return `${profile}\\${path}`;
    },
  };
}

async function runInstalledHook(user, picture) {
  const { hooks } = JSON.parse(user.read('.claude\\skills\\sightbridge\\hooks\\hooks.json'));
  const { command, args } = hooks.UserPromptSubmit[0].hooks[0];
  expect(command).toBe('cmd.exe');
  const input = JSON.stringify(promptEvent('[Image #1]', { cwd: 'C:\\', ...attached(picture) }));
  const { code, stdout, stderr } = await user.start({ command, args, input, env: TEXT_ONLY_PROVIDER });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

test('every DLL that a binary imports is beside it, or is part of a clean Windows 10', () => {
  const binaries = binariesIn(runtime);
  for (const part of ['node.exe', 'onnxruntime.dll', 'onnxruntime_binding', 'libvips', 'sharp-', 'keyring', 'koffi'])
    expect(binaries.join()).toContain(part);
  for (const binary of binaries) {
    const { arch, imports } = readWindowsBinary(join(runtime, binary));
    const shipped = ['node.exe', ...readdirSync(dirname(join(runtime, binary))).map((name) => name.toLowerCase())];
    const missing = imports.filter((name) => !shipped.includes(name) && !PART_OF_WINDOWS.test(name));
    expect({ binary, arch, missing }).toEqual({ binary, arch: 'x64', missing: [] });
    expect(imports).not.toHaveLength(0);
  }
});

describe.for(['张 三', 'R&D'])('under Wine, as the user %s', { timeout: LIMIT_MS }, (name) => {
  let user, picture;

  beforeAll(async () => {
    if (reason) return;
    user = await signIn(name);
    picture = user.write('屏幕截图 (1).png', png);
  }, LIMIT_MS);

  test('look reads a file with a Chinese name, and saves to one', async () => {
    expect(await user.node('--print', 'os.userInfo().username')).toBe(`${name}\n`);
    expect(await user.look('屏幕截图 (1).png', '--save', '订单.md')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(LINE),
    });
    expect(user.read('订单.md')).toMatch(LINE);
  });

  test('the plugin installs, and its hook answers through cmd.exe with no change of code page', async () => {
    expect(await user.cli('install', 'claude-code')).toMatchObject({ code: 0 });
    expect(await runInstalledHook(user, picture)).toMatch(LINE);
    expect(user.read(LAUNCHER)).not.toContain('chcp');
  });

  test("Cline's entry starts the launcher through a shell, as its command does, and without, as its extension does", async () => {
    await user.cli('install', 'cline');
    const entry = JSON.parse(user.read('.cline\\data\\settings\\cline_mcp_settings.json')).mcpServers.sightbridge;
    const args = entry.args.map((argument) => (argument === 'mcp' ? '--version' : argument));
    for (const shell of [true, false])
      expect(await user.start({ ...entry, args, shell })).toMatchObject({ code: 0, stdout: `${VERSION}\n` });
    expect(await user.cli('uninstall', 'cline')).toMatchObject({ code: 0 });
  });

  test('the doctor finds no fault', async () => {
    const { code, stdout } = await user.cli('doctor');
    expect(stdout).toMatch(/ok +Clipboard[^]*ok +Reading[^]*ok +Claude Code: .* tools/);
    expect(code).toBe(0);
  });

  test('a killed bridge is replaced', async () => {
    const bridgePid = async () => JSON.parse((await user.cli('status', '--json')).stdout).bridge.pid;
    const killed = await bridgePid();
    await user.node('--eval', `process.kill(${killed}, 'SIGKILL')`);
    const next = user.write('next.png', await textImage('Build 7342 failed', { size: 32 }));
    expect(await user.look(next)).toMatchObject({ code: 0, stdout: 'Build 7342 failed\n' });
    expect(user.read('.sightbridge\\logs\\bridge.log')).toContain('"generation":2');
  });
});

describe('under Wine, as the user a^b, with a Chinese home elsewhere', { timeout: LIMIT_MS }, () => {
  let user;

  beforeAll(async () => {
    // The title is for the engine, which the bridge starts in a hidden console.
    if (!reason)
      user = await signIn('a^b', { SIGHTBRIDGE_HOME: 'C:\\数据', MOCK_KEY: 'made-up', NODE_OPTIONS: '--title=node' });
  }, LIMIT_MS);

  test('the hook gets its input though the launcher changes the code page', async () => {
    await user.cli('install', 'claude-code');
    expect(await runInstalledHook(user, user.write('shot.png', png))).toMatch(LINE);
    expect(user.read(LAUNCHER)).toMatch(/chcp 65001[^]*数据[^]*chcp %codepage%/);
  });

  test("an agent CLI behind npm's .cmd answers as an engine", async () => {
    const answer = { type: 'result', subtype: 'success', result: 'It looks sound.' };
    user.write(
      'agent',
      `process.stdin.resume().on('end', () => console.log(${JSON.stringify(JSON.stringify(answer))}))`,
    );
    const shim = user.write('codebuddy.cmd', '@ECHO off\r\n"%_prog%"  "%dp0%\\agent" %*\r\n');
    await user.cli('engine', 'add', 'buddy', '--kind', 'cli', '--model', 'any', '--command', shim);
    await user.cli('engine', 'allow', 'buddy');
    const outcome = await user.cli('ask', 'Review.', '--plain', '--engine', 'buddy', '--timeout', '300');
    expect(outcome).toMatchObject({ code: 0, stdout: 'It looks sound.\n' });
  });

  test('a new key restarts the bridge, though there is no PowerShell to vouch for its process', async () => {
    const flags = ['--kind', 'anthropic', '--model', 'any', '--url', TEXT_ONLY_PROVIDER.ANTHROPIC_BASE_URL];
    expect(await user.cli('engine', 'add', 'keyed', ...flags, '--key-env', 'MOCK_KEY')).toMatchObject({ code: 0 });
    const log = wine.local('C:\\数据\\logs\\bridge.log');
    await expect.poll(() => readFileSync(log, 'utf8')).toContain('made way');
  });

  test('a copied bitmap is read, and its text takes its place', async () => {
    await user.clipboard('copy', 'CF_DIB', user.write('bitmap', await toDib(png, { masks: ['after'] })));
    expect((await user.look('--clipboard', '--copy')).stdout).toMatch(LINE);
    expect(await user.clipboard('paste')).toMatch(LINE);
  });

  test('files copied in Explorer are read', async () => {
    const header = Buffer.from(Uint32Array.of(20, 0, 0, 0, 1).buffer);
    const paths = Buffer.from(`C:\\notes.txt\0${user.write('一 截图.png', png)}\0\0`, 'utf16le');
    await user.clipboard('copy', 'CF_HDROP', user.write('list', Buffer.concat([header, paths])));
    expect((await user.look('--clipboard')).stdout).toMatch(LINE);
  });

  test('the watcher is told of copies, and leaves secrets and text alone', async () => {
    expect(await user.clipboard('watch')).toEqual(['PNG']);
    expect(await user.clipboard('unasked')).toEqual({
      plain: true,
      keptOffTheCloud: true,
      keptOutOfHistory: false,
      concealed: false,
      withText: false,
    });
  });

  test('an image is put back in both of its forms', async () => {
    expect(await user.clipboard('putBack')).toEqual(['stands for a PNG', 'stands for its bitmap']);
  });

  test('a busy clipboard is waited for, and never taken for an empty one', async () => {
    expect(await user.clipboard('busy')).toEqual(['clipboard_busy', true]);
  });
});

test(
  'under Wine, with no Visual C++ and no binary for the clipboard, the rest works and the doctor names both fixes',
  { timeout: LIMIT_MS },
  async () => {
    const user = await signIn('npm');
    const root = wine.local(user.installed);
    for (const binary of binariesIn(root).filter((name) => /msvcp140|vcruntime140|koffi/.test(name)))
      rmSync(join(root, binary));
    const { code, stdout } = await user.cli('doctor');
    expect(stdout).toMatch(/note +Clipboard: .*cannot be loaded.*\n +Fix: Install Sightbridge again/);
    expect(stdout).toMatch(
      /FAULT Reading: .*Visual C\+\+.*\n +Fix: Run `winget install Microsoft\.VCRedist\.2015\+\.x64`/,
    );
    expect(code).toBe(1);
    const letter = user.write(
      'letter.pdf',
      buildPdf([{ content: 'BT /Sans 12 Tf 72 700 Td (Invoice 4821 is paid) Tj ET' }]),
    );
    expect(await user.look(letter)).toMatchObject({ code: 0, stdout: expect.stringContaining('Invoice 4821 is paid') });
  },
);
