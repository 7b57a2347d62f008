/** How the app is started. It notes that itself, because an installed command cannot tell where an AppImage lies. */
import { join } from 'node:path';
import { readJson, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

export interface AppCommand {
  program: string;
  args: string[];
}

const fileIn = (home: Home): string => join(home.app, 'command.json');

export function noteAppCommand(home: Home, command: AppCommand): void {
  writeAtomically(fileIn(home), JSON.stringify(command));
}

export function notedAppCommand(home: Home): AppCommand | undefined {
  return readJson<AppCommand>(fileIn(home));
}
