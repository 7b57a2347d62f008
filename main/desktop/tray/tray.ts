import { app, Menu, Tray } from 'electron';
import { resourcePath } from '../../protocol/install.ts';
import { type Activity, activityOf, type HistoryEntry, type Route } from '../../protocol/ipc-state.ts';
import { MESSAGES } from '../../protocol/messages/messages.ts';
import { startBridge } from '../../supervisor/lifecycle.ts';
import type { DesktopApp } from '../desktop-app.ts';
import { copyStoredResult } from '../result-copy.ts';
import { Library } from '../results/library.ts';
import { type MenuActions, trayMenu } from './menu.ts';

const RECENT_RESULTS = 6;
/** Gathers a burst of changes, and keeps the icon still for an answer that comes at once. */
const REDRAW_DELAY_MS = 150;
/** A menu that is still fading would be in the frozen picture. */
const MENU_FADE_MS = 300;

function iconFor(activity: Activity): string {
  return resourcePath('icons', `tray-${activity}${process.platform === 'darwin' ? 'Template' : ''}.png`);
}

export class AppTray {
  readonly #tray = new Tray(iconFor('idle'));
  readonly #actions: MenuActions;
  #recent?: HistoryEntry[];
  #drawn?: string;
  #timer?: NodeJS.Timeout;
  readonly #desktop: DesktopApp;

  constructor(desktop: DesktopApp, show: (view?: Route) => void) {
    this.#desktop = desktop;
    const { connection } = desktop;
    this.#actions = {
      show,
      readClipboard: () => desktop.readClipboard(),
      capture: (again) => setTimeout(() => desktop.capture(again), MENU_FADE_MS),
      restoreImage: () => desktop.perform(() => desktop.restoreImage()),
      change: (changes) => {
        // The click has moved the menu's own mark, which must move back if the change fails.
        this.#drawn = undefined;
        this.render();
        desktop.reportFailureOf(() => desktop.changeSettings(changes));
      },
      copyResult: (id) =>
        desktop.perform(() =>
          copyStoredResult(desktop.clipboard, connection.home, id, desktop.settings.current.clipboardFormat),
        ),
      startBridge: () => desktop.perform(() => startBridge(connection)),
      openResultsFolder: () => desktop.perform(() => desktop.openResultsFolder()),
      quit: () => app.quit(),
    };
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.#tray.on('click', () => show());
    // For a notification, Electron adds its program to the Start menu, and a checkout's is bare Electron.
    if (process.platform === 'win32' && !app.isPackaged) desktop.notifier.useBalloons(this.#tray);
  }

  render(): void {
    this.#timer ??= setTimeout(() => this.#draw(), REDRAW_DELAY_MS);
  }

  historyChanged(): void {
    this.#recent = undefined;
    this.render();
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.#tray.destroy();
  }

  #draw(): void {
    this.#timer = undefined;
    if (this.#tray.isDestroyed()) return;
    const { state, connection, notifier } = this.#desktop;
    this.#recent ??= new Library(connection.home).recentEntries(RECENT_RESULTS);
    const menu = trayMenu({ state, recent: this.#recent, announcement: notifier.latest }, this.#actions);
    // Setting the menu closes it under the user's hand, so it is set only when it differs.
    const picture = JSON.stringify(menu);
    if (picture === this.#drawn) return;
    this.#drawn = picture;
    const activity = activityOf(state);
    this.#tray.setImage(iconFor(activity));
    this.#tray.setToolTip(`Sightbridge: ${MESSAGES[state.language].activity[activity]}`);
    this.#tray.setContextMenu(Menu.buildFromTemplate(menu));
  }
}
