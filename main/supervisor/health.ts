import type { Home } from '../exchange/home.ts';
import { clockMs, currentHolder, type Heartbeat, HEARTBEAT_INTERVAL_MS } from '../exchange/lease.ts';
import { readSign } from '../exchange/signs.ts';
import { VERSION } from '../protocol/install.ts';
import { isRunning } from './processes.ts';

const SILENCE_LIMIT_MS = 20_000;
/** After a sleep every heartbeat looks old, so we must also have watched one fail to come. */
const WITNESS_MS = HEARTBEAT_INTERVAL_MS + 1500;
/** A longer gap between two looks means that we were asleep ourselves. */
const LONGEST_COUNTED_GAP_MS = 1500;

export interface BridgeStatus {
  alive: boolean;
  pid?: number;
  version?: string;
  stopped: boolean;
}

export type Health =
  | { verdict: 'dead'; generation: number; beat?: undefined }
  | { verdict: 'well' | 'outdated' | 'doubtful' | 'silent'; generation: number; beat: Heartbeat };

export function isStopped(home: Home): boolean {
  return readSign(home, 'stopped') !== undefined;
}

function isOlderRelease(release: string): boolean {
  const [theirs, ours] = [release, VERSION].map((version) =>
    String(version)
      .split('.', 3)
      .map((part) => parseInt(part, 10)),
  );
  return (theirs.map((part, index) => part - ours[index]).find((difference) => difference !== 0) ?? 0) < 0;
}

/** Judges the bridge by repeated looks. Keep one for as long as you are watching. */
export class HealthWatch {
  readonly #home: Home;
  #lastBeat = '';
  #lastLookMs = clockMs();
  #witnessedSilenceMs = 0;

  constructor(home: Home) {
    this.#home = home;
  }

  look(): Health {
    const { generation, beat } = currentHolder(this.#home);
    if (!beat || !isRunning(beat)) return { verdict: 'dead', generation };
    const now = clockMs();
    const thisBeat = JSON.stringify(beat);
    const isNews = this.#lastBeat !== '' && thisBeat !== this.#lastBeat;
    const gap = Math.min(now - this.#lastLookMs, LONGEST_COUNTED_GAP_MS);
    this.#witnessedSilenceMs = thisBeat === this.#lastBeat ? this.#witnessedSilenceMs + gap : 0;
    this.#lastBeat = thisBeat;
    this.#lastLookMs = now;
    const isRecent = Math.abs(now - beat.clockMs) <= SILENCE_LIMIT_MS;
    if (isRecent || isNews) return { verdict: isOlderRelease(beat.release) ? 'outdated' : 'well', generation, beat };
    return { verdict: this.#witnessedSilenceMs >= WITNESS_MS ? 'silent' : 'doubtful', generation, beat };
  }
}

export function bridgeStatus(home: Home): BridgeStatus {
  const { verdict, beat } = new HealthWatch(home).look();
  return {
    alive: verdict === 'well' || verdict === 'outdated',
    pid: beat?.pid,
    version: beat?.release,
    stopped: isStopped(home),
  };
}
