/**
 * The clipboard of KDE, sway and their like, through wl-clipboard. They give it neither to an unfocused window nor to
 * XWayland, only to programs that ask as clipboard managers do.
 */
import { execFile, type ExecFileException, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { codeOf, SightbridgeError } from '../protocol/errors.ts';
import { copyTooLarge, LONGEST_SILENCE_MS, MAX_COPY_BYTES, ownerSilent } from './limits.ts';
import { readByMediaType } from './media-types.ts';
import type { SystemClipboard } from './system-clipboard.ts';

/** How wl-paste's versions say that the clipboard is empty, or lacks the format. */
const NOTHING_THERE = /^(?:No selection|Nothing is copied|No suitable type|Clipboard content is not available)/m;

function failureOf(error: unknown): SightbridgeError {
  if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return copyTooLarge();
  if ((error as ExecFileException | undefined)?.killed) return ownerSilent();
  if (codeOf(error) === 'ENOENT') {
    const message = 'On this Wayland desktop the clipboard needs wl-clipboard, which is not installed.';
    return new SightbridgeError('no_wl_clipboard', message, "Install your system's wl-clipboard package.");
  }
  const message = `There is no clipboard here: the Wayland display ${process.env.WAYLAND_DISPLAY} does not answer.`;
  return new SightbridgeError('no_display', message, 'Run this in a desktop session, or give the path of the image.');
}

async function paste(...flags: string[]): Promise<Buffer | undefined> {
  const options = { encoding: 'buffer', maxBuffer: MAX_COPY_BYTES, timeout: LONGEST_SILENCE_MS } as const;
  try {
    return (await promisify(execFile)('wl-paste', flags, options)).stdout;
  } catch (error) {
    if (NOTHING_THERE.test(String((error as ExecFileException).stderr))) return undefined;
    throw failureOf(error);
  }
}

async function listFormats(): Promise<string[]> {
  return (await paste('--list-types'))?.toString().split('\n').filter(Boolean) ?? [];
}

/** wl-copy leaves a process behind that holds the copy, and would hold any pipe of ours too. */
async function copy(format: string, content: Uint8Array | string): Promise<void> {
  const child = spawn('wl-copy', ['--type', format], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  child.stdin.on('error', () => {}).end(content);
  const [outcome] = await once(child, 'exit').catch((error: unknown) => [error]);
  if (outcome !== 0) throw failureOf(outcome);
}

/** wl-paste runs `echo` for each copy, which gives a line and reads nothing of the content. */
async function reportCopies(onCopy: () => void, signal: AbortSignal): Promise<void> {
  // What is there at the start is reported like a new copy.
  let isOld = (await listFormats()).length > 0;
  const watcher = spawn('wl-paste', ['--watch', 'echo'], { signal, stdio: ['ignore', 'pipe', 'ignore'] });
  createInterface(watcher.stdout).on('line', () => {
    if (!isOld && !signal.aborted) onCopy();
    isOld = false;
  });
  await once(watcher, 'exit');
}

function watch(onCopy: () => void): () => void {
  const stop = new AbortController();
  // Whatever stops the watch also stops the hotkey, which reports it.
  reportCopies(onCopy, stop.signal).catch(() => {});
  return () => stop.abort();
}

export const waylandClipboard: SystemClipboard = {
  ...readByMediaType(listFormats, (format) => paste('--no-newline', '--type', format)),
  writeImage: ({ bytes, mediaType }) => copy(mediaType, bytes),
  writeText: (text) => copy('text/plain;charset=utf-8', text),
  watch,
  close: () => {},
};
