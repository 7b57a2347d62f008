import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { runningBridge } from '../support/bridge.js';
import { scratchHome } from '../support/home.js';
import { ROOT } from '../support/needs.js';
import { desktopEnv, whyNoDesktop } from './support/app.js';
import { scratchScreen } from './support/screen.js';

const START = join(ROOT, 'scripts', 'start.js');
const LIMIT_MS = 150_000;

test.for([
  ['no display', () => ({}), 'There is no display'],
  [
    'no Electron',
    ({ folder }) => ({ WAYLAND_DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: folder }),
    "Electron's binary could not be had",
  ],
])(
  'with %s, npm start says so in a line, reads the sample through the bridge and names the next command',
  async ([lack, envFor, reason], context) => {
    if (lack === 'no display' && process.platform !== 'linux') context.skip('needs Linux');
    const home = scratchHome(context);
    const { stdout } = await promisify(execFile)(process.execPath, [START], {
      env: { ...home.env, ...envFor(home) },
      timeout: LIMIT_MS,
    });
    const lines = stdout.trim().split('\n');
    expect(lines[0]).toContain(reason);
    expect(stdout).toContain('src/orders/checkout.ts:207:11');
    expect(lines.at(-1)).toContain('sightbridge look FILE');
    expect(runningBridge(home)).toBeTruthy();
  },
);

test('with a display, npm start opens the app, which starts the bridge, and ending it ends the app', async (context) => {
  if (whyNoDesktop()) context.skip(whyNoDesktop());
  const screen = await scratchScreen(context);
  const home = scratchHome(context);
  const start = spawn(process.execPath, [START], { env: desktopEnv(screen, home), stdio: 'ignore', timeout: LIMIT_MS });
  const exited = once(start, 'exit');
  const windows = () => screen.xdotool('search', '--onlyvisible', '--name', '^Sightbridge$').catch(() => '');
  try {
    await expect.poll(windows).not.toBe('');
    await expect.poll(() => runningBridge(home)).toBeTruthy();
  } finally {
    start.kill();
  }
  expect(await exited).toEqual([0, null]);
  await expect.poll(windows).toBe('');
});
