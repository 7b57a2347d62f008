/** File operations as the exchange needs them: atomic, private, and never bringing a deleted home back. */
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf } from '../protocol/errors.ts';
import { PRIVATE_FOLDER } from './home.ts';

export const PRIVATE_FILE = 0o600;
export const TEMPORARY_PREFIX = '.tmp-';

/** Windows gives these while a virus scanner or another reader has the file open. */
const PASSING_ERRORS = ['EPERM', 'EBUSY', 'EACCES'];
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
  return join(dirname(path), `${TEMPORARY_PREFIX}${randomHex(16)}`);
}

export function move(from: string, to: string): void {
  retrying(() => fs.renameSync(from, to));
}

export function remove(path: string): void {
  retrying(() => fs.rmSync(path, { recursive: true, force: true }));
}

export function makeFolder(path: string): void {
  unless(['EEXIST'], () => fs.mkdirSync(path, PRIVATE_FOLDER));
}

function throughTemporary<Value>(path: string, data: string | Uint8Array, flush: boolean, place: (temporary: string) => Value): Value {
  const temporary = temporaryBeside(path);
  try {
    fs.writeFileSync(temporary, data, { mode: PRIVATE_FILE, flush });
    return place(temporary);
  } finally {
    attempt(() => fs.unlinkSync(temporary));
  }
}

export function writeAtomically(path: string, data: string | Uint8Array, { flush = false }: { flush?: boolean } = {}): void {
  throughTemporary(path, data, flush, (temporary) => move(temporary, path));
}

/** Whole or not at all, and only if the name is free: of several writers, exactly one gets `true`. */
export function writeOnce(path: string, data: string): boolean {
  return throughTemporary(path, data, false, (temporary) => unless(['EEXIST'], () => {
    retrying(() => fs.linkSync(temporary, path));
    return true;
  }) ?? false);
}

export function readText(path: string): string | undefined {
  return unless(['ENOENT', 'ENOTDIR'], () => new TextDecoder().decode(fs.readFileSync(path)));
}

/** A file that is missing or damaged gives `undefined`. */
export function readJson<Value>(path: string): Value | undefined {
  // Node decodes a result of megabytes sooner from a buffer than while it reads.
  return attempt(() => JSON.parse(fs.readFileSync(path).toString()) as Value | null) ?? undefined;
}

export function statOf(path: string): fs.Stats | undefined {
  return attempt(() => fs.statSync(path, { throwIfNoEntry: false }));
}

/** The names in a folder, without hidden and temporary ones. */
export function listFolder(path: string): string[] {
  return (unless(['ENOENT', 'ENOTDIR'], () => fs.readdirSync(path)) ?? []).filter((name) => !name.startsWith('.'));
}

/** Events are only hints, and a watch can fail or be dropped, so whoever must not miss a change polls as well. */
export function watchFolder(path: string, listener: (name: string | null) => void): () => void {
  // On Windows, watching an 8.3 short path aborts the process.
  const watcher = attempt(() => fs.watch(fs.realpathSync.native(path), (_event, name) => listener(name)));
  watcher?.on('error', () => watcher.close());
  return () => watcher?.close();
}
