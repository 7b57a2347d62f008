/** Has the app, which alone can show an overlay, capture a region for this command. */
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type AppCommand, notedAppCommand } from '../exchange/app-command.ts';
import { readText } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { type Capture, CAPTURE_FLAG, type CaptureReply, LAST_REGION_FLAG } from '../protocol/capture.ts';
import { errorFrom, SightbridgeError } from '../protocol/errors.ts';
import { INSTALL_ROOT } from '../protocol/install.ts';

const INSTEAD = 'Or copy a screenshot, and run `sightbridge look --clipboard`.';

/** Found by hand, because loading the package `electron` would download a binary that is missing. */
function appOfCheckout(): AppCommand {
  const folder = join(INSTALL_ROOT, 'node_modules', 'electron');
  const binaries = process.env.ELECTRON_OVERRIDE_DIST_PATH || join(folder, 'dist');
  return { program: join(binaries, readText(join(folder, 'path.txt')) ?? 'electron'), args: [INSTALL_ROOT] };
}

function findApp(home: Home): AppCommand {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new SightbridgeError('no_screen', 'There is no screen to capture.', 'Run this in a desktop session.');
  const found = [appOfCheckout(), notedAppCommand(home)].find((command) => command && existsSync(command.program));
  if (found) return found;
  const fix = `Install the app and open it once, or run \`npm start\` in a checkout. ${INSTEAD}`;
  throw new SightbridgeError('no_app', 'Capturing needs the Sightbridge app, which was not found.', fix);
}

function askApp(home: Home, again: boolean): Promise<CaptureReply> {
  const { program, args } = findApp(home);
  // Chromium refuses to run as root with its sandbox.
  const flags = [CAPTURE_FLAG, again && LAST_REGION_FLAG, process.getuid?.() === 0 && '--no-sandbox'];
  const app = spawn(program, [...args, ...flags.filter((flag) => flag !== false)], {
    // Editors built on Electron hand this variable down to their terminals, and it would turn ours into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, SIGHTBRIDGE_HOME: home.root },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => {
      const fix = `Check that the app starts in this session. ${INSTEAD}`;
      reject(new SightbridgeError('app_failed', `The app ended before it had captured anything (${cause}).`, fix));
    };
    app.once('message', (reply) => resolve(reply as CaptureReply));
    app.once('error', ({ message }) => fail(message));
    app.once('close', (code, signal) => fail(signal ?? `exit code ${code}`));
  });
}

export async function captureScreen(home: Home, again: boolean): Promise<Capture> {
  home.prepare();
  const { value, failure } = await askApp(home, again);
  if (failure) throw errorFrom(failure);
  if (!value) throw new SightbridgeError('cancelled', 'The capture was cancelled.', 'Nothing was read or kept.');
  return { ...value, png: Buffer.from(value.png, 'base64') };
}
