/** The only place on the disk for an image that nobody has asked about yet. */
import { join } from 'node:path';
import { isTemporary, removeFilesIn } from './files.ts';
import type { Home } from './home.ts';
import { isGeneratedId } from './ids.ts';

const READ_AHEAD_PREFIX = 'ahead-';

export function readAheadFile(home: Home, id: string): string {
  return join(home.scratch, READ_AHEAD_PREFIX + id);
}

export function isReadAheadFile(name: string): boolean {
  return name.startsWith(READ_AHEAD_PREFIX) && isGeneratedId(name.slice(READ_AHEAD_PREFIX.length));
}

/** The bridge drops what it read ahead as soon as the file is gone. */
export function forgetReadAhead(home: Home): void {
  removeFilesIn(home.scratch, isReadAheadFile);
}

export function emptyScratch(home: Home): void {
  removeFilesIn(home.scratch, (name) => isReadAheadFile(name) || isTemporary(name));
}
