import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { checkId } from '../exchange/ids.ts';
import { previewFile, previewRequestFile, requestPreview } from '../exchange/previews.ts';
import { savedSource } from '../exchange/sources.ts';
import type { Connection } from './connection.ts';
import { waitWhileAlive } from './waiting.ts';

const TIMEOUT_MS = 60_000;

/** The path of a PNG of one page of a result's source, where there can be one. */
export async function fetchPreview(
  connection: Connection,
  id: string,
  size: { page: number; maxSide: number },
): Promise<string | undefined> {
  const { home } = connection;
  const request = { id: checkId(id), page: size.page, maxSide: size.maxSide };
  const path = previewFile(home, request);
  if (!existsSync(path) && savedSource(home, id)) {
    requestPreview(home, request);
    const check = (): true | undefined => !existsSync(previewRequestFile(home, request)) || undefined;
    await waitWhileAlive(connection, {
      folder: home.previews,
      fileName: basename(previewRequestFile(home, request)),
      timeoutMs: TIMEOUT_MS,
      check,
    });
  }
  return existsSync(path) ? path : undefined;
}
