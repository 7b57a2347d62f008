import type { Result } from '../protocol/result.ts';
import { listFolder, readJson } from './files.ts';
import type { Home } from './home.ts';

/** A result that is missing or damaged gives `undefined`. */
export function storedResult(home: Home, id: string): Result | undefined {
  const result = readJson<Result>(home.resultFile(id, 'json'));
  if (!result) return undefined;
  const hasTexts = [result.id, result.status, result.name, result.text, result.finishedAt].every((value) => typeof value === 'string');
  return hasTexts && [result.pages, result.warnings, result.notices].every(Array.isArray) ? result : undefined;
}

export function storedIds(home: Home): string[] {
  return listFolder(home.results).filter((name) => name.endsWith('.json')).map((name) => name.slice(0, -'.json'.length));
}
