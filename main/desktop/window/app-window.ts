import { join } from 'node:path';
import { app, BrowserWindow, type IpcMainInvokeEvent, nativeTheme, type Session } from 'electron';
import { INSTALL_ROOT, resourcePath } from '../../protocol/install.ts';
import type { Route } from '../../protocol/ipc-state.ts';
import { channelOf, type Events, WINDOW_ORIGIN } from '../../protocol/ipc.ts';
import type { Messages } from '../../protocol/messages/messages.ts';
import { addEditMenu, addZoomKeys } from './page-habits.ts';

const BACKGROUNDS = { light: '#ffffff', dark: '#191c1e' };

/** There may be hidden overlays besides the window. */
export function dialogParent(): BrowserWindow {
  return BrowserWindow.getAllWindows().filter(({ webContents }) => webContents.getURL().startsWith(WINDOW_ORIGIN))[0];
}

/** The one window. Closing it frees its memory, and leaves the app in the tray. */
export class AppWindow {
  #window?: BrowserWindow;
  readonly #session: Session;
  readonly #words: () => Messages;
  readonly #onClosed: () => void;

  constructor(session: Session, words: () => Messages, onClosed: () => void) {
    this.#session = session;
    this.#words = words;
    this.#onClosed = onClosed;
  }

  show(view?: Route): void {
    if (!this.#window) return this.#create(view);
    if (view) this.send('navigate', view);
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
  }

  send<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    if (this.#window && !this.#window.isDestroyed()) this.#window.webContents.send(channelOf(name), value);
  }

  /** Whether a call comes from our own page, in the top frame of this window. */
  isSenderOf({ senderFrame }: IpcMainInvokeEvent): boolean {
    return senderFrame === this.#window?.webContents.mainFrame && senderFrame.url.startsWith(`${WINDOW_ORIGIN}/`);
  }

  #create(view: Route = { name: 'home' }): void {
    const window = new BrowserWindow({
      title: 'Sightbridge',
      icon: resourcePath('icons', 'icon-256.png'),
      width: 1160,
      height: 740,
      minWidth: 780,
      minHeight: 520,
      backgroundColor: BACKGROUNDS[nativeTheme.shouldUseDarkColors ? 'dark' : 'light'],
      webPreferences: {
        preload: join(INSTALL_ROOT, 'dist', 'desktop', 'preload.cjs'),
        session: this.#session,
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    this.#window = window;
    addEditMenu(window.webContents, this.#words);
    addZoomKeys(window.webContents);
    window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    window.webContents.on('will-navigate', (event) => event.preventDefault());
    // The next `show` makes a new one, where a blank window would stay for ever.
    window.webContents.on('render-process-gone', () => window.destroy());
    window.on('closed', () => {
      this.#window = undefined;
      app.dock?.hide();
      this.#onClosed();
    });
    void app.dock?.show();
    // Closing the window while it loads is the only way for this to fail.
    window.loadURL(`${WINDOW_ORIGIN}/?${new URLSearchParams({ view: JSON.stringify(view) })}`).catch(() => {});
  }
}
