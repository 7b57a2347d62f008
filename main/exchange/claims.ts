/** A request's way from `inbox/` through `work/` to its place beside its source. */
import { isUtf8 } from 'node:buffer';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SightbridgeError } from '../protocol/errors.ts';
import { parseRequest } from '../protocol/request-text.ts';
import { MAX_REQUEST_BYTES, type RequestFields } from '../protocol/request.ts';
import { attempt, listFolder, makeFolder, move, remove, statOf } from './files.ts';
import type { Home } from './home.ts';
import { withdrawPassword } from './passwords.ts';
import { removeProgress } from './progress.ts';
import { hasResult } from './results.ts';

const REQUEST_NAME = /\.txt$/i;
/** Leaves room for a suffix within the 255 bytes of a file name. */
const LONGEST_ID_BYTES = 220;

export interface Arrival {
  id: string;
  path: string;
  /** Changes whenever the file does. */
  state: string;
  writtenAt: number;
}

function requestsIn(folder: string): Arrival[] {
  return listFolder(folder).filter((name) => REQUEST_NAME.test(name)).flatMap((name) => {
    const path = join(folder, name);
    const stats = statOf(path);
    if (!stats?.isFile()) return [];
    return [{ id: name.replace(REQUEST_NAME, ''), path, state: `${stats.size} ${stats.mtimeMs}`, writtenAt: stats.mtimeMs }];
  }).sort((a, b) => a.writtenAt - b.writtenAt);
}

export function listArrivals(home: Home): Arrival[] {
  return requestsIn(home.inbox);
}

export function listClaims(home: Home): string[] {
  return requestsIn(home.work).map(({ id }) => id);
}

export function readRequestText(path: string): string {
  if ((statOf(path)?.size ?? 0) > MAX_REQUEST_BYTES) {
    const message = `The request is larger than ${MAX_REQUEST_BYTES / 1024} KB.`;
    throw new SightbridgeError('bad_request', message, 'Shorten it. An image goes in as a path, on the "file" line.');
  }
  const bytes = readFileSync(path);
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes)) return text;
  const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
  throw new SightbridgeError('bad_request', `Line ${line}: The request is not UTF-8 text.`, 'Save it as UTF-8.');
}

export function readClaim(home: Home, id: string): RequestFields {
  return parseRequest(readRequestText(home.claimFile(id)));
}

function freeId(home: Home, wanted: string): string {
  const isTaken = (id: string): boolean => id.toLowerCase() === 'latest' || existsSync(home.claimFile(id)) || hasResult(home, id);
  const stem = Buffer.from(wanted).subarray(0, LONGEST_ID_BYTES).toString();
  let id = stem;
  for (let count = 2; isTaken(id); count++) id = `${stem}-${count}`;
  return id;
}

/** Gives the ID that the answer will have. A result is never replaced, so a reused ID gets a number after it. */
export function claim(home: Home, arrival: Arrival): string {
  const id = freeId(home, arrival.id);
  move(arrival.path, home.claimFile(id));
  if (id !== arrival.id && hasResult(home, arrival.id)) {
    const note = `\nThis ID was used again. The text above answers the first request; the answer to the new one goes to ${home.resultFile(id, 'md')}\n`;
    attempt(() => appendFileSync(home.resultFile(arrival.id, 'md'), note));
  }
  return id;
}

/** Clears away what a request needed while it ran. The claim goes last, so that a crash only repeats this. */
export function closeClaim(home: Home, id: string): void {
  removeProgress(home, id);
  withdrawPassword(home, id);
  remove(join(home.cancel, id));
  remove(home.workFolder(id));
  if (hasResult(home, id)) {
    attempt(() => {
      makeFolder(home.sourceFolder(id));
      move(home.claimFile(id), join(home.sourceFolder(id), 'request.txt'));
    });
  }
  remove(home.claimFile(id));
}
