/** Saves a result as a file. The bridge makes what needs the page model, but only the client writes outside the home. */
import { readFileSync } from 'node:fs';
import { deleteResults } from '../exchange/removal.ts';
import { checkSaveTarget, type SaveTarget, writeTarget } from '../exchange/save-target.ts';
import { savedFile, savedSource } from '../exchange/sources.ts';
import { requestOf } from '../exchange/stored-result.ts';
import { errorFrom, SightbridgeError } from '../protocol/errors.ts';
import { printableJson } from '../protocol/fence.ts';
import { formatPages } from '../protocol/page-ranges.ts';
import { pagesAskedFor, type Result, wasCancelled } from '../protocol/result.ts';
import type { ModelFormat, SaveFormat } from '../protocol/save-formats.ts';
import { BUILTIN_ENGINE } from '../protocol/settings.ts';
import { submitAndWait, type WaitOptions } from './client.ts';
import type { Connection } from './connection.ts';

type SaveOptions = Pick<WaitOptions, 'password' | 'onProgress'>;

/** Pages that are not in the cache are read again, however long that takes. */
const PATIENCE_MS = 24 * 60 * 60 * 1000;

function nothingToSave(message: string): SightbridgeError {
  return new SightbridgeError('nothing_to_save', message, 'Read the pages that you need, and save that result.');
}

async function madeByBridge(
  connection: Connection,
  result: Result,
  saveAs: ModelFormat,
  options: SaveOptions,
): Promise<Uint8Array> {
  const { home } = connection;
  const { id, name, region, pages } = result;
  if (pages.length === 0) throw nothingToSave(`The result has no pages to save as .${saveAs}.`);
  const path = savedSource(home, id);
  if (!path)
    throw new SightbridgeError('source_gone', 'The source of this result is not kept.', 'Read the file again.');
  const range = wasCancelled(result) ? formatPages(pages.map(({ number }) => number)) : pagesAskedFor(result);
  const reading = { source: { path }, name, region, pages: range, forceOcr: requestOf(home, id)?.forceOcr };
  const submission = { ...reading, kind: 'save', saveAs, password: options.password } as const;
  const outcome = await submitAndWait(connection, submission, { ...options, timeoutMs: PATIENCE_MS });
  if ('pending' in outcome)
    throw new SightbridgeError('unfinished', 'The bridge stopped before the file was made.', 'Save it again.');
  const { id: saveId, status, error } = outcome.result;
  try {
    if (error && status === 'failed') throw errorFrom(error);
    return readFileSync(savedFile(home, saveId, saveAs));
  } finally {
    deleteResults(home, [saveId]);
  }
}

async function contentOf(
  connection: Connection,
  result: Result,
  format: SaveFormat,
  options: SaveOptions,
): Promise<string | Uint8Array> {
  if (format === 'json') return `${printableJson(result, 2)}\n`;
  if (result.status === 'failed' && !result.text)
    throw nothingToSave('The reading failed, so there is no text to save.');
  // Any other answer, such as a summary or a vision model's, is Markdown as it stands.
  const isWholeText =
    result.kind === 'read' && result.depth === 'ocr' && result.engine === BUILTIN_ENGINE && !result.outline;
  if (format === 'txt' || (format === 'md' && !isWholeText)) return `${result.text}\n`;
  return madeByBridge(connection, result, format, options);
}

export async function saveResult(
  connection: Connection,
  result: Result,
  target: SaveTarget,
  options: SaveOptions = {},
): Promise<void> {
  checkSaveTarget(target, savedSource(connection.home, result.id));
  writeTarget(target, await contentOf(connection, result, target.format, options));
}
