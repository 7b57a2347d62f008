import { once } from 'node:events';
import { join } from 'node:path';
import {
  BrowserWindow,
  type BrowserWindowConstructorOptions,
  type Display,
  type NativeImage,
  type Session,
} from 'electron';
import { choiceSchema, OVERLAY_CHANNELS, type OverlayChoice, type OverlayScene } from '../../protocol/capture.ts';
import { INSTALL_ROOT } from '../../protocol/install.ts';

/** A host of its own, because Chromium shares a zoom level among the pages of one. */
const OVERLAY_URL = 'sightbridge://capture/overlay.html';
/** Coding a JPEG takes less time than copying raw pixels to the page does. */
const SHOWN_QUALITY = 90;
const IS_MAC = process.platform === 'darwin';

/** Full screen on macOS would slide to a new space. A panel lies over any space, and leaves the user's app active. */
const COVERING: BrowserWindowConstructorOptions = IS_MAC
  ? { type: 'panel', enableLargerThanScreen: true, roundedCorners: false, resizable: false, movable: false }
  : { thickFrame: false };

/** A window over one monitor, for one capture. The frozen picture ends with its process. */
export class Overlay {
  /** Undefined where the user cancels, or the window is lost. */
  readonly choice: Promise<OverlayChoice | undefined>;
  readonly #window: BrowserWindow;
  readonly #loaded: Promise<void>;

  /** It stays hidden, so that it can be made before it is needed. */
  constructor({ bounds }: Display, session: Session) {
    const window = new BrowserWindow({
      ...bounds,
      ...COVERING,
      title: 'Sightbridge capture',
      show: false,
      frame: false,
      hasShadow: false,
      skipTaskbar: true,
      acceptFirstMouse: true,
      backgroundColor: '#000000',
      webPreferences: {
        preload: join(INSTALL_ROOT, 'dist', 'desktop', 'overlay.cjs'),
        session,
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        spellcheck: false,
        backgroundThrottling: false,
      },
    });
    this.#window = window;
    // Above the menu bar and the task bar, and below the candidates of an input method.
    window.setAlwaysOnTop(true, 'pop-up-menu');
    // Only at that level does macOS let a window lie over its menu bar.
    if (IS_MAC) window.setBounds(bounds);
    window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    window.webContents.on('will-navigate', (event) => event.preventDefault());
    window.webContents.on('render-process-gone', () => this.close());
    this.choice = new Promise((resolve) => {
      window.webContents.ipc.once(OVERLAY_CHANNELS.end, (_event, choice) =>
        resolve(choiceSchema.safeParse(choice).data),
      );
      window.once('closed', () => resolve(undefined));
    });
    this.#loaded = window.loadURL(OVERLAY_URL).catch(() => this.close());
  }

  get isClosed(): boolean {
    return this.#window.isDestroyed();
  }

  async show(scene: OverlayScene, picture: NativeImage, onNextMonitor: () => void): Promise<void> {
    await this.#loaded;
    if (this.isClosed) return;
    const { webContents } = this.#window;
    webContents.ipc.on(OVERLAY_CHANNELS.nextMonitor, onNextMonitor);
    webContents.send(OVERLAY_CHANNELS.scene, scene, picture.toJPEG(SHOWN_QUALITY));
    // On Linux this shows the window, so it must follow the grab. It takes about as long as the page's decoding.
    if (!IS_MAC) this.#window.setFullScreen(true);
    await Promise.race([once(webContents.ipc, OVERLAY_CHANNELS.drawn), this.choice]);
    if (!this.isClosed) this.#window.show();
  }

  focus(): void {
    if (!this.isClosed) this.#window.focus();
  }

  close(): void {
    if (!this.isClosed) this.#window.destroy();
  }
}
