/** A finished result changes only by the user's corrections. The result as it was first published stays by its source. */
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { printableJson } from '../protocol/fence.ts';
import { formatResult } from '../protocol/result-text.ts';
import type { Result } from '../protocol/result.ts';
import { makeFolder, readJson, statOf, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { refreshLatest } from './results.ts';
import { storedResult, withRegion } from './stored-result.ts';

const originalFile = (home: Home, id: string): string => join(home.sourceFolder(id), 'original.json');

export function originalResult(home: Home, id: string): Result | undefined {
  return readJson<Result>(originalFile(home, id)) ?? storedResult(home, id);
}

export function reviseResult(home: Home, original: Result, revised: Result): void {
  const { id } = original;
  if (!existsSync(originalFile(home, id))) {
    if (revised === original) return;
    makeFolder(home.sourceFolder(id));
    writeAtomically(originalFile(home, id), printableJson(original), { flush: true });
  }
  const path = home.resultFile(id, 'json');
  const before = statOf(path);
  writeAtomically(home.resultFile(id, 'md'), `${formatResult(withRegion(home, revised))}\n`);
  writeAtomically(path, printableJson(revised), { flush: true });
  // The history is ordered and pruned by this time.
  if (before) utimesSync(path, before.atime, before.mtime);
  refreshLatest(home);
}
