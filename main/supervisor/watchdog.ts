/** The tray app's care of the bridge: it restarts it with backoff, and gives up on one that will not stay up. */
import { attempt } from '../exchange/files.ts';
import { listArrivals } from '../exchange/inbox.ts';
import { lowerSign, raiseSign, signRaisedAt } from '../exchange/signs.ts';
import { type Failure, toFailure } from '../protocol/errors.ts';
import type { Connection } from './connection.ts';
import { HealthWatch } from './health.ts';
import { tendBridge } from './lifecycle.ts';

const LOOK_INTERVAL_MS = 1000;
/** Looks to let pass before each restart in a row. After the last, only a request or `start` tries again. */
const BACKOFF_LOOKS = [0, 1, 2, 4, 8, 16];
const LOOKS_UNTIL_STABLE = 10;

export interface BridgeState {
  phase: 'starting' | 'up' | 'down' | 'stopped';
  failure?: Failure;
}

export function startWatchdog(connection: Connection, onState: (state: BridgeState) => void): () => void {
  const { home } = connection;
  const watch = new HealthWatch(home);
  const keepsEnding = {
    code: 'bridge_cannot_start',
    message: 'The bridge keeps ending.',
    fix: `See the log in ${home.logs}.`,
  };
  let restarts = 0;
  let looksSinceChange = 0;
  let failure: Failure | undefined;
  let reported = '';
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;

  function report(state: BridgeState): void {
    if (isOver || JSON.stringify(state) === reported) return;
    reported = JSON.stringify(state);
    looksSinceChange = 0;
    onState(state);
  }

  function stopHolds(): boolean {
    const stoppedAt = signRaisedAt(home, 'stopped');
    if (stoppedAt === undefined) return false;
    if (!listArrivals(home).some(({ writtenAt }) => writtenAt > stoppedAt)) return true;
    lowerSign(home, 'stopped');
    return false;
  }

  async function look(): Promise<void> {
    looksSinceChange++;
    attempt(() => raiseSign(home, 'app'));
    if (stopHolds()) return report({ phase: 'stopped' });
    const health = watch.look();
    if (health.verdict === 'doubtful') return;
    if (health.verdict === 'well' || health.verdict === 'outdated') {
      report({ phase: 'up' });
      failure = undefined;
      if (looksSinceChange >= LOOKS_UNTIL_STABLE) restarts = 0;
      return tendBridge(connection, health);
    }
    if (restarts >= BACKOFF_LOOKS.length) return report({ phase: 'down', failure: failure ?? keepsEnding });
    if (restarts > 0) report({ phase: 'down', failure });
    if (looksSinceChange < BACKOFF_LOOKS[restarts]) return;
    restarts++;
    report({ phase: 'starting' });
    await tendBridge(connection, health, true);
    report({ phase: 'up' });
  }

  async function keepLooking(): Promise<void> {
    await look().catch((error: unknown) => {
      failure = toFailure(error);
      report({ phase: 'down', failure });
    });
    if (!isOver) timer = setTimeout(keepLooking, LOOK_INTERVAL_MS);
  }

  void keepLooking();
  return () => {
    isOver = true;
    clearTimeout(timer);
  };
}
