/** The `sightbridge` command for someone who installed the app and has no npm. */
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { writeFileSync } from 'atomically';
import { SightbridgeError } from '../../protocol/errors.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { LAUNCHER_MARK, launcherFiles } from './launcher.ts';
import { textIfPresent } from './owned-folder.ts';

interface CommandState {
  path: string;
  installed: boolean;
  /** False where the user has yet to add the command's folder to PATH. */
  onPath: boolean;
}

/** Both can be written without an administrator, and Windows has its own on PATH from the start. */
function commandFolder(): string {
  const { LOCALAPPDATA } = process.env;
  return process.platform === 'win32' && LOCALAPPDATA
    ? join(LOCALAPPDATA, 'Microsoft', 'WindowsApps')
    : join(homedir(), '.local', 'bin');
}

function commandFiles(connection: Connection): [path: string, text: string][] {
  return Object.entries(launcherFiles(connection)).map(([name, text]) => [join(commandFolder(), basename(name)), text]);
}

function isOurs(path: string): boolean {
  return textIfPresent(path)?.split('\n')[1]?.includes(LAUNCHER_MARK) ?? false;
}

export function commandState(connection: Connection): CommandState {
  const [[path]] = commandFiles(connection);
  const onPath = (process.env.PATH ?? '').split(delimiter).some((folder) => resolve(folder) === dirname(path));
  return { path, installed: isOurs(path), onPath };
}

export function installCommand(connection: Connection): CommandState {
  for (const [path, text] of commandFiles(connection)) {
    if (existsSync(path) && !isOurs(path)) {
      throw new SightbridgeError(
        'command_taken',
        `${path} exists, and this app did not make it.`,
        'Use that command, or remove it first.',
      );
    }
    writeFileSync(path, text, { mode: 0o755 });
  }
  return commandState(connection);
}

export function uninstallCommand(connection: Connection): void {
  for (const [path] of commandFiles(connection)) if (isOurs(path)) rmSync(path);
}
