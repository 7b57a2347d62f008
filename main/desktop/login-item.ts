import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { APP_ID } from '../protocol/install.ts';
import { autostartEntry, launchAgent } from './login-entries.ts';
import { appCommand } from './runtime.ts';

/** Starts the app in the tray, without its window. */
const HIDDEN_FLAG = '--hidden';
const CARRIED_VARIABLES = ['SIGHTBRIDGE_HOME', 'SIGHTBRIDGE_NODE'];

function setLoginFile(file: string, text: string | undefined): void {
  if (text === undefined) return rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

export function setLaunchAtLogin(enabled: boolean): void {
  const command = appCommand();
  const args = [...command.args, HIDDEN_FLAG];
  const variables = CARRIED_VARIABLES.filter((name) => process.env[name]).map((name) => `${name}=${process.env[name]}`);
  const words = [...variables, command.program, ...args];
  // Electron's own call does nothing on Linux, and takes no arguments on macOS, where a checkout would start bare Electron.
  if (process.platform === 'linux') {
    const file = join(app.getPath('appData'), 'autostart', `${APP_ID}.desktop`);
    setLoginFile(file, enabled ? autostartEntry(words) : undefined);
  } else if (process.platform === 'darwin' && !app.isPackaged) {
    const file = join(app.getPath('home'), 'Library', 'LaunchAgents', `${APP_ID}.plist`);
    setLoginFile(file, enabled ? launchAgent(words) : undefined);
  } else {
    const quoted = args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg));
    app.setLoginItemSettings({ openAtLogin: enabled, name: APP_ID, args: quoted });
  }
}

export function startedAtLogin(): boolean {
  return (
    process.argv.includes(HIDDEN_FLAG) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}
