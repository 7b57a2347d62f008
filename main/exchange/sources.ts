/** The copy of its source that each request works on, so that the original may change or go. */
import { accessSync, constants, statSync } from 'node:fs';
import { chmod, copyFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { codeOf, messageOf, SightbridgeError } from '../protocol/errors.ts';
import { MAX_SOURCE_BYTES } from '../protocol/request.ts';
import type { WordBoxes } from '../protocol/word-boxes.ts';
import {
  attempt,
  listFolder,
  makeFolder,
  move,
  PRIVATE_FILE,
  readJson,
  remove,
  removeFilesIn,
  removeIfEmpty,
  temporaryBeside,
  writeAtomically,
} from './files.ts';
import type { Home } from './home.ts';
import { isKeptBySource } from './ownership.ts';

const COPY_NAME = 'source';
const MEBIBYTE = 1024 * 1024;

export function checkSourceSize(name: string, size: number): void {
  if (size === 0)
    throw new SightbridgeError('empty_file', `${JSON.stringify(name)} is empty.`, 'Save or export it again.');
  if (size <= MAX_SOURCE_BYTES) return;
  const message = `${JSON.stringify(name)} is too large: ${Math.ceil(size / MEBIBYTE)} MB, and the limit is ${MAX_SOURCE_BYTES / MEBIBYTE} MB.`;
  throw new SightbridgeError('file_too_large', message, 'Split it, or export it at a lower resolution.');
}

export function checkSourceFile(path: string): void {
  const quoted = `"${path}"`;
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      throw new SightbridgeError('file_not_found', `The file ${quoted} does not exist.`, 'Check the path.');
    }
    throw new SightbridgeError(
      'file_unreadable',
      `The file ${quoted} cannot be read (${messageOf(error)}).`,
      'Check its path and permissions.',
    );
  }
  const stats = statSync(path);
  if (stats.isDirectory())
    throw new SightbridgeError('is_a_folder', `${quoted} is a folder.`, 'Name the files in it instead.');
  if (!stats.isFile())
    throw new SightbridgeError(
      'not_a_file',
      `${quoted} is not a regular file.`,
      'Save it to a file first, or pipe it to `sightbridge look -`.',
    );
  checkSourceSize(path, stats.size);
}

/** The copy has a name of our own, because its path is shown to agents outside the fence. */
export function placeForSource(home: Home, id: string, name: string): string {
  makeFolder(home.sourceFolder(id));
  const extension = extname(name).toLowerCase();
  return join(home.sourceFolder(id), COPY_NAME + (/^\.[a-z0-9]{1,5}$/.test(extension) ? extension : ''));
}

export function savedSource(home: Home, id: string): string | undefined {
  const name = listFolder(home.sourceFolder(id)).find(
    (entry) => entry.split('.')[0] === COPY_NAME && isKeptBySource(entry),
  );
  return name && join(home.sourceFolder(id), name);
}

/** Where the bridge puts the file that a `save` asked for. */
export function savedFile(home: Home, id: string, extension: string): string {
  return join(home.sourceFolder(id), `saved.${extension}`);
}

export function keepFile(home: Home, id: string, extension: string, bytes: Uint8Array): string {
  writeAtomically(savedFile(home, id, extension), bytes);
  return savedFile(home, id, extension);
}

const wordBoxesFile = (home: Home, id: string): string => join(home.sourceFolder(id), 'words.json');

/** Without them, the window spreads the words evenly along their lines. */
export function keepWordBoxes(home: Home, id: string, boxes: WordBoxes): void {
  if (Object.keys(boxes).length > 0) attempt(() => writeAtomically(wordBoxesFile(home, id), JSON.stringify(boxes)));
}

export const keptWordBoxes = (home: Home, id: string): WordBoxes => readJson(wordBoxesFile(home, id)) ?? {};

/** The copy, with its previews and notes. */
export function removeSource(home: Home, id: string): void {
  removeFilesIn(home.sourceFolder(id), isKeptBySource);
  removeIfEmpty(home.sourceFolder(id));
}

export async function copySource(from: string, to: string): Promise<void> {
  const temporary = temporaryBeside(to);
  try {
    await copyFile(from, temporary, constants.COPYFILE_FICLONE);
    await chmod(temporary, PRIVATE_FILE);
    move(temporary, to);
  } finally {
    remove(temporary);
  }
}
