// `npm start`: runs the tray app or, where that cannot be, shows the bridge at work without it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const DOWNLOAD_PATIENCE_MS = 300_000;
/** An app that fails this soon never came up: the display or the sandbox refused it. */
const START_UP_MS = 10_000;
const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const COMMAND = inRoot('dist/node/sightbridge.js');

function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Electron downloads its binary on first use. A process of its own keeps a failed download quiet and bounded. */
function findElectron() {
  if (process.stderr.isTTY && !existsSync(inRoot('node_modules/electron/path.txt')))
    console.error('Fetching Electron…');
  const options = { cwd: inRoot(''), encoding: 'utf8', timeout: DOWNLOAD_PATIENCE_MS };
  const { status, stdout } = spawnSync(process.execPath, ['--print', "require('electron')"], options);
  const path = status === 0 && stdout.trim().split('\n').at(-1);
  return path && existsSync(path) ? path : undefined;
}

/** Gives the reason if the app could not run. */
async function runApp() {
  if (!hasDisplay()) return 'There is no display';
  const electron = findElectron();
  if (!electron) return "Electron's binary could not be had";
  // Editors built on Electron hand this variable down to their terminals, and it would turn ours into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, SIGHTBRIDGE_NODE: process.execPath };
  // Chromium refuses to run as root with its sandbox.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const startedAt = Date.now();
  const app = spawn(electron, [inRoot(''), ...flags, ...process.argv.slice(2)], { env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => app.kill(signal));
  const [code, signal] = await once(app, 'exit');
  if (code === 0 || app.killed) return undefined;
  if (Date.now() - startedAt < START_UP_MS) return `Electron could not start (${signal ?? `exit code ${code}`})`;
  process.exitCode = code ?? 1;
  return undefined;
}

function showBridgeAlone(reason) {
  console.log(`${reason}, so the bridge runs without the tray app. Here is what it reads in resources/sample.png:\n`);
  const { status } = spawnSync(process.execPath, [COMMAND, 'look', inRoot('resources/sample.png'), '--plain'], {
    stdio: 'inherit',
  });
  if (status === 0) console.log('\nNext, read a file of your own: npx sightbridge look FILE');
  process.exitCode = status ?? 1;
}

if (!existsSync(COMMAND)) spawnSync(process.execPath, ['scripts/build.js'], { cwd: inRoot(''), stdio: 'inherit' });
const reason = await runApp();
if (reason) showBridgeAlone(reason);
