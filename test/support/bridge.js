/** Watching real bridges, and putting faults in their way. */
import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { currentHolder } from '../../main/exchange/lease.ts';
import { THIS_RUNTIME } from '../../main/protocol/install.ts';
import { isRunning } from '../../main/supervisor/processes.ts';
import { ROOT } from './needs.js';

/** Gives the first truthy value. */
export async function until(look, timeoutMs = 120_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Never became true: ${look}`);
}

export const connectionTo = (home) => ({ home: home.paths, runtime: THIS_RUNTIME });

/** The last heartbeat of the bridge, while its process runs. */
export function runningBridge(home) {
  const { beat } = currentHolder(home.paths);
  return beat && isRunning(beat) ? beat : undefined;
}

export async function killBridge(home) {
  const beat = await until(() => runningBridge(home));
  process.kill(beat.pid, 'SIGKILL');
  await until(() => !isRunning(beat));
  return beat;
}

export async function resultOf(home, id) {
  const path = home.paths.resultFile(id, 'json');
  await until(() => existsSync(path));
  return JSON.parse(readFileSync(path, 'utf8'));
}

export function writeRequest(home, id, text) {
  writeFileSync(home.paths.requestFile(id), text);
}

export function writeSettings(home, settings) {
  home.paths.prepare();
  writeFileSync(home.paths.settingsFile, typeof settings === 'string' ? settings : JSON.stringify(settings));
}

export function age(path, days) {
  const then = new Date(Date.now() - days * 86_400_000);
  utimesSync(path, then, then);
}

export function logEvents(home) {
  return readFileSync(join(home.paths.logs, 'bridge.log'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** From now on, the home's processes suffer the faults given to the returned function; see inject-faults.cjs. */
export function injectFaults(home, faults) {
  const set = (current) => home.write('faults.json', JSON.stringify(current));
  home.env.FAULTS_FILE = set(faults);
  home.env.NODE_OPTIONS = `--require ${JSON.stringify(join(ROOT, 'test', 'support', 'inject-faults.cjs'))}`;
  return set;
}
