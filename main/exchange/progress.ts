import type { Progress } from '../protocol/result.ts';
import { attempt, readJson, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

export function readProgress(home: Home, id: string): Progress | undefined {
  return readJson<Progress>(home.progressFile(id));
}

export function writeProgress(home: Home, progress: Progress): void {
  attempt(() => writeAtomically(home.progressFile(progress.id), JSON.stringify(progress)));
}
