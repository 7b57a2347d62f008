import { basename, dirname, join } from 'node:path';
import { SightbridgeError } from '../protocol/errors.ts';
import { parsePageRanges } from '../protocol/page-ranges.ts';
import { formatRequest } from '../protocol/request-text.ts';
import type { RequestFields } from '../protocol/request.ts';
import type { Result } from '../protocol/result.ts';
import { isClaimed } from './claims.ts';
import { attempt, readJson, writeAtomically } from './files.ts';
import type { Home } from './home.ts';
import { checkId, newId } from './ids.ts';
import { isWaiting } from './inbox.ts';
import { offerPassword, withdrawPassword } from './passwords.ts';
import { forgetReadAhead, readAheadFile } from './scratch.ts';
import { resolveSourcePath } from './source-path.ts';
import { checkSourceFile, checkSourceSize, copySource, placeForSource, removeSource } from './sources.ts';

export type SubmittedSource = { path: string } | { bytes: Uint8Array; name: string };

export interface Submission extends Omit<RequestFields, 'file'> {
  source?: SubmittedSource;
  password?: string;
}

/** Refuses what is plainly wrong, before anything is started or stored. */
export function checkSubmission({ source, pages }: Submission): void {
  if (pages) parsePageRanges(pages);
  if (!source) return;
  if ('path' in source) checkSourceFile(resolveSourcePath(source.path, process.cwd()));
  else checkSourceSize(source.name, source.bytes.length);
}

/** A second look at a saved source is about the same marks, which its pixels do not show. */
function marksKeptWith(home: Home, path: string): Result['marks'] {
  const id = basename(dirname(path));
  return dirname(path) === home.sourceFolder(id) ? readJson<Result>(home.resultFile(id, 'json'))?.marks : undefined;
}

async function storeSource(home: Home, id: string, source: SubmittedSource, ahead: boolean): Promise<RequestFields> {
  const found = 'path' in source ? { path: resolveSourcePath(source.path, process.cwd()) } : source;
  const name = 'path' in found ? basename(found.path) : found.name;
  if (ahead) forgetReadAhead(home);
  const file = ahead ? readAheadFile(home, id) : placeForSource(home, id, name);
  if ('path' in found) await copySource(found.path, file);
  else writeAtomically(file, found.bytes);
  return { file, name, marks: 'path' in found ? marksKeptWith(home, found.path) : undefined };
}

/** Puts a request in the inbox, and gives its ID. */
export async function submit(home: Home, { source, password, ...fields }: Submission): Promise<string> {
  const id = newId();
  try {
    const stored = source && (await storeSource(home, id, source, fields.priority === 'ahead'));
    if (password) offerPassword(home, id, password);
    writeAtomically(
      home.requestFile(id),
      formatRequest({
        ...fields,
        file: stored?.file,
        name: fields.name ?? stored?.name,
        marks: fields.marks ?? stored?.marks,
      }),
    );
    return id;
  } catch (error) {
    attempt(() => withdrawPassword(home, id));
    attempt(() => removeSource(home, id));
    throw error;
  }
}

/** Checked in the order that a request moves in, so that one on its way is not missed. */
export function isUnfinished(home: Home, id: string): boolean {
  return isWaiting(home, id) || isClaimed(home, id);
}

export function unknownId(id: string): SightbridgeError {
  const message = `There is no request or result with the ID ${JSON.stringify(id)}.`;
  return new SightbridgeError('unknown_id', message, 'Run `sightbridge history` to see the IDs.');
}

/** Gives `false` where the request had finished already. */
export function cancelRequest(home: Home, id: string): boolean {
  if (!isUnfinished(home, checkId(id))) return false;
  writeAtomically(join(home.cancel, id), '');
  return true;
}
