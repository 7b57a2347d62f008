import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseRequest } from '../protocol/request-text.ts';
import type { RequestFields } from '../protocol/request.ts';
import type { Result } from '../protocol/result.ts';
import { attempt, listFolder, readJson, readText } from './files.ts';
import type { Home } from './home.ts';
import { ownsId } from './ownership.ts';

export function hasResult(home: Home, id: string): boolean {
  return existsSync(home.resultFile(id, 'json')) && ownsId(home, id);
}

/** A result that is missing or damaged gives `undefined`. */
export function storedResult(home: Home, id: string): Result | undefined {
  const result = readJson<Result>(home.resultFile(id, 'json'));
  if (!result) return undefined;
  const hasTexts = [result.id, result.status, result.name, result.text, result.finishedAt].every(
    (value) => typeof value === 'string',
  );
  return hasTexts && [result.pages, result.warnings, result.notices].every(Array.isArray) ? result : undefined;
}

export function requestOf(home: Home, id: string): RequestFields | undefined {
  // A result is published a moment before its request is put away.
  const text = readText(home.claimFile(id)) ?? readText(join(home.sourceFolder(id), 'request.txt'));
  return attempt(() => parseRequest(text ?? ''));
}

/** Release 0.1.0 kept a reading's region only in its request. */
export function withRegion(home: Home, result: Result): Result {
  const region = result.region ?? attempt(() => requestOf(home, result.id)?.region);
  return region ? { ...result, region } : result;
}

export function storedIds(home: Home): string[] {
  const ids = listFolder(home.results)
    .filter((name) => name.endsWith('.json'))
    .map((name) => name.slice(0, -'.json'.length));
  return ids.filter((id) => ownsId(home, id));
}
