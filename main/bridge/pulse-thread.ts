/** Writes the heartbeat, and replaces the bridge when its main thread hangs. */
import { workerData } from 'node:worker_threads';
import { attempt } from '../exchange/files.ts';
import { Home } from '../exchange/home.ts';
import { clockMs, HEARTBEAT_INTERVAL_MS, holdsLease, writeHeartbeat } from '../exchange/lease.ts';
import { spawnBridge } from '../exchange/spawn-bridge.ts';
import { THIS_RUNTIME } from '../protocol/install.ts';
import { blameStall } from './crash-record.ts';
import { log } from './log.ts';
import { PULSE_TICK_MS, type PulseData, VITALS } from './pulse.ts';

/** A step that lets the event loop turn is usually just long, such as a very tall image. */
const STEP_ALLOWANCE = 10;

const { root, lease, vitals } = workerData as PulseData;
const home = new Home(root);

/** Counts our own ticks rather than time, so that a sleep or a change of clock is no stall. */
function stillnessOf(slot: number): () => number {
  let last = 0;
  let ticks = 0;
  return () => {
    const value = Atomics.load(vitals, slot);
    ticks = value === last ? ticks + 1 : 0;
    last = value;
    return (ticks * PULSE_TICK_MS) / 1000;
  };
}

const secondsBlocked = stillnessOf(VITALS.loopRounds);
const secondsInStep = stillnessOf(VITALS.steps);
let lastBeatMs = clockMs();

function giveWay(): void {
  if (holdsLease(home, lease)) {
    log(home, 'stalled');
    blameStall(home);
    spawnBridge(home, THIS_RUNTIME, { replaces: lease.generation, warm: false });
  }
  // From a thread, only a signal ends the whole process.
  process.kill(process.pid, 'SIGKILL');
}

setInterval(() => {
  const limit = Atomics.load(vitals, VITALS.stallSeconds) || Infinity;
  if (Math.max(secondsBlocked(), secondsInStep() / STEP_ALLOWANCE) > limit) giveWay();
  if (clockMs() - lastBeatMs < HEARTBEAT_INTERVAL_MS - PULSE_TICK_MS / 2) return;
  attempt(() => {
    if (holdsLease(home, lease)) writeHeartbeat(home, lease);
    lastBeatMs = clockMs();
  });
}, PULSE_TICK_MS);
