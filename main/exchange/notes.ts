/** What the user has added to an entry of the history. It lasts as long as any reading of that source does. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Correction } from '../page/correction.ts';
import { listFolder, makeFolder, readJson, remove, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { SourceIndex } from './source-index.ts';
import { hasResult } from './stored-result.ts';

export interface Notes {
  /** As `SourceIndex.sourceOf` gives it. */
  entry: string;
  title?: string;
  /** Pruning spares it. */
  pinned?: boolean;
  /** In the order that they were made. */
  corrections?: Correction[];
}

const nameOf = (entry: string): string => `${createHash('sha256').update(entry).digest('hex').slice(0, 24)}.json`;

/** Undefined for a file that is damaged, or is not ours. */
function notesIn(home: Home, name: string): Notes | undefined {
  const notes = readJson<Notes>(join(home.notes, name));
  return typeof notes?.entry === 'string' && nameOf(notes.entry) === name ? notes : undefined;
}

export const readNotes = (home: Home, entry: string): Notes => notesIn(home, nameOf(entry)) ?? { entry };

export const listNotes = (home: Home): Notes[] => listFolder(home.notes).flatMap((name) => notesIn(home, name) ?? []);

export function changeNotes(home: Home, entry: string, changes: Omit<Notes, 'entry'>): void {
  makeFolder(home.notes);
  const notes = { ...readNotes(home, entry), ...changes };
  writeAtomically(join(home.notes, nameOf(entry)), JSON.stringify(notes), { flush: true });
}

/** The IDs of all readings of the pinned entries. */
export function pinnedIds(home: Home): Set<string> {
  const index = new SourceIndex(home);
  return new Set(listNotes(home).flatMap(({ entry, pinned }) => (pinned ? index.readingsOf(entry) : [])));
}

export function removeUnusedNotes(home: Home): void {
  const all = listNotes(home);
  if (all.length === 0) return;
  const index = new SourceIndex(home);
  for (const { entry } of all) {
    if (!index.has(entry) && !hasResult(home, entry)) remove(join(home.notes, nameOf(entry)));
  }
}
