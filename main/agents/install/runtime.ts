import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Home } from '../../exchange/home.ts';
import { entryPath, type Runtime } from '../../protocol/install.ts';
import { folderTaken, textIfPresent } from './owned-folder.ts';

/** Where macOS runs an app that was opened from its disk image or from Downloads. */
const PASSING_MAC_PATH = /^\/Volumes\/|\/AppTranslocation\//;

/** The bundles name their chunks by content, so equal entries mean an equal build. */
function isSameBuild(one: Runtime, other: Runtime): boolean {
  const telling = (runtime: Runtime): string[] => [
    join(runtime.root, 'package.json'),
    entryPath(runtime, 'sightbridge'),
    entryPath(runtime, 'bridge'),
  ];
  return telling(one).map(textIfPresent).join() === telling(other).map(textIfPresent).join();
}

/**
 * An AppImage is mounted somewhere new at each start, and the mount goes when the app quits. Hooks and the bridge
 * must work then too, so such an app's runtime is copied into the home, once for each build.
 */
export function lastingRuntime(home: Home, packaged: Runtime): Runtime {
  const { APPIMAGE, APPDIR } = process.env;
  const isPassing = (APPIMAGE && packaged.root.startsWith(APPDIR ?? '')) || PASSING_MAC_PATH.test(packaged.root);
  if (!isPassing) return packaged;
  const root = join(home.root, 'runtime');
  const lasting = { root, node: join(root, relative(packaged.root, packaged.node)) };
  if (isSameBuild(packaged, lasting)) return lasting;
  if (existsSync(root) && !existsSync(entryPath(lasting, 'sightbridge'))) throw folderTaken(root, 'start the app');
  home.prepare();
  const staging = mkdtempSync(`${root}-`);
  try {
    cpSync(packaged.root, join(staging, 'new'), { recursive: true });
    // Set aside first, so that a removal that is cut short leaves nothing that looks like someone else's folder.
    if (existsSync(root)) renameSync(root, join(staging, 'old'));
    renameSync(join(staging, 'new'), root);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return lasting;
}
