import { appendFileSync } from 'node:fs';
import { SightbridgeError } from '../protocol/errors.ts';
import { printableJson } from '../protocol/fence.ts';
import { formatResult } from '../protocol/result-text.ts';
import { isInHistory, type Result } from '../protocol/result.ts';
import { PRIVATE_FILE, remove, writeAtomically, writeOnce } from './files.ts';
import { listHistory } from './history.ts';
import type { Home } from './home.ts';
import { checkId } from './ids.ts';
import { hasResult, storedResult, withRegion } from './stored-result.ts';

export function readResult(home: Home, id: string): Result | undefined {
  if (!hasResult(home, checkId(id))) return undefined;
  const result = storedResult(home, id);
  if (result) return withRegion(home, result);
  const fix = `Its text may still be in ${home.resultFile(id, 'md')}. Otherwise read the source again.`;
  throw new SightbridgeError('damaged_result', `The result ${home.resultFile(id, 'json')} is damaged.`, fix);
}

export function latestResult(home: Home): Result | undefined {
  return listHistory(home, { limit: 1 })[0];
}

export function refreshLatest(home: Home): void {
  const latest = latestResult(home);
  if (latest) writeAtomically(home.latestFile, `${formatResult(latest)}\n`);
  else remove(home.latestFile);
}

/** The JSON comes last and only once, so its presence means finished. A crash before it only repeats the rest. */
export function publishResult(home: Home, result: Result): void {
  if (hasResult(home, result.id)) return;
  const markdown = `${formatResult(result)}\n`;
  writeAtomically(result.path, markdown);
  appendFileSync(home.historyFile, `${result.id}\n`, { mode: PRIVATE_FILE });
  if (isInHistory(result)) writeAtomically(home.latestFile, markdown);
  writeOnce(home.resultFile(result.id, 'json'), printableJson(result));
}
