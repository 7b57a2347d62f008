import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { checkId } from '../exchange/ids.ts';
import { previewFile, wishFile, wishForPreview } from '../exchange/previews.ts';
import { savedSource } from '../exchange/sources.ts';
import type { Connection } from './connection.ts';
import { keepVigil } from './vigil.ts';

const TIMEOUT_MS = 60_000;

/** The path of a PNG of one page of a result's source, where there can be one. */
export async function fetchPreview(
  connection: Connection,
  id: string,
  size: { page: number; maxSide: number },
): Promise<string | undefined> {
  const { home } = connection;
  const wish = { id: checkId(id), page: size.page, maxSide: size.maxSide };
  const path = previewFile(home, wish);
  if (!existsSync(path) && savedSource(home, id)) {
    wishForPreview(home, wish);
    const check = (): true | undefined => !existsSync(wishFile(home, wish)) || undefined;
    await keepVigil(connection, {
      folder: home.previews,
      fileName: basename(wishFile(home, wish)),
      timeoutMs: TIMEOUT_MS,
      check,
    });
  }
  return existsSync(path) ? path : undefined;
}
