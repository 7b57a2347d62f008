import { formatResult } from '../protocol/result-text.ts';
import { removeUnusedCacheEntries } from './cache-use.ts';
import { remove, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { checkId } from './ids.ts';
import { hasResult, latestResult } from './results.ts';

/** Deletes finished results, with their sources, previews, and the cached text that no other result uses. */
export function deleteResults(home: Home, ids: string[]): void {
  const finished = ids.filter((id) => hasResult(home, checkId(id)));
  if (finished.length === 0) return;
  for (const id of finished) {
    // A claim that outlived its result would be taken up again.
    remove(home.claimFile(id));
    remove(home.sourceFolder(id));
    remove(home.resultFile(id, 'md'));
    remove(home.resultFile(id, 'json'));
  }
  removeUnusedCacheEntries(home);
  const latest = latestResult(home);
  if (latest) writeAtomically(home.latestFile, `${formatResult(latest)}\n`);
  else remove(home.latestFile);
}
