/** The only place on the disk for an image that nobody has asked about yet. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, remove, unless } from './files.ts';
import type { Home } from './home.ts';

const READ_AHEAD_PREFIX = 'ahead-';

export function readAheadFile(home: Home, id: string): string {
  return join(home.scratch, READ_AHEAD_PREFIX + id);
}

/** The bridge drops what it read ahead as soon as the file is gone. */
export function forgetReadAhead(home: Home): void {
  for (const name of listFolder(home.scratch)) {
    if (name.startsWith(READ_AHEAD_PREFIX)) remove(join(home.scratch, name));
  }
}

export function emptyScratch(home: Home): void {
  for (const name of unless(['ENOENT'], () => readdirSync(home.scratch)) ?? []) remove(join(home.scratch, name));
}
