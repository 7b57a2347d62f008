import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { updateSettings } from '../../main/exchange/settings-file.ts';
import { desktopEnv, ELECTRON, whyNoDesktop } from '../desktop/support/app.js';
import { Screen, scratchScreen } from '../desktop/support/screen.js';
import { fixture } from '../documents/analysis.js';
import { buildPdf, ccittPicture, jbig2Picture, place } from '../documents/pdfs.js';
import { until } from '../support/bridge.js';
import { scratchHome, TestHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { textImage } from '../support/pictures.js';
import { LINGER_SECONDS, SILENT, startTraced } from '../support/trace.js';

const run = promisify(execFile);
const reason = whyNoDesktop();
const SLIP = [0, 0, 256, 96];

let home, screen, folder, env, page;

async function buildAndMove() {
  const output = join(home.folder, 'release');
  const options = {
    cwd: ROOT,
    timeout: 170_000,
    env: { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: dirname(ELECTRON) },
  };
  await run(process.execPath, ['scripts/package.js', '--dir', `--config.directories.output=${output}`], options);
  const moved = join(home.folder, 'my 应用');
  renameSync(
    join(
      output,
      readdirSync(output).find((name) => name.endsWith('-unpacked')),
    ),
    moved,
  );
  return moved;
}

/** The fuses shut out Node's inspector, so the window is reached as a browser's would be. */
async function launch() {
  const variables = Object.entries(env)
    .filter(([, value]) => value)
    .map((pair) => pair.join('='));
  const command = ['-i', ...variables, join(folder, 'sightbridge-app'), '--no-sandbox', '--remote-debugging-port=0'];
  const app = screen.launch('env', command, ['ignore', 'ignore', 'pipe']);
  let log = '';
  app.stderr.on('data', (text) => (log += text));
  const address = `http://${await until(() => /ws:\/\/([^/]+)\//.exec(log)?.[1])}`;
  // Playwright hangs if it attaches to a window that has no page yet.
  await until(async () =>
    (await (await fetch(`${address}/json/list`)).json()).some(({ title }) => title === 'Sightbridge'),
  );
  const [context] = (await chromium.connectOverCDP(address, { noDefaults: true })).contexts();
  context.setDefaultTimeout(60_000);
  return context.pages()[0];
}

async function readWithHotkey(on = screen) {
  await on.xdotool('key', 'ctrl+shift+9');
  await expect.poll(() => on.pasteText()).toContain('</agent_status>');
  return on.pasteText();
}

describe('the packaged app, away from the checkout and with no Node on PATH', () => {
  beforeEach((context) => context.skip(Boolean(reason), reason));

  beforeAll(async () => {
    if (reason) return;
    home = new TestHome();
    screen = await Screen.start();
    folder = await buildAndMove();
    mkdirSync(join(home.folder, '.config'));
    updateSettings(home.paths, () => ({ firstRunDone: true }));
    env = { ...desktopEnv(screen, home), PATH: join(home.folder, 'nothing'), SIGHTBRIDGE_NODE: undefined };
    page = await launch();
    await page.locator('main').waitFor();
  });

  afterAll(async () => {
    await screen?.stop();
    await home?.dispose();
  });

  test('does the hotkey job on its own Node', async () => {
    await screen.copyImage(await textImage('Order 5531 has shipped'));
    expect(await readWithHotkey()).toContain('Order 5531 has shipped');
    expect(readFileSync(`/proc/${await home.pid()}/cmdline`, 'utf8')).toContain(
      join(folder, 'resources', 'runtime', 'node'),
    );
  });

  test('reads a scanned PDF coded as JPEG 2000, CCITT and JBIG2', async () => {
    const slip = (text) => textImage(text, { size: 32, width: 256, height: 96 });
    const jpx = { data: fixture('invoice.jp2'), filter: 'JPXDecode', width: 256, height: 96, bits: 8 };
    const pictures = [
      jpx,
      await ccittPicture(await slip('Invoice 5932')),
      await jbig2Picture(await slip('Invoice 6743')),
    ];
    const pdf = home.write(
      'scan.pdf',
      buildPdf(pictures.map((picture) => ({ box: SLIP, picture, content: place(...SLIP) }))),
    );
    await screen.copy(pathToFileURL(pdf).href, 'text/uri-list');
    expect(await readWithHotkey()).toMatch(/Invoice 4821[^]*Invoice 5932[^]*Invoice 6743/);
  });

  test('offers the sightbridge command', async () => {
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('button', { name: 'Install: The sightbridge command' }).click();
    const command = join(home.folder, '.local', 'bin', 'sightbridge');
    await expect.poll(() => existsSync(command)).toBe(true);
    const picture = home.write('room.png', await textImage('Meet in room 417'));
    expect((await run(command, ['look', picture, '--plain'], { env })).stdout).toBe('Meet in room 417\n');
  });

  test('opens no internet socket, and writes nothing outside the home', async (context) => {
    const ownScreen = await scratchScreen(context);
    const runtime = join(folder, 'resources', 'runtime');
    const script = [
      '"$1" "$2" config set depth detailed',
      '"$0" --no-sandbox </dev/null & read -r line',
      `/bin/sleep ${LINGER_SECONDS}`,
      'kill $!; wait; "$1" "$2" stop',
    ].join('; ');
    const programs = [
      join(folder, 'sightbridge-app'),
      join(runtime, 'node'),
      join(runtime, 'dist', 'node', 'sightbridge.js'),
    ];
    const { input, finished } = startTraced(context, scratchHome(context).folder, script, programs, {
      DISPLAY: ownScreen.env.DISPLAY,
    });
    try {
      await until(() => ownScreen.xdotool('search', '--onlyvisible', '--name', '^Sightbridge$').catch(() => ''));
      await ownScreen.copyImage(await textImage('Parcel 8842 is late'));
      expect(await readWithHotkey(ownScreen)).toMatch(/Parcel 8842 is late[^]*at depth detailed/);
      // Typing is what wakes a spelling checker.
      await ownScreen.xdotool('mousemove', 180, 200, 'key', 'ctrl+f', 'type', 'parcell ');
    } finally {
      input.end('\n');
    }
    expect(await finished).toMatchObject(SILENT);
  });

  test("carries the notices and only its own platform's binaries", () => {
    const files = readdirSync(join(folder, 'resources'), { recursive: true });
    const natives = files.filter((name) => /\.(node|dll|dylib)$/.test(name));
    expect(natives.filter((name) => !name.includes('linux'))).toEqual([]);
    expect(natives.filter((name) => name.startsWith('app.asar.unpacked')).join()).toMatch(
      /keyring.*koffi|koffi.*keyring/,
    );
    expect(files).toContain('runtime/LICENSE.node.txt');
    const notices = readFileSync(join(folder, 'resources/runtime/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['PaddleOCR', 'mupdf', 'onnxruntime-node', 'preact', 'zod']) expect(notices).toContain(name);
  });

  test('has its fuses set', () => {
    const { stdout } = spawnSync(
      join(ROOT, 'node_modules/.bin/electron-fuses'),
      ['read', '--app', join(folder, 'sightbridge-app')],
      {
        encoding: 'utf8',
        env: { PATH: process.env.PATH },
      },
    );
    for (const fuse of ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'])
      expect(stdout).toContain(`${fuse} is Disabled`);
    expect(stdout).toContain('OnlyLoadAppFromAsar is Enabled');
  });
});
