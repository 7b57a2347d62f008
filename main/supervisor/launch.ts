import { setTimeout as sleep } from 'node:timers/promises';
import { currentHolder } from '../exchange/lease.ts';
import { attempt } from '../exchange/files.ts';
import { spawnBridge, type Succession } from '../exchange/spawn-bridge.ts';
import { type Failure, SightbridgeError } from '../protocol/errors.ts';
import type { Connection } from './connection.ts';

const POLL_MS = 15;
const MOST_POLLS = 2000;

/** The bridge reports a failure that it understands as JSON; Node reports the others in its own way. */
function startFailure(output: string): SightbridgeError {
  const failure = attempt(() => JSON.parse(output.trim().split('\n').at(-1) ?? '') as Failure);
  const cause = failure?.message ?? /^\w*Error\b.*/m.exec(output)?.[0] ?? output.trim().slice(-300);
  const fix = failure?.fix ?? 'Install Sightbridge again, or run `npm ci` in a checkout.';
  return new SightbridgeError('bridge_cannot_start', `The bridge cannot start. ${cause}`, fix);
}

/** Starts a process and returns once someone holds the next lease; with many clients at once, it may be another's. */
export async function launchBridge({ home, runtime }: Connection, succession: Succession): Promise<void> {
  home.prepare();
  const child = spawnBridge(home, runtime, succession);
  let output = '';
  let hasEnded = false;
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (output += text));
  child.on('error', (error) => (output += `Error: ${error.message}`));
  child.on('close', () => (hasEnded = true));
  try {
    for (let polls = 0; polls < MOST_POLLS; polls++) {
      await sleep(POLL_MS);
      if (currentHolder(home).generation !== succession.replaces) return;
      if (hasEnded) throw startFailure(output || `It ended with ${child.signalCode ?? `code ${child.exitCode}`}.`);
    }
    child.kill('SIGKILL');
    throw startFailure(output || `It gave no sign of life within ${(MOST_POLLS * POLL_MS) / 1000} s.`);
  } finally {
    child.stderr?.destroy();
  }
}
