/** Tells what Sightbridge wrote from what someone else has put in the home. Only the first is ever removed or moved. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, isTemporary, namesIn, readJson, readText } from './files.ts';
import type { Home } from './home.ts';
import { isGeneratedId } from './ids.ts';
import { holdsRequest } from './typed-files.ts';

export const isCacheEntry = (name: string): boolean => /^[0-9a-f]{64}\.json$/.test(name);

/** What a request keeps in its folder under `sources/`. */
export function isKeptBySource(name: string): boolean {
  return (
    isTemporary(name) ||
    /^(?:source(?:\.[a-z0-9]{1,5})?|saved\.[a-z]{2,4}|request\.txt|(?:words|original)\.json|cache-entries\.txt|page-\d+-\d+\.png)$/.test(
      name,
    )
  );
}

/** Whether the file is our JSON for this ID. A copy that someone keeps under another name is not. */
function namesItself(path: string, id: string): boolean {
  const stored = readJson<{ version?: number; id?: string; warnings?: string[] }>(path);
  return stored?.id === id && typeof stored.version === 'number' && Array.isArray(stored.warnings);
}

/** Whether the files named after this ID are ours. People choose IDs too, so a name alone seldom shows it. */
export function ownsId(home: Home, id: string): boolean {
  return (
    isGeneratedId(id) ||
    [home.claimFile(id), join(home.sourceFolder(id), 'request.txt')].some(holdsRequest) ||
    [home.resultFile(id, 'json'), home.progressFile(id)].some((path) => namesItself(path, id)) ||
    attempt(() => readText(home.resultFile(id, 'md')))?.includes(`. ID: ${id}\n`) === true
  );
}

/** Whether answering under this ID would write over a file of someone else's. */
export function clashesWithForeignFile(home: Home, id: string): boolean {
  const isInUse =
    [home.resultFile(id, 'md'), home.progressFile(id), home.workFolder(id)].some(existsSync) ||
    namesIn(home.sourceFolder(id)).some(isKeptBySource);
  return isInUse && !ownsId(home, id);
}
