import { join } from 'node:path';
import type { Progress } from '../protocol/result.ts';
import { attempt, readJson, remove, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

function progressFile(home: Home, id: string): string {
  return join(home.progress, `${id}.json`);
}

export function readProgress(home: Home, id: string): Progress | undefined {
  return readJson<Progress>(progressFile(home, id));
}

export function writeProgress(home: Home, progress: Progress): void {
  attempt(() => writeAtomically(progressFile(home, progress.id), JSON.stringify(progress)));
}

export function removeProgress(home: Home, id: string): void {
  remove(progressFile(home, id));
}
