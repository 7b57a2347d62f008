/** A path in Windows' spelling, as someone who works in WSL pastes or drags it. */
import { spawnSync } from 'node:child_process';

export const WINDOWS_PATH = /^(?:([a-z]):[\\/]|\\\\)/i;
const TIMEOUT_MS = 5000;

/** Undefined for any other path, and outside WSL. Only `wslpath` knows where this machine mounts each drive. */
export function pathInWsl(path: string): string | undefined {
  if (process.platform !== 'linux' || !WINDOWS_PATH.test(path)) return undefined;
  const { status, stdout } = spawnSync('wslpath', ['-u', path], { encoding: 'utf8', timeout: TIMEOUT_MS });
  return status === 0 ? stdout.replace(/\n$/, '') : undefined;
}
