/** The app's entry: it takes the lock, then starts each part in turn. */
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, Menu } from 'electron';
import { refreshInstalls } from '../agents/install/clients.ts';
import { lastingRuntime } from '../agents/install/runtime.ts';
import { openClipboard } from '../clipboard/clipboard.ts';
import { watchHistory } from '../exchange/history.ts';
import { type Home, openHome } from '../exchange/home.ts';
import { emptyScratch } from '../exchange/scratch.ts';
import { toFailure } from '../protocol/errors.ts';
import { MESSAGES } from '../protocol/messages/messages.ts';
import { connect } from '../supervisor/connection.ts';
import { DesktopApp } from './desktop-app.ts';
import { startedAtLogin } from './login-item.ts';
import { appRuntime } from './runtime.ts';
import { AppTray } from './tray/tray.ts';
import { AppWindow } from './window/app-window.ts';
import { openGate } from './window/gate.ts';
import { windowHandlers } from './window/handlers.ts';
import { registerWindowScheme, windowSession } from './window/pages.ts';

const APP_ID = 'app.sightbridge.Sightbridge';

/** Electron keeps its lock in the user data folder, so a folder for each home gives one app for each home. */
function takeLock(home: Home): boolean {
  const key = createHash('sha256').update(realpathSync.native(home.root)).digest('hex').slice(0, 12);
  app.setPath('userData', join(app.getPath('appData'), 'Sightbridge', key));
  return app.requestSingleInstanceLock();
}

async function run(home: Home): Promise<void> {
  emptyScratch(home);
  const connection = connect(lastingRuntime(home, appRuntime()));
  const window = new AppWindow(windowSession(connection), () => MESSAGES[desktop.state.language], () => desktop.suspendHotkey(false));
  const desktop: DesktopApp = new DesktopApp(connection, await openClipboard(), {
    show: (view) => window.show(view),
    render: () => {
      window.send('state', desktop.state);
      tray.render();
    },
  });
  const tray = new AppTray(desktop, (view) => window.show(view));
  const stopWatchingHistory = watchHistory(home, () => {
    window.send('history', undefined);
    tray.historyChanged();
  });
  openGate(window, windowHandlers(desktop));

  app.on('second-instance', () => window.show());
  app.on('activate', () => window.show());
  app.on('will-quit', () => {
    stopWatchingHistory();
    desktop.stop();
    tray.destroy();
    emptyScratch(home);
  });

  desktop.start();
  if (startedAtLogin()) app.dock?.hide();
  else window.show();
  desktop.reportFailureOf(() => refreshInstalls(connection));
}

async function main(): Promise<void> {
  const home = openHome();
  home.prepare();
  if (!takeLock(home)) return app.quit();
  registerWindowScheme();
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  // A window of text and still pictures has no use for the memory of a GPU process.
  app.disableHardwareAcceleration();
  // macOS needs a menu for its editing keys to work.
  const macMenus = [{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'windowMenu' }] as const;
  Menu.setApplicationMenu(process.platform === 'darwin' ? Menu.buildFromTemplate([...macMenus]) : null);
  // With no listener, closing the window would quit the app.
  app.on('window-all-closed', () => {});
  await app.whenReady();
  await run(home);
}

main().catch((error: unknown) => {
  const { message, fix } = toFailure(error);
  dialog.showErrorBox('Sightbridge cannot start', `${message}\n\n${fix}`);
  app.exit(1);
});
