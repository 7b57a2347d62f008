import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;
/** What desktops know the app by, as in electron-builder.yml. */
export const APP_ID = 'app.sightbridge.Sightbridge';

/** The package's folder. Every bundle sits two levels down, like this file, so the path holds for both. */
export const INSTALL_ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

export function resourcePath(...parts: string[]): string {
  return join(INSTALL_ROOT, 'resources', ...parts);
}

/** A plain Node and the package that it runs. The packaged app carries its own of both. */
export interface Runtime {
  node: string;
  root: string;
  /** Where its environment is to differ from this process's. */
  variables?: Record<string, string | undefined>;
}

export const THIS_RUNTIME: Runtime = { node: process.execPath, root: INSTALL_ROOT };

export function entryPath(runtime: Runtime, entry: 'sightbridge' | 'bridge' | 'vision-model'): string {
  return join(runtime.root, 'dist', 'node', `${entry}.js`);
}
