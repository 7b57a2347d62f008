import { shell } from 'electron';
import type { SystemClipboard } from '../clipboard/system-clipboard.ts';
import { latestResult, readResult } from '../exchange/results.ts';
import { forgetReadAhead } from '../exchange/scratch.ts';
import { type Failure, SightbridgeError, toFailure } from '../protocol/errors.ts';
import { checkHotkey, HOTKEY_NAMES } from '../protocol/hotkey-rules.ts';
import type { AppState, BridgeState, Route } from '../protocol/ipc-state.ts';
import type { Language } from '../protocol/messages/messages.ts';
import type { Settings } from '../protocol/settings.ts';
import { send } from '../supervisor/client.ts';
import type { Connection } from '../supervisor/connection.ts';
import { startWatchdog } from '../supervisor/watchdog.ts';
import { announceDelivery, announceFailure, announceSlow } from './announcements.ts';
import { appLanguage, applyTheme } from './appearance.ts';
import type { Capturer } from './capture/capturer.ts';
import { ClipboardJobs } from './clipboard-jobs.ts';
import type { Confinement } from './confinement.ts';
import { EngineTests } from './engine-tests.ts';
import { Hotkeys } from './hotkeys.ts';
import { Jobs } from './jobs.ts';
import { setLaunchAtLogin, startedAtLogin } from './login-item.ts';
import { Notifier } from './notifier.ts';
import { IS_WAYLAND } from './runtime.ts';
import { SettingsStore } from './settings-store.ts';
import { VisionDownloads } from './vision-downloads.ts';
import { Watcher } from './watcher.ts';

/** The tray and the window, which are both drawn from the state, and the overlay of a capture. */
export interface Surfaces {
  render(): void;
  show(view: Route): void;
  capturer: Capturer;
}

/** App state and actions, shared by the tray and the window. */
export class DesktopApp {
  readonly settings: SettingsStore;
  readonly jobs: Jobs;
  readonly engineTests: EngineTests;
  readonly visionDownloads: VisionDownloads;
  readonly notifier: Notifier;
  readonly #hotkeys = new Hotkeys({ hotkey: () => this.readClipboard(), captureHotkey: () => this.capture() });
  readonly #clipboardJobs: ClipboardJobs;
  readonly #watcher: Watcher;
  #bridge: BridgeState = { phase: 'starting' };
  #screenProblem?: Failure;
  #stopWatchdog?: () => void;
  #stopWatchingJobs?: () => void;
  readonly connection: Connection;
  readonly clipboard: SystemClipboard;
  readonly #confinement: Confinement;
  readonly #surfaces: Surfaces;

  constructor(connection: Connection, clipboard: SystemClipboard, confinement: Confinement, surfaces: Surfaces) {
    this.connection = connection;
    this.clipboard = clipboard;
    this.#confinement = confinement;
    this.#surfaces = surfaces;
    this.settings = new SettingsStore(connection.home, (before) =>
      this.reportFailureOf(() => this.#applySettings(before)),
    );
    this.jobs = new Jobs(connection, surfaces.render);
    this.engineTests = new EngineTests(this.jobs, surfaces.render);
    this.visionDownloads = new VisionDownloads(this, surfaces.render);
    this.notifier = new Notifier(surfaces.show, surfaces.render);
    this.#clipboardJobs = new ClipboardJobs({
      clipboard,
      jobs: this.jobs,
      settings: () => this.settings.current,
      storedResult: (id) => readResult(connection.home, id),
      reportSlow: (id) => this.notifier.announce(announceSlow(id, this.#language)),
      report: (delivery) => this.notifier.announce(announceDelivery(delivery, this.#language)),
    });
    this.#watcher = new Watcher({
      clipboard,
      readAhead: async ({ sources: [source] }) => {
        if (this.#bridge.phase !== 'stopped') await send(connection, { source, priority: 'ahead' });
      },
      forgetReadAhead: () => forgetReadAhead(connection.home),
      readAutomatically: (copy) => this.reportFailureOf(() => this.#clipboardJobs.readAutomatically(copy)),
      onError: (error) => {
        // Nobody asked for a read-ahead, so nobody is told that it failed; the hotkey will tell.
        if (this.settings.current.mode === 'automatic') this.#report(error);
      },
    });
  }

  get #language(): Language {
    return appLanguage(this.settings.current);
  }

  get state(): AppState {
    return {
      settings: this.settings.current,
      settingsProblem: this.settings.problem,
      hotkeyProblem: this.#hotkeys.problems.hotkey,
      captureHotkeyProblem: this.#hotkeys.problems.captureHotkey,
      screenProblem: this.#screenProblem,
      hotkeyMayBeIgnored: IS_WAYLAND,
      bridge: this.#bridge,
      jobs: this.jobs.list(),
      engineTests: this.engineTests.list(),
      visionOffers: this.visionDownloads.list(),
      language: this.#language,
      platform: process.platform,
      canRestoreImage: this.#clipboardJobs.replacedImage !== undefined,
      canCaptureAgain: this.#surfaces.capturer.hasLastRegion,
    };
  }

  start(): void {
    this.reportFailureOf(() => this.#applySettings());
    if (this.settings.problem) this.notifier.announce(announceFailure(this.settings.problem, this.#language));
    this.#stopWatchingJobs = this.jobs.watchOthers();
    this.#stopWatchdog = startWatchdog(this.connection, (bridge) => {
      this.#bridge = bridge;
      this.#surfaces.render();
    });
  }

  stop(): void {
    this.#stopWatchdog?.();
    this.#stopWatchingJobs?.();
    this.settings.close();
    this.#hotkeys.suspend(true);
    this.#watcher.setMode('paused');
    this.clipboard.close();
  }

  /** For what no window is waiting on: a failure becomes a notification. */
  reportFailureOf(action: () => unknown): void {
    (async () => action())().catch((error: unknown) => this.#report(error));
  }

  /** For a hotkey or a menu click. Electron reports those outside Node's event loop, where promises wait for the next timer. */
  perform(action: () => Promise<unknown>): void {
    setImmediate(() => this.reportFailureOf(action));
  }

  readClipboard(): void {
    this.perform(() => this.#clipboardJobs.readOnRequest());
  }

  /** `again` takes the last region without asking. */
  capture(again = false): void {
    const { capturer, render } = this.#surfaces;
    this.perform(async () => {
      this.#screenProblem = undefined;
      const capture = await capturer.capture(this.#language, again).catch((error: unknown) => {
        // The settings keep it in sight, with the way to grant a permission.
        this.#screenProblem = toFailure(error);
        this.notifier.announce(announceFailure(this.#screenProblem, this.#language, { name: 'settings' }));
      });
      render();
      try {
        if (capture) await this.#clipboardJobs.readCapture(capture);
      } finally {
        capturer.prepare();
      }
    });
  }

  changeSettings(changes: Partial<Settings>): void {
    for (const name of HOTKEY_NAMES) {
      if (!changes[name]) continue;
      checkHotkey(name, changes[name], this.settings.current, process.platform);
      this.#hotkeys.check(name, changes[name]);
    }
    this.settings.change(changes);
  }

  /** The welcome has done its job, whether the first reading came by the window, the hotkey or an agent. */
  endFirstRunOnceRead(): void {
    if (this.settings.current.firstRunDone || this.settings.problem || !latestResult(this.connection.home)) return;
    this.reportFailureOf(() => this.settings.change({ firstRunDone: true }));
  }

  suspendHotkey(suspended: boolean): void {
    this.#hotkeys.suspend(suspended);
    this.#surfaces.render();
  }

  async restoreImage(): Promise<void> {
    const image = this.#clipboardJobs.replacedImage;
    if (image) await this.#watcher.putBack(image);
  }

  async openResultsFolder(): Promise<void> {
    const { results } = this.connection.home;
    if (!(await this.#confinement.asUser(() => shell.openPath(results)))) return;
    throw new SightbridgeError(
      'no_file_manager',
      `No file manager could be found to open ${results}.`,
      'Install one, or open that folder in a terminal.',
    );
  }

  #report(error: unknown): void {
    this.notifier.announce(announceFailure(toFailure(error), this.#language));
  }

  #applySettings(before?: Settings): void {
    const { mode, launchAtLogin } = this.settings.current;
    // The last complaint may be about the very setting that has changed.
    this.notifier.latest = undefined;
    applyTheme(this.settings.current);
    this.#watcher.setMode(mode);
    const changed = HOTKEY_NAMES.filter((name) => this.settings.current[name] !== before?.[name]);
    if (changed.length > 0) this.#hotkeys.use(this.settings.current);
    const problem = changed.map((name) => this.#hotkeys.problems[name]).find(Boolean);
    if (problem) this.notifier.announce(announceFailure(problem, this.#language, { name: 'settings' }));
    this.#surfaces.render();
    // At start too, since the app may have moved, or the setting been changed while it was not running.
    const isDue = before ? launchAtLogin !== before.launchAtLogin : launchAtLogin || startedAtLogin();
    if (isDue && !this.settings.problem) setLaunchAtLogin(launchAtLogin);
  }
}
