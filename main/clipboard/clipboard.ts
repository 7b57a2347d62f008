/** The clipboard for the CLI, the MCP server and the app. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { messageOf, SightbridgeError } from '../protocol/errors.ts';
import { INSTALL_ROOT } from '../protocol/install.ts';
import { type ClipboardSources, readCopy } from './copy.ts';
import type { SystemClipboard } from './system-clipboard.ts';
import { fetchWindowsClipboard, isWsl, writeWindowsText } from './wsl-clipboard.ts';

/** These have no protocol for clipboard managers, but share the clipboard with XWayland whichever window has the focus. */
const GNOME_FAMILY = /gnome|budgie|cinnamon|pantheon|unity/i;

function usesX11(): boolean {
  const { WAYLAND_DISPLAY, XDG_CURRENT_DESKTOP = '' } = process.env;
  return process.platform === 'linux' && (!WAYLAND_DISPLAY || GNOME_FAMILY.test(XDG_CURRENT_DESKTOP));
}

async function loadNativeClipboard(): Promise<SystemClipboard> {
  try {
    if (process.platform === 'darwin') return (await import('./mac/mac-clipboard.ts')).macClipboard;
    return (await import('./windows/windows-clipboard.ts')).windowsClipboard;
  } catch (error) {
    const message = `The part that reads the clipboard, koffi, cannot be loaded: ${messageOf(error).split('\n')[0]}`;
    const fix = 'Install Sightbridge again; with npm, add --include=optional. Files are read without it.';
    throw new SightbridgeError('clipboard_unavailable', message, fix);
  }
}

export async function openClipboard(): Promise<SystemClipboard> {
  if (usesX11()) return (await import('./x11/x11-clipboard.ts')).openX11Clipboard();
  if (process.platform === 'linux') return (await import('./wayland-clipboard.ts')).waylandClipboard;
  return loadNativeClipboard();
}

/** Throws where there is no display, or nothing to read. */
export async function readClipboardSources(): Promise<ClipboardSources> {
  if (isWsl()) return (await readCopy(await fetchWindowsClipboard())).sources;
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
  if (isWsl()) await writeWindowsText(text);
  else if (usesX11()) await leaveWithKeeper(text);
  else await (await openClipboard()).writeText(text);
}
