import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';

/** Starts the app in the tray, without its window. */
const HIDDEN_FLAG = '--hidden';
const CARRIED_VARIABLES = ['SIGHTBRIDGE_HOME', 'SIGHTBRIDGE_NODE'];

/** A desktop entry unescapes its Exec line twice: once as a string, then as a quoted argument. */
function quoteForExec(argument: string): string {
  const quoted = `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');
}

function setAutostartEntry(enabled: boolean, args: string[]): void {
  const file = join(app.getPath('appData'), 'autostart', 'app.sightbridge.Sightbridge.desktop');
  if (!enabled) return rmSync(file, { force: true });
  const variables = CARRIED_VARIABLES.filter((name) => process.env[name]).map((name) => `${name}=${process.env[name]}`);
  const command = [...variables, process.env.APPIMAGE ?? process.execPath, ...args].map(quoteForExec).join(' ');
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `[Desktop Entry]\nType=Application\nName=Sightbridge\nExec=env ${command}\n`);
}

export function setLaunchAtLogin(enabled: boolean): void {
  const args = app.isPackaged ? [HIDDEN_FLAG] : [app.getAppPath(), HIDDEN_FLAG];
  // Electron's own call does nothing on Linux.
  if (process.platform === 'linux') setAutostartEntry(enabled, args);
  else app.setLoginItemSettings({ openAtLogin: enabled, args });
}

export function startedAtLogin(): boolean {
  return (
    process.argv.includes(HIDDEN_FLAG) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}
