/** Writes the heartbeat, and replaces the bridge when its main thread hangs. */
import { workerData } from 'node:worker_threads';
import { attempt } from '../exchange/files.ts';
import { Home } from '../exchange/home.ts';
import { clockMs, HEARTBEAT_INTERVAL_MS, holdsLease, writeHeartbeat } from '../exchange/lease.ts';
import { spawnBridge } from '../exchange/spawn-bridge.ts';
import { THIS_RUNTIME } from '../protocol/install.ts';
import { blameRunningCode, blameStepUnderWay } from './crash-record.ts';
import { log } from './log.ts';
import { PULSE_TICK_MS, type PulseData, VITALS } from './pulse.ts';

/** A step that lets the event loop turn is waiting for a decoder, which shows no progress however well it does. */
const STEP_ALLOWANCE = 10;
/** A process with less of a core than this is waiting for something, not starved. */
const WAITING_SHARE = 0.02;
const LEAST_COUNTED_SHARE = 0.1;

const { root, lease, vitals } = workerData as PulseData;
const home = new Home(root);

/** Counts our own ticks rather than time, so that a sleep or a change of clock is no stall. */
function stillnessOf(slot: number): (weight?: number) => number {
  let last = 0;
  let ticks = 0;
  return (weight = 1) => {
    const value = Atomics.load(vitals, slot);
    ticks = value === last ? ticks + weight : 0;
    last = value;
    return (ticks * PULSE_TICK_MS) / 1000;
  };
}

const secondsBlocked = stillnessOf(VITALS.loopRounds);
const secondsInStep = stillnessOf(VITALS.steps);
let lastBeatMs = clockMs();
let lastUsage = process.cpuUsage();

/** Weighs blocked time by the share of a core that this process got, so that a busy machine is not taken for a hang. */
function weightOfTick(): number {
  const { user, system } = process.cpuUsage(lastUsage);
  lastUsage = process.cpuUsage();
  const share = (user + system) / 1000 / PULSE_TICK_MS;
  return share < WAITING_SHARE ? 1 : Math.min(1, Math.max(LEAST_COUNTED_SHARE, share));
}

/** `blame` goes on record first, so that the successor does not walk into the same stall. */
function giveWay(blame: () => void): void {
  if (holdsLease(home, lease)) {
    log(home, 'stalled');
    attempt(blame);
    spawnBridge(home, THIS_RUNTIME, { replaces: lease.generation, warm: false });
  }
  // From a thread, only a signal ends the whole process.
  process.kill(process.pid, 'SIGKILL');
}

setInterval(() => {
  const limit = Atomics.load(vitals, VITALS.stallSeconds) || Infinity;
  if (secondsBlocked(weightOfTick()) > limit)
    giveWay(() => blameRunningCode(home, Atomics.load(vitals, VITALS.running)));
  if (secondsInStep() > limit * STEP_ALLOWANCE) giveWay(() => blameStepUnderWay(home));
  if (clockMs() - lastBeatMs < HEARTBEAT_INTERVAL_MS - PULSE_TICK_MS / 2) return;
  attempt(() => {
    if (holdsLease(home, lease)) writeHeartbeat(home, lease);
    lastBeatMs = clockMs();
  });
}, PULSE_TICK_MS);
