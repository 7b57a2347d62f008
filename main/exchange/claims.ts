/** A request's way from `inbox/` through `work/` to its place beside its source. */
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseRequest } from '../protocol/request-text.ts';
import type { RequestFields } from '../protocol/request.ts';
import { attempt, makeFolder, move, remove, removeTree } from './files.ts';
import type { Home } from './home.ts';
import { isGeneratedId } from './ids.ts';
import { type Arrival, textFilesIn } from './inbox.ts';
import { clashesWithForeignFile } from './ownership.ts';
import { readdressPassword } from './passwords.ts';
import { hasResult } from './stored-result.ts';
import { holdsRequest, readTypedFile } from './typed-files.ts';

/** Leaves room for a suffix, or a prefix in `index/`, within the 255 bytes of a file name. */
const LONGEST_ID_BYTES = 220;

export function isClaimed(home: Home, id: string): boolean {
  return isGeneratedId(id) ? existsSync(home.claimFile(id)) : holdsRequest(home.claimFile(id));
}

export function listClaims(home: Home): string[] {
  return textFilesIn(home.work)
    .map(({ id }) => id)
    .filter((id) => isClaimed(home, id));
}

export function readRequest(path: string): RequestFields {
  return parseRequest(readTypedFile(path, 'request'));
}

/** The ID that the answer will have. A result is never replaced, so a reused ID gets a number after it. */
export function assignId(home: Home, arrival: Arrival): string {
  const isTaken = (id: string): boolean =>
    id.toLowerCase() === 'latest' ||
    [home.claimFile(id), home.resultFile(id, 'json')].some(existsSync) ||
    clashesWithForeignFile(home, id);
  const stem = Buffer.from(arrival.id).subarray(0, LONGEST_ID_BYTES).toString();
  let id = stem;
  for (let count = 2; isTaken(id); count++) id = `${stem}-${count}`;
  if (id === arrival.id) return id;
  readdressPassword(home, arrival.id, id);
  if (hasResult(home, arrival.id)) {
    const note = `\nThis ID was used again. The text above answers the first request; the answer to the new one goes to ${home.resultFile(id, 'md')}\n`;
    attempt(() => appendFileSync(home.resultFile(arrival.id, 'md'), note));
  }
  return id;
}

export function claim(home: Home, arrival: Arrival): string {
  makeFolder(home.work);
  const id = assignId(home, arrival);
  move(arrival.path, home.claimFile(id));
  return id;
}

/** Clears away what a request needed while it ran. The claim goes last, so that a crash only repeats this. */
export function closeClaim(home: Home, id: string): void {
  remove(home.progressFile(id));
  remove(join(home.cancel, id));
  removeTree(home.workFolder(id));
  if (hasResult(home, id)) {
    attempt(() => {
      makeFolder(home.sourceFolder(id));
      move(home.claimFile(id), join(home.sourceFolder(id), 'request.txt'));
    });
  }
  remove(home.claimFile(id));
}
