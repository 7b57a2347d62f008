import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../exchange/home.ts';
import { currentHolder } from '../exchange/lease.ts';
import { lowerSign, raiseSign, readSign } from '../exchange/signs.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import type { Connection } from './connection.ts';
import { type Health, HealthWatch } from './health.ts';
import { launchBridge } from './launch.ts';
import { isRunning, signalBridge } from './processes.ts';

const POLL_MS = 25;
const POLLS_BEFORE_KILL = 200;
const START_TRIES = 3;

/** Takes the one step that the bridge's health calls for, if any. */
export async function tendBridge(connection: Connection, health: Health, warm: boolean = false): Promise<void> {
  if (health.verdict === 'well' || health.verdict === 'doubtful') return;
  if (health.verdict === 'outdated') {
    if (readSign(connection.home, 'retire') !== health.beat.instance)
      raiseSign(connection.home, 'retire', health.beat.instance);
    return;
  }
  for (let tries = 1; ; tries++) {
    try {
      await launchBridge(connection, { replaces: health.generation, warm });
      break;
    } catch (error) {
      if (tries === START_TRIES) throw error;
    }
  }
  // Only now, so that a bridge that is silent because the disk is full is not killed for nothing.
  if (health.beat) signalBridge(health.beat, 'SIGKILL');
}

/** Lifts `stop`, and returns once a bridge of this release or a later one runs. */
export async function startBridge(connection: Connection): Promise<void> {
  connection.home.prepare();
  lowerSign(connection.home, 'stopped');
  const watch = new HealthWatch(connection.home);
  let launches = 0;
  for (let health = watch.look(); health.verdict !== 'well'; health = watch.look()) {
    if (health.verdict === 'dead' && ++launches > START_TRIES) {
      throw new SightbridgeError(
        'bridge_cannot_start',
        'The bridge ends as soon as it starts.',
        `See the log in ${connection.home.logs}.`,
      );
    }
    await tendBridge(connection, health, true);
    await sleep(POLL_MS);
  }
}

async function endBridge(home: Home): Promise<void> {
  const { beat } = currentHolder(home);
  if (!beat) return;
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    const isSignalled = signalBridge(beat, signal);
    // Where PowerShell is forbidden, Windows cannot tell us that the process is the bridge, which is then asked to go.
    if (!isSignalled && isRunning(beat)) raiseSign(home, 'retire', beat.instance);
    for (let polls = 0; polls < POLLS_BEFORE_KILL && isRunning(beat); polls++) await sleep(POLL_MS);
    if (!isSignalled) return;
  }
}

/** Holds until `start` or the next request. Unfinished requests go on then. */
export async function stopBridge(home: Home): Promise<void> {
  try {
    home.prepare();
    raiseSign(home, 'stopped');
  } finally {
    await endBridge(home);
  }
}

export async function restartBridge(connection: Connection): Promise<void> {
  await endBridge(connection.home);
  await startBridge(connection);
}
