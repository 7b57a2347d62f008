/** Clears up after crashes, and after clients that never finished their requests. */
import { join } from 'node:path';
import { ageOf, isTemporary, namesIn, remove, removeTree } from './files.ts';
import type { Home } from './home.ts';
import { forgetOldRefusals } from './inbox.ts';
import { removeUnusedNotes } from './notes.ts';
import { ownsId } from './ownership.ts';
import { isReadAheadFile } from './scratch.ts';
import { SourceIndex } from './source-index.ts';
import { removeSource, savedSource } from './sources.ts';
import { hasResult } from './stored-result.ts';
import { isUnfinished } from './submit.ts';

/** A client may still be collecting a result this young, or writing a file this young. */
export const IN_USE_MS = 600_000;

function oldPathsIn(folder: string, isLeftOver: (name: string) => boolean): string[] {
  return namesIn(folder)
    .filter(isLeftOver)
    .map((name) => join(folder, name))
    .filter((path) => ageOf(path) > IN_USE_MS);
}

export function removeLeftovers(home: Home): void {
  const isOver = (id: string): boolean => !isUnfinished(home, id);
  const isOursAndOver = (id: string): boolean => isOver(id) && ownsId(home, id);
  const byId =
    (suffix: string, test: (id: string) => boolean) =>
    (name: string): boolean =>
      name.endsWith(suffix) && test(name.slice(0, -suffix.length));
  const folders = [
    home.root,
    home.inbox,
    home.results,
    home.cache,
    home.progress,
    home.bridge,
    home.index,
    home.notes,
    home.scratch,
  ];
  const files = [
    ...folders.flatMap((folder) => oldPathsIn(folder, isTemporary)),
    ...oldPathsIn(home.inbox, byId('.password', isOver)),
    ...oldPathsIn(home.progress, byId('.json', isOursAndOver)),
    ...oldPathsIn(home.cancel, isOursAndOver),
    ...oldPathsIn(home.scratch, isReadAheadFile),
  ];
  for (const path of files) remove(path);
  for (const path of oldPathsIn(home.work, byId('.state', isOursAndOver))) removeTree(path);
  for (const id of namesIn(home.sources)) {
    if (!hasResult(home, id) && isOursAndOver(id) && ageOf(home.sourceFolder(id)) > IN_USE_MS) removeSource(home, id);
  }
  const index = new SourceIndex(home);
  for (const id of index.ids) if (!savedSource(home, id)) index.remove(id);
  removeUnusedNotes(home);
  forgetOldRefusals(home);
}
