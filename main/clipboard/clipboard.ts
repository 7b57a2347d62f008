/** The clipboard for the CLI, the MCP server and the app. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { SightbridgeError } from '../protocol/errors.ts';
import { INSTALL_ROOT } from '../protocol/install.ts';
import { type ClipboardSources, readCopy } from './copy.ts';
import { openNativeClipboard } from './native-clipboard.ts';
import type { SystemClipboard } from './system-clipboard.ts';

const USES_X11 = process.platform === 'linux';

export async function openClipboard(): Promise<SystemClipboard> {
  if (!USES_X11) return openNativeClipboard();
  const { openX11Clipboard } = await import('./x11/x11-clipboard.ts');
  return openX11Clipboard();
}

/** Throws where there is no display, or nothing to read. */
export async function readClipboardSources(): Promise<ClipboardSources> {
  const clipboard = await openClipboard();
  try {
    return (await readCopy(clipboard)).sources;
  } finally {
    clipboard.close();
  }
}

async function leaveWithKeeper(text: string): Promise<void> {
  const keeper = spawn(process.execPath, [join(INSTALL_ROOT, 'dist', 'node', 'clipboard-keeper.js')], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  // A keeper that failed early is reported below.
  keeper.stdin.on('error', () => {}).end(text);
  const [ready] = await Promise.race([once(keeper.stdout, 'data'), once(keeper.stdout, 'end')]);
  keeper.stdout.destroy();
  keeper.unref();
  if (ready) return;
  const fix = 'Run this in a desktop session with X11 or XWayland.';
  throw new SightbridgeError('no_display', 'The text could not be put on the clipboard.', fix);
}

/** The text stays on the clipboard after this process has ended. */
export async function writeClipboardText(text: string): Promise<void> {
  if (USES_X11) await leaveWithKeeper(text);
  else (await openNativeClipboard()).writeText(text);
}
