/** The window cannot decode sources, so it leaves a request in `previews/` and the bridge saves a PNG by the source. */
import { join } from 'node:path';
import { attempt, listFolder, readText, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

/** What a request's file holds once the bridge has begun on it. Until then it is empty. */
export const BEGUN = 'begun';

export interface PreviewRequest {
  id: string;
  page: number;
  maxSide: number;
}

export function previewRequestFile(home: Home, { id, page, maxSide }: PreviewRequest): string {
  return join(home.previews, `${page}-${maxSide}-${id}`);
}

export function previewFile(home: Home, { id, page, maxSide }: PreviewRequest): string {
  return join(home.sourceFolder(id), `page-${page}-${maxSide}.png`);
}

export function requestPreview(home: Home, request: PreviewRequest): void {
  writeAtomically(previewRequestFile(home, request), '');
}

export function listPreviewRequests(home: Home): PreviewRequest[] {
  return listFolder(home.previews).flatMap((name) => {
    const [, page, maxSide, id] = /^([1-9]\d{0,5})-([1-9]\d{0,4})-([^.].*)$/.exec(name) ?? [];
    const isOurs = id && ['', BEGUN].includes(attempt(() => readText(join(home.previews, name))) ?? 'unreadable');
    return isOurs ? [{ id, page: Number(page), maxSide: Number(maxSide) }] : [];
  });
}
