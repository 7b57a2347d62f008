/** What waits in `inbox/`. A text file there that is no request gets a failed result, once, and stays where it is. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, removeFilesIn, statOf, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

const TEXT_FILE = /\.txt$/i;
const REFUSAL_MARK = /^refused-[0-9a-f]{32}$/;

export interface Arrival {
  id: string;
  path: string;
  /** Changes whenever the file does. */
  state: string;
  writtenAt: number;
}

function textFileAt(folder: string, name: string): Arrival | undefined {
  const path = join(folder, name);
  const stats = statOf(path);
  if (!stats?.isFile()) return undefined;
  return { id: name.replace(TEXT_FILE, ''), path, state: `${stats.size} ${stats.mtimeMs}`, writtenAt: stats.mtimeMs };
}

/** Oldest first. */
export function textFilesIn(folder: string): Arrival[] {
  const names = listFolder(folder).filter((name) => TEXT_FILE.test(name));
  return names.flatMap((name) => textFileAt(folder, name) ?? []).sort((a, b) => a.writtenAt - b.writtenAt);
}

function refusalMarkOf({ id, state }: Arrival): string {
  return `refused-${createHash('sha256').update(`${id} ${state}`).digest('hex').slice(0, 32)}`;
}

function wasRefused(home: Home, arrival: Arrival): boolean {
  return existsSync(join(home.bridge, refusalMarkOf(arrival)));
}

export function markRefused(home: Home, arrival: Arrival): void {
  writeAtomically(join(home.bridge, refusalMarkOf(arrival)), '');
}

export function forgetOldRefusals(home: Home): void {
  const current = new Set(textFilesIn(home.inbox).map(refusalMarkOf));
  removeFilesIn(home.bridge, (name) => REFUSAL_MARK.test(name) && !current.has(name));
}

export function listArrivals(home: Home): Arrival[] {
  return textFilesIn(home.inbox).filter((arrival) => !wasRefused(home, arrival));
}

export function isWaiting(home: Home, id: string): boolean {
  const arrival = textFileAt(home.inbox, `${id}.txt`);
  return arrival !== undefined && !wasRefused(home, arrival);
}
