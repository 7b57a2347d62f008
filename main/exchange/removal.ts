import { removeUnusedCacheEntries } from './cache-use.ts';
import { closeClaim, isClaimed } from './claims.ts';
import { remove } from './files.ts';
import type { Home } from './home.ts';
import { checkId } from './ids.ts';
import { isWaiting } from './inbox.ts';
import { removeUnusedNotes } from './notes.ts';
import { withdrawPassword } from './passwords.ts';
import { refreshLatest } from './results.ts';
import { forgetReadAhead } from './scratch.ts';
import { SourceIndex } from './source-index.ts';
import { removeSource } from './sources.ts';
import { hasResult } from './stored-result.ts';

/** Deletes finished results, with their sources, previews, passwords, and the cached text and notes that no other result uses. */
export function deleteResults(home: Home, ids: string[]): void {
  const finished = ids.filter((id) => hasResult(home, checkId(id)));
  if (finished.length === 0) return;
  const index = new SourceIndex(home);
  for (const id of finished) {
    // A claim that outlived its result would be taken up again, and its checkpoints hold text.
    if (isClaimed(home, id)) closeClaim(home, id);
    if (!isWaiting(home, id)) withdrawPassword(home, id);
    removeSource(home, id);
    index.remove(id);
    remove(home.resultFile(id, 'md'));
    remove(home.resultFile(id, 'json'));
  }
  // The image that was read ahead may be the one that is being deleted.
  forgetReadAhead(home);
  removeUnusedCacheEntries(home);
  removeUnusedNotes(home);
  refreshLatest(home);
}
