/** The resident process: what wakes it, and what ends it. */
import { warmUp } from '../analysis/analyse.ts';
import { attempt, makeFolder } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { holdsLease, type Lease } from '../exchange/lease.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { readSign, signRaisedAt } from '../exchange/signs.ts';
import { VERSION } from '../protocol/install.ts';
import { startAttributing } from './attribution.ts';
import { FolderWatch } from './folder-watch.ts';
import { startHousekeeping } from './housekeeping.ts';
import { weightsPlaces } from './job-inputs.ts';
import { log, logFault } from './log.ts';
import { PreviewService } from './preview-service.ts';
import { Pulse, PULSE_TICK_MS } from './pulse.ts';
import { Queue } from './queue.ts';
import { ReadAheadMemory } from './stores.ts';
import { type Contender, Turns } from './turns.ts';

const BEFORE_ALL: Contender = { priority: 'high', partsDone: 0, arrival: -1 };
const WHEN_IDLE: Contender = { priority: 'ahead', partsDone: Infinity, arrival: Infinity };
/** Lets the page that just finished reach its checkpoint. */
const RETIRE_DELAY_MS = 100;

class Bridge {
  readonly #home: Home;
  readonly #lease: Lease;
  readonly #pulse: Pulse;
  readonly #turns: Turns;
  readonly #readAhead: ReadAheadMemory;
  readonly #queue: Queue;
  readonly #previews: PreviewService;
  readonly #watches: FolderWatch[];
  #nextLook?: NodeJS.Timeout;
  #isRetiring = false;
  #idleTicks = 0;
  #appSeenAt?: number;
  #missingBefore = '';

  constructor(home: Home, lease: Lease) {
    this.#home = home;
    this.#lease = lease;
    this.#pulse = new Pulse(home, lease);
    this.#turns = new Turns(() => this.#pulse.stepped());
    this.#readAhead = new ReadAheadMemory(home);
    this.#previews = new PreviewService(home, this.#turns);
    this.#watches = [home.inbox, home.cancel, home.previews, home.scratch].map(
      (folder) => new FolderWatch(folder, () => this.#look()),
    );
    this.#queue = new Queue(
      { home, turns: this.#turns, readAhead: this.#readAhead },
      {
        checkLease: () => this.#checkLease(),
        onAnswered: () => (this.#idleTicks = 0),
        onBehalfOf: startAttributing((tag) => this.#pulse.running(tag)),
      },
    );
  }

  start(warm: boolean): void {
    const home = this.#home;
    log(home, 'started', { version: VERSION, generation: this.#lease.generation });
    for (const signal of ['SIGTERM', 'SIGINT'] as const) process.on(signal, () => this.#leave('stopped'));
    process.on('unhandledRejection', (error) => logFault(home, 'unhandled rejection', error));
    process.on('uncaughtException', (error) => {
      logFault(home, 'crashed', error);
      process.exit(1);
    });
    setInterval(() => this.#tick(), PULSE_TICK_MS);
    startHousekeeping(home);
    this.#tick();
    // A failure here shows again, with its cause, in the first request's result.
    if (warm)
      this.#turns.take(WHEN_IDLE, () => warmUp(weightsPlaces(home, loadSettings(home).settings))).catch(() => {});
  }

  #leave(reason: string): never {
    this.#queue.clearAllBlame();
    attempt(() => this.#readAhead.forget());
    log(this.#home, reason);
    process.exit(0);
  }

  /** Our home was deleted, or we were frozen and replaced: nothing here is ours to touch any more. */
  #checkLease(): void {
    if (attempt(() => holdsLease(this.#home, this.#lease)) === false) process.exit(0);
  }

  #retire(): void {
    this.#isRetiring = true;
    void this.#turns.take(
      BEFORE_ALL,
      () => new Promise(() => setTimeout(() => this.#leave('made way'), RETIRE_DELAY_MS)),
    );
  }

  #look(): void {
    this.#checkLease();
    try {
      if (readSign(this.#home, 'stopped') !== undefined) this.#leave('stopped');
      if (!this.#isRetiring && readSign(this.#home, 'retire') === this.#lease.instance) this.#retire();
      if (this.#isRetiring) return;
      this.#readAhead.forgetIfOver();
      void this.#previews.renderRequested();
      const nextInMs = this.#queue.takeRequests();
      clearTimeout(this.#nextLook);
      if (nextInMs !== undefined) this.#nextLook = setTimeout(() => this.#look(), nextInMs + 1);
    } catch (error) {
      logFault(this.#home, 'cannot look for requests', error);
    }
  }

  /** Makes deleted folders again, but only once no more are going: someone may be deleting the whole home. */
  #restoreFolders(): void {
    const missing = this.#home.missingFolders();
    if (missing.join() === this.#missingBefore) attempt(() => missing.forEach(makeFolder));
    this.#missingBefore = missing.join();
  }

  /** Also the slow poll, for file events that never came. */
  #tick(): void {
    const { settings } = loadSettings(this.#home);
    this.#pulse.loopTurned(settings.stallSeconds);
    if (!this.#turns.isBusy) this.#pulse.stepped();
    this.#look();
    this.#restoreFolders();
    for (const watch of this.#watches) watch.renew();
    const appSeenAt = signRaisedAt(this.#home, 'app');
    this.#idleTicks = this.#queue.isEmpty && appSeenAt === this.#appSeenAt ? this.#idleTicks + 1 : 0;
    this.#appSeenAt = appSeenAt;
    if (this.#idleTicks * PULSE_TICK_MS > (settings.idleExitSeconds + 1) * 1000) this.#leave('idle');
  }
}

export function runBridge(home: Home, lease: Lease, warm: boolean): void {
  new Bridge(home, lease).start(warm);
}
