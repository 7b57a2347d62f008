/**
 * Who the bridge is. Leases are numbered files, each written once, and the highest rules. To replace the holder of
 * lease N a process writes N + 1, which only one can do; the old holder finds that out before it writes anything.
 *
 * `proper-lockfile` cannot do this. It renews its lock from the thread that a heavy page blocks, so a busy bridge loses
 * it; and its check tells only that someone holds the lock, so the bridge that lost it would go on beside the new one.
 */
import { join } from 'node:path';
import { VERSION } from '../protocol/install.ts';
import { listFolder, readJson, remove, writeAtomically, writeOnce } from './files.ts';
import type { Home } from './home.ts';

const HEARTBEAT_VERSION = 1;
export const HEARTBEAT_INTERVAL_MS = 5000;

export interface Heartbeat {
  version: number;
  pid: number;
  /** Random, and on the process's command line: it tells the bridge from a stranger with a recycled pid. */
  instance: string;
  /** Sightbridge's own version. */
  release: string;
  time: string;
  /** The system's monotonic clock, which setting the date does not move. */
  clockMs: number;
}

export interface Lease {
  generation: number;
  instance: string;
}

export function clockMs(): number {
  return Number(process.hrtime.bigint() / 1_000_000n);
}

function leaseFile(home: Home, generation: number): string {
  return join(home.bridge, `${generation}.lease`);
}

function generations(home: Home): number[] {
  return listFolder(home.bridge)
    .filter((name) => /^\d+\.lease$/.test(name))
    .map((name) => parseInt(name, 10));
}

function beatNow(instance: string): string {
  const time = new Date().toISOString();
  const beat: Heartbeat = {
    version: HEARTBEAT_VERSION,
    pid: process.pid,
    instance,
    release: VERSION,
    time,
    clockMs: clockMs(),
  };
  return JSON.stringify(beat);
}

/** The ruling lease's number (0 before the first), and the last that was heard from its holder. */
export function currentHolder(home: Home): { generation: number; beat?: Heartbeat } {
  const generation = Math.max(0, ...generations(home));
  const first = readJson<Heartbeat>(leaseFile(home, generation));
  const last = readJson<Heartbeat>(home.heartbeatFile);
  const beat = last?.instance === first?.instance && last?.pid === first?.pid ? last : first;
  return { generation, beat: typeof beat?.instance === 'string' ? beat : undefined };
}

export function holdsLease(home: Home, lease: Lease): boolean {
  const { generation, beat } = currentHolder(home);
  return generation === lease.generation && beat?.instance === lease.instance;
}

export function takeLease(home: Home, lease: Lease): boolean {
  if (!writeOnce(leaseFile(home, lease.generation), beatNow(lease.instance)) || !holdsLease(home, lease)) return false;
  for (const older of generations(home)) if (older < lease.generation) remove(leaseFile(home, older));
  return true;
}

export function writeHeartbeat(home: Home, lease: Lease): void {
  writeAtomically(home.heartbeatFile, beatNow(lease.instance));
}
