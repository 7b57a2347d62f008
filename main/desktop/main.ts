/** The app's entry: it takes the lock, then starts each part in turn. */
import { app, dialog, Menu } from 'electron';
import { refreshInstalls } from '../agents/install/clients.ts';
import { lastingRuntime } from '../agents/install/runtime.ts';
import { noteAppCommand } from '../exchange/app-command.ts';
import { watchHistory } from '../exchange/history.ts';
import { type Home, openHome } from '../exchange/home.ts';
import { emptyScratch } from '../exchange/scratch.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { CAPTURE_FLAG } from '../protocol/capture.ts';
import { toFailure } from '../protocol/errors.ts';
import { APP_ID } from '../protocol/install.ts';
import { explain, MESSAGES } from '../protocol/messages/messages.ts';
import { openAppClipboard } from './app-clipboard.ts';
import { appLanguage } from './appearance.ts';
import { Capturer } from './capture/capturer.ts';
import { captureForCommand } from './capture/for-command.ts';
import { Confinement } from './confinement.ts';
import { DesktopApp } from './desktop-app.ts';
import { startedAtLogin } from './login-item.ts';
import { Library } from './results/library.ts';
import { appCommand, appRuntime } from './runtime.ts';
import { AppTray } from './tray/tray.ts';
import { AppWindow } from './window/app-window.ts';
import { openGate } from './window/gate.ts';
import { windowHandlers } from './window/handlers.ts';
import { registerWindowScheme, windowSession } from './window/pages.ts';

async function run(home: Home, confinement: Confinement): Promise<void> {
  emptyScratch(home);
  const connection = {
    home,
    runtime: { ...lastingRuntime(home, appRuntime()), variables: confinement.usersVariables },
  };
  const session = windowSession(connection);
  const library = new Library(home);
  const window = new AppWindow(
    session,
    () => MESSAGES[desktop.state.language],
    () => {
      desktop.suspendHotkey(false);
      library.forget();
    },
  );
  const desktop: DesktopApp = new DesktopApp(connection, await openAppClipboard(), confinement, {
    show: (view) => window.show(view),
    capturer: new Capturer(home, session),
    render: () => {
      window.send('state', desktop.state);
      tray.render();
    },
  });
  const tray = new AppTray(desktop, (view) => window.show(view));
  const stopWatchingHistory = watchHistory(home, () => {
    window.send('history', undefined);
    tray.historyChanged();
    desktop.endFirstRunOnceRead();
  });
  openGate(window, windowHandlers(desktop, library));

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
  desktop.reportFailureOf(() => noteAppCommand(home, appCommand()));
  desktop.reportFailureOf(() => refreshInstalls(connection));
}

async function main(): Promise<void> {
  const home = openHome();
  home.prepare();
  const confinement = new Confinement(home);
  const isForCommand = process.argv.includes(CAPTURE_FLAG);
  if (!isForCommand && !confinement.takeLock()) return app.quit();
  registerWindowScheme();
  if (process.platform === 'win32' && app.isPackaged) app.setAppUserModelId(APP_ID);
  // A window of text and still pictures has no use for the memory of a GPU process.
  app.disableHardwareAcceleration();
  // macOS needs a menu for its editing keys to work.
  const macMenus = [{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'windowMenu' }] as const;
  Menu.setApplicationMenu(process.platform === 'darwin' ? Menu.buildFromTemplate([...macMenus]) : null);
  // With no listener, closing the window would quit the app.
  app.on('window-all-closed', () => {});
  await app.whenReady();
  await (isForCommand ? captureForCommand(home) : run(home, confinement));
}

main().catch((error: unknown) => {
  const language = appLanguage(loadSettings(openHome()).settings);
  const { message, fix } = explain(toFailure(error), language);
  dialog.showErrorBox(MESSAGES[language].common.cannotStart, `${message}\n\n${fix}`);
  app.exit(1);
});
