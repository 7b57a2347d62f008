/**
 * The bridge's log. Rotation is one rename, done here because `electron-log` and `rotating-file-stream` make missing
 * folders: one line logged after the home was deleted brings it back without its mark, and every later request is
 * refused. The stream also loses the last line before an exit, which is the one that explains a crash.
 */
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, move, PRIVATE_FILE, remove, statOf } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { codeOf } from '../protocol/errors.ts';

const LARGEST_LOG_BYTES = 1024 * 1024;
const DAY_MS = 86_400_000;

function logFiles(home: Home): [current: string, earlier: string] {
  return [join(home.logs, 'bridge.log'), join(home.logs, 'bridge.earlier.log')];
}

/** Give it IDs, codes and numbers only: never read text, file names or an error's message, which may quote either. */
export function log(home: Home, event: string, facts: Record<string, string | number | undefined> = {}): void {
  const [current, earlier] = logFiles(home);
  attempt(() => {
    if ((statOf(current)?.size ?? 0) > LARGEST_LOG_BYTES) move(current, earlier);
    const line = JSON.stringify({ time: new Date().toISOString(), pid: process.pid, event, ...facts });
    appendFileSync(current, `${line}\n`, { mode: PRIVATE_FILE });
  });
}

export function logFault(home: Home, event: string, error: unknown): void {
  const { name, message = '', stack = '' } = error instanceof Error ? error : new Error();
  const frames = stack
    .replace(message, '')
    .split('\n')
    .filter((line) => /^\s+at /.test(line));
  log(home, event, { error: codeOf(error) ?? name, where: frames.map((frame) => frame.trim()).join(' < ') });
}

/** A log is set aside when it has grown old, and deleted when its last line has. */
export function pruneLogs(home: Home, days: number): void {
  const [current, earlier] = logFiles(home);
  const isOld = (time?: number): boolean => Boolean(time) && Date.now() - Number(time) > days * DAY_MS;
  if (isOld(statOf(current)?.birthtimeMs)) move(current, earlier);
  if (isOld(statOf(earlier)?.mtimeMs)) remove(earlier);
}
