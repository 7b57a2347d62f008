import { join } from 'node:path';
import { app } from 'electron';
import type { AppCommand } from '../exchange/app-command.ts';
import { INSTALL_ROOT, type Runtime } from '../protocol/install.ts';

export const IS_WAYLAND: boolean = process.env.XDG_SESSION_TYPE === 'wayland';

/** The plain Node that runs the bridge: the app's own once it is packaged, else the one that ran `npm start`. */
export function appRuntime(): Runtime {
  if (!app.isPackaged) return { node: process.env.SIGHTBRIDGE_NODE || 'node', root: INSTALL_ROOT };
  const root = join(process.resourcesPath, 'runtime');
  return { node: join(root, process.platform === 'win32' ? 'node.exe' : 'node'), root };
}

/** What starts this app again. An AppImage's own program is gone once it quits. */
export function appCommand(): AppCommand {
  return { program: process.env.APPIMAGE ?? process.execPath, args: app.isPackaged ? [] : [app.getAppPath()] };
}
