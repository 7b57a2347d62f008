/**
 * File operations as the exchange needs them: atomic, private, and never bringing a deleted home back.
 *
 * Outside the home, `atomically` does this job. Here the libraries fail what test/bridge asks. None can write a file
 * only once, which is what keeps a result single. `atomically` makes missing folders, so a late write revives a deleted
 * home without its mark, and every later request is refused. `write-file-atomic` gives up on Windows' passing EPERM,
 * and after a kill leaves a copy of the text under a name that pruning cannot tell from someone else's file.
 */
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../protocol/decode-text.ts';
import { codeOf, SightbridgeError } from '../protocol/errors.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** Windows gives these while a virus scanner or another reader has the file open. */
const PASSING_ERRORS = ['EPERM', 'EBUSY', 'EACCES'];
/** What a file system without hard links answers. FAT and exFAT give the first on Linux, and the last on Windows. */
const NO_LINKS = ['EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS', 'EISDIR'];
const RETRY_PAUSES_MS = [5, 10, 20, 40, 80, 160, 320, 640, 1280];

export function retrying<Value>(operation: () => Value, codes: string[] = PASSING_ERRORS): Value {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return operation();
    } catch (error) {
      if (!codes.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return operation();
}

/** Gives `undefined` where the operation fails with one of these codes. */
export function unless<Value>(codes: string[], operation: () => Value): Value | undefined {
  try {
    return operation();
  } catch (error) {
    if (codes.includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

/** For what is only nice to have, and must not fail a request on a full disk. */
export function attempt<Value>(operation: () => Value): Value | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

export function randomHex(length: number): string {
  return Array.from({ length }, () => Math.floor(Math.random() * 16).toString(16)).join('');
}

export function temporaryBeside(path: string): string {
  return join(dirname(path), `.tmp-${randomHex(16)}`);
}

export function isTemporary(name: string): boolean {
  return /^\.tmp-[0-9a-f]{16}$/.test(name);
}

export function move(from: string, to: string): void {
  retrying(() => fs.renameSync(from, to));
}

/** Removes one file. A folder of that name is someone else's, and stays. */
export function remove(path: string): void {
  unless(['ERR_FS_EISDIR', 'ENOTDIR'], () => retrying(() => fs.rmSync(path, { force: true })));
}

/** Only for a folder that is known to be wholly ours. */
export function removeTree(path: string): void {
  retrying(() => fs.rmSync(path, { recursive: true, force: true }));
}

export function removeIfEmpty(folder: string): void {
  attempt(() => fs.rmdirSync(folder));
}

export function removeFilesIn(folder: string, isToGo: (name: string) => boolean): void {
  for (const name of namesIn(folder)) if (isToGo(name)) remove(join(folder, name));
}

export function makeFolder(path: string): void {
  unless(['EEXIST'], () => fs.mkdirSync(path, PRIVATE_FOLDER));
}

function throughTemporary<Value>(
  path: string,
  data: string | Uint8Array,
  flush: boolean,
  place: (temporary: string) => Value,
): Value {
  const temporary = temporaryBeside(path);
  try {
    fs.writeFileSync(temporary, data, { mode: PRIVATE_FILE, flush });
    return place(temporary);
  } finally {
    attempt(() => fs.unlinkSync(temporary));
  }
}

export function writeAtomically(
  path: string,
  data: string | Uint8Array,
  { flush = false }: { flush?: boolean } = {},
): void {
  throughTemporary(path, data, flush, (temporary) => move(temporary, path));
}

/** Whole or not at all, and only if the name is free: of several writers, exactly one gets `true`. */
export function writeOnce(path: string, data: string): boolean {
  return throughTemporary(path, data, false, (temporary) => {
    try {
      retrying(() => fs.linkSync(temporary, path));
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      if (!NO_LINKS.includes(codeOf(error) ?? '')) throw error;
      const message = `The disk that holds ${dirname(path)} has no hard links, as FAT, exFAT and some shared folders have none.`;
      throw new SightbridgeError(
        'no_hard_links',
        message,
        "Set SIGHTBRIDGE_HOME to a folder on the computer's own disk.",
      );
    }
  });
}

export function readText(path: string): string | undefined {
  return unless(['ENOENT', 'ENOTDIR'], () => decodeText(fs.readFileSync(path)));
}

/** A file that is missing or damaged gives `undefined`. */
export function readJson<Value>(path: string): Value | undefined {
  // Node decodes a result of megabytes sooner from a buffer than while it reads.
  return attempt(() => JSON.parse(fs.readFileSync(path).toString()) as Value | null) ?? undefined;
}

export function statOf(path: string): fs.Stats | undefined {
  return attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
}

export function ageOf(path: string): number {
  return Date.now() - (statOf(path)?.mtimeMs ?? Date.now());
}

export function namesIn(folder: string): string[] {
  return unless(['ENOENT', 'ENOTDIR'], () => fs.readdirSync(folder)) ?? [];
}

/** The names in a folder, without hidden and temporary ones. */
export function listFolder(path: string): string[] {
  return namesIn(path).filter((name) => !name.startsWith('.'));
}

/** Events are only hints, and a watch can fail or be dropped, so whoever must not miss a change polls as well. */
export function watchFolder(path: string, listener: (name: string | null) => void): () => void {
  // On Windows, watching an 8.3 short path aborts the process.
  const watcher = attempt(() => fs.watch(fs.realpathSync.native(path), (_event, name) => listener(name)));
  watcher?.on('error', () => watcher.close());
  return () => watcher?.close();
}
