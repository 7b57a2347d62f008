/** Tells the bridge's process from a stranger that was given its pid. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { attempt } from '../exchange/files.ts';
import type { Heartbeat } from '../exchange/lease.ts';

function commandLineOf(pid: number): string {
  // Empty for a zombie, which a container without an init process keeps for ever.
  if (process.platform === 'linux') return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  const [program, ...args] =
    process.platform === 'win32'
      ? [
          // By its whole path, since Windows would look in the agent's project first.
          `${process.env.SystemRoot}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`,
          '-NoProfile',
          '-Command',
          `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CommandLine`,
        ]
      : ['/bin/ps', '-ww', '-p', String(pid), '-o', 'command='];
  return execFileSync(program, args, { encoding: 'utf8', windowsHide: true, timeout: 10_000 });
}

function isTheBridge({ pid, instance }: Heartbeat): boolean {
  return Number.isInteger(pid) && pid > 0 && attempt(() => commandLineOf(pid).includes(instance)) === true;
}

/** Outside Linux the command line is too slow to ask for so often; a stranger there shows by its silence. */
export function isRunning(beat: Heartbeat): boolean {
  return process.platform === 'linux' ? isTheBridge(beat) : attempt(() => process.kill(beat.pid, 0)) === true;
}

/** Gives `false` where the process is not the bridge any more. */
export function signalBridge(beat: Heartbeat, signal: NodeJS.Signals): boolean {
  return isTheBridge(beat) && attempt(() => process.kill(beat.pid, signal)) === true;
}
