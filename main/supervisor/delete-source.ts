import { deleteResults } from '../exchange/removal.ts';
import { completeIndex, SourceIndex } from '../exchange/source-index.ts';
import { hasResult } from '../exchange/stored-result.ts';
import { cancelRequest } from '../exchange/submit.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { CANCEL_WAIT_MS, wait } from './client.ts';
import type { Connection } from './connection.ts';
import { startBridge } from './lifecycle.ts';

/** Deletes a whole entry of the history: every reading of this one's source, those under way too. Gives their IDs. */
export async function deleteSource(connection: Connection, id: string): Promise<string[]> {
  const { home } = connection;
  await completeIndex(home);
  const ids = new SourceIndex(home).readingsWith(id);
  const running = ids.filter((other) => !hasResult(home, other) && cancelRequest(home, other));
  if (running.length > 0) await startBridge(connection);
  await Promise.all(running.map((other) => wait(connection, other, { timeoutMs: CANCEL_WAIT_MS })));
  const left = running.find((other) => !hasResult(home, other));
  deleteResults(home, ids);
  if (left)
    throw new SightbridgeError(
      'still_running',
      `The reading ${left} of this source has not ended yet.`,
      'Delete it once it has.',
    );
  return ids;
}
