import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { _electron } from 'playwright-core';
import { listHistory } from '../../../main/exchange/history.ts';
import { updateSettings } from '../../../main/exchange/settings-file.ts';
import { MESSAGES } from '../../../main/protocol/messages/messages.ts';
import { until } from '../../support/bridge.js';
import { TestHome } from '../../support/home.js';
import { ROOT } from '../../support/needs.js';
import { Screen, whyNoScreen } from './screen.js';

const HOTKEY = 'ctrl+shift+9';
const SLOW = Object.values(MESSAGES).map(({ capture }) => capture.stillReading);
const SPY = fileURLToPath(new URL('spy.cjs', import.meta.url));
const PATIENCE_MS = 60_000;
const LIFETIME_MS = 600_000;

/** Never downloads: a binary is used only if it is there already. */
export const ELECTRON = join(
  process.env.ELECTRON_OVERRIDE_DIST_PATH || join(ROOT, 'node_modules/electron/dist'),
  'electron',
);

export function whyNoDesktop(...programs) {
  return whyNoScreen(...programs) ?? (existsSync(ELECTRON) ? undefined : 'needs an Electron binary');
}

/** The environment of an app that can touch nothing of the real user's: no folder, bus or keychain. */
export function desktopEnv(screen, home) {
  return {
    ...home.env,
    DISPLAY: screen.env.DISPLAY,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    ELECTRON_OVERRIDE_DIST_PATH: process.env.ELECTRON_OVERRIDE_DIST_PATH,
    LANG: 'C.UTF-8',
    SIGHTBRIDGE_NODE: process.execPath,
  };
}

/** The real app on a screen and in a home of its own. */
export class TestApp {
  /** `settings` are stored before it starts; `hidden` starts it without its window, as at login. */
  static async start({ settings, before, screenSize, ...options } = {}) {
    const app = new TestApp();
    app.screen = await Screen.start(screenSize);
    app.home = new TestHome();
    try {
      mkdirSync(join(app.home.folder, '.config'));
      updateSettings(app.home.paths, () => ({ firstRunDone: true, ...settings }));
      await before?.(app);
      await app.launch(options);
    } catch (error) {
      await app.dispose();
      throw error;
    }
    return app;
  }

  async launch({ hidden = false, env, flags = [] } = {}) {
    this.electron = await _electron.launch({
      executablePath: ELECTRON,
      args: ['-r', SPY, ROOT, '--ozone-platform=x11', ...flags, ...(hidden ? ['--hidden'] : [])],
      env: { ...desktopEnv(this.screen, this.home), ...env },
      colorScheme: null,
      timeout: PATIENCE_MS,
    });
    this.process = this.electron.process();
    const limit = setTimeout(() => this.process.kill('SIGKILL'), LIFETIME_MS).unref();
    this.process.once('exit', () => clearTimeout(limit));
    this.electron.context().setDefaultTimeout(PATIENCE_MS);
    if (!hidden) this.page = await this.electron.firstWindow();
    await until(() => this.electron.evaluate(() => Boolean(globalThis.spy.menu)));
  }

  pressHotkey(keys = HOTKEY) {
    return this.screen.xdotool('key', keys);
  }

  /** Gives the notification that an action leads to. On a busy machine, word that it is slow may come first. */
  async notificationAfter(action) {
    const outcomes = async () => (await this.notifications()).filter((text) => !SLOW.includes(text.split('\n')[0]));
    const { length } = await outcomes();
    await action();
    await until(async () => (await outcomes()).length > length);
    return (await outcomes())[length];
  }

  notifications() {
    return this.electron.evaluate(() => globalThis.spy.notifications);
  }

  icon() {
    return this.electron.evaluate(() => globalThis.spy.icon);
  }

  menuItem(id) {
    return this.electron.evaluate((_electron, wanted) => {
      const item = globalThis.spy.menu.getMenuItemById(wanted);
      return item && { label: item.label, checked: item.checked, enabled: item.enabled };
    }, id);
  }

  async clickMenu(id) {
    await until(async () => (await this.menuItem(id))?.enabled);
    await this.electron.evaluate((_electron, wanted) => globalThis.spy.menu.getMenuItemById(wanted).click(), id);
  }

  /** Drops real files on the window, through the browser's own drag machinery. */
  async drop(...files) {
    await this.page.locator('main').waitFor();
    const session = await this.electron.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 600,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await session.detach();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async openEntry(name) {
    await this.page.locator('.entry', { hasText: name }).first().click();
    await this.page.getByRole('heading', { name, level: 1 }).waitFor();
  }

  /** Newest first. */
  history() {
    return listHistory(this.home.paths, { limit: 1000 });
  }

  /** The names of the files in a folder of the home. */
  filesIn(folder) {
    return readdirSync(join(this.home.root, folder)).filter((name) => !name.startsWith('.'));
  }

  /** Until the bridge has taken the copied image and finished with it. */
  untilReadAhead() {
    return until(
      () => this.filesIn('scratch').length > 0 && this.filesIn('inbox').length + this.filesIn('work').length === 0,
    );
  }

  storedSettings() {
    return JSON.parse(readFileSync(this.home.paths.settingsFile, 'utf8'));
  }

  async config(name, value) {
    const { code, stdout, stderr } = await this.home.cli(
      value === undefined ? ['config', 'get', name] : ['config', 'set', name, value],
    );
    if (code !== 0) throw new Error(stderr);
    return stdout.trim();
  }

  /** Ends the app with a signal, or as its menu does. */
  async end(signal) {
    if (!this.process || this.process.exitCode !== null || this.process.signalCode !== null) return;
    const exited = new Promise((resolve) => this.process.once('exit', resolve));
    // The whole group, since Chromium's helpers would go on writing to the folder that is about to be removed.
    if (signal) process.kill(-this.process.pid, signal);
    // Playwright must let go as well: Node does not exit while a debugger is attached.
    else this.electron.close().catch(() => {});
    await exited;
  }

  async dispose() {
    await this.end('SIGKILL');
    await this.screen.stop();
    await this.home.dispose();
  }
}

/** An app for one test, which is skipped where there can be none. */
export async function scratchApp(context, { programs = [], ...options } = {}) {
  const reason = whyNoDesktop(...programs);
  if (reason) context.skip(reason);
  const app = await TestApp.start(options);
  context.onTestFinished(() => app.dispose());
  return app;
}

/** One app for the tests of a file, since starting it is most of their cost. Each test calls the function that this gives. */
export function sharedApp(afterAll, { programs = [], ...options } = {}) {
  let starting;
  afterAll(async () => (await starting)?.dispose());
  return (context) => {
    const reason = whyNoDesktop(...programs);
    if (reason) context.skip(reason);
    starting ??= TestApp.start(options);
    return starting;
  };
}
