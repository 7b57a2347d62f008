/** Adds a model from files that the user brought. They are known by size and hash, so their names do not matter. */
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { SightbridgeError } from '../protocol/errors.ts';
import type { Model, ModelFile } from './manifest.ts';
import { acceptPart, filesLacking, isIntact, partFileOf } from './stored-files.ts';

/** Enough for the hub's own cache, which has a file in REPOSITORY/snapshots/REVISION. */
const DEEPEST = 3;

async function pathsBelow(folder: string, depth: number = DEEPEST): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const paths = entries.map((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() && depth > 0 ? pathsBelow(path, depth - 1) : [path];
  });
  return (await Promise.all(paths)).flat();
}

async function findAmong(paths: string[], file: ModelFile, source: string): Promise<string> {
  for (const path of paths) if (await isIntact(path, file)) return path;
  const { repository, revision, path, bytes, sha256 } = file;
  throw new SightbridgeError(
    'model_file_missing',
    `${source} has no file of ${bytes} bytes with the SHA-256 ${sha256}.`,
    `Put ${path} of ${repository}, at revision ${revision}, into that folder.`,
  );
}

export async function copyModel(model: Model, folder: string, source: string): Promise<void> {
  const paths = await pathsBelow(source);
  for (const file of await filesLacking(model, folder)) {
    const found = await findAmong(paths, file, source);
    await mkdir(folder, { recursive: true });
    await copyFile(found, partFileOf(folder, file));
    await acceptPart(folder, file, source);
  }
}
