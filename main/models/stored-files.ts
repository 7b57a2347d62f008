/** A model's files in its folder. Each is written as NAME.part, and gets its name only once its SHA-256 is right. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm, rmdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import stubbornFs from 'stubborn-fs';
import { SightbridgeError } from '../protocol/errors.ts';
import { fileNamesOf, type Model, type ModelFile } from './manifest.ts';

export const partFileOf = (folder: string, { name }: Pick<ModelFile, 'name'>): string => join(folder, `${name}.part`);

/** On Windows, a virus scanner holds a large new file for a while. */
const WHILE_HELD = { timeout: 10_000 };

export const namePart = (folder: string, file: Pick<ModelFile, 'name'>): Promise<void> =>
  stubbornFs.retry.rename(WHILE_HELD)(partFileOf(folder, file), join(folder, file.name));

/** Zero where there is no such file. */
export async function fileSizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() ? stats.size : 0;
}

export async function isIntact(path: string, { bytes, sha256 }: ModelFile): Promise<boolean> {
  if ((await fileSizeOf(path)) !== bytes) return false;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex') === sha256;
}

/** Those that are missing or damaged. */
export async function filesLacking(model: Model, folder: string): Promise<ModelFile[]> {
  const intact = await Promise.all(model.files.map((file) => isIntact(join(folder, file.name), file)));
  return model.files.filter((_, index) => !intact[index]);
}

/** Gives a part its name, or deletes it, since nothing can be resumed from wrong bytes. */
export async function acceptPart(folder: string, file: ModelFile, origin: string): Promise<void> {
  const [part, target] = [partFileOf(folder, file), join(folder, file.name)];
  if (await isIntact(part, file)) return namePart(folder, file);
  await rm(part, { force: true });
  // A second command that added the same model may have finished the part first.
  if (await isIntact(target, file)) return;
  throw new SightbridgeError(
    'wrong_hash',
    `${file.repository}/${file.path} from ${origin} is not the makers' file: its SHA-256 is not ${file.sha256}.`,
    'It was discarded. Try again, or take it from another mirror (HF_ENDPOINT) or a folder (--from).',
  );
}

/** Deletes only the files that the manifest names, whole or begun. Gives the bytes that this freed. */
export async function removeModel(model: Model, folder: string): Promise<number> {
  let freed = 0;
  for (const path of fileNamesOf(model).flatMap((name) => [join(folder, name), partFileOf(folder, { name })])) {
    freed += await fileSizeOf(path);
    // Node tries again only where it is told to recurse.
    await rm(path, { force: true, recursive: true, maxRetries: 10 });
  }
  // It stays where someone else has put a file in it.
  await rmdir(folder).catch(() => {});
  return freed;
}
