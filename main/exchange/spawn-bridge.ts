import { type ChildProcess, spawn } from 'node:child_process';
import { parse } from 'node:path';
import { entryPath, type Runtime } from '../protocol/install.ts';
import { NO_TELEMETRY } from '../protocol/telemetry.ts';
import { randomHex } from './files.ts';
import type { Home } from './home.ts';

export interface Succession {
  /** The lease whose holder is gone. */
  replaces: number;
  /** Load the models at once, because no request is about to. */
  warm: boolean;
}

const MEGABYTE = 1024 * 1024;
/** Settings of glibc, which other systems ignore. */
const ALLOCATOR = {
  // With an arena for each thread, it keeps hundreds of megabytes of freed pixels.
  MALLOC_ARENA_MAX: '2',
  // Large buffers go back to the system at once, and smaller ones are reused. Mapping those too doubles the time.
  MALLOC_MMAP_THRESHOLD_: String(8 * MEGABYTE),
  MALLOC_TRIM_THRESHOLD_: String(16 * MEGABYTE),
};
/** libvips would unpack a large WebP into the system's temporary folder. */
const PIXELS_STAY_IN_MEMORY = { VIPS_DISC_THRESHOLD: '1000g' };

/** The bridge says on its standard error why it cannot start. */
export function spawnBridge(home: Home, runtime: Runtime, { replaces, warm }: Succession): ChildProcess {
  const lease = ['--generation', String(replaces + 1), '--instance', randomHex(24)];
  const child = spawn(runtime.node, [entryPath(runtime, 'bridge'), ...lease, ...(warm ? ['--warm'] : [])], {
    // Any other folder could not be deleted or upgraded on Windows while the bridge runs.
    cwd: parse(home.root).root,
    env: {
      ...ALLOCATOR,
      ...process.env,
      ...runtime.variables,
      ...NO_TELEMETRY,
      ...PIXELS_STAY_IN_MEMORY,
      SIGHTBRIDGE_HOME: home.root,
    },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  child.unref();
  return child;
}
