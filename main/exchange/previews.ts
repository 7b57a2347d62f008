/** The window cannot decode sources, so it leaves a wish in `previews/` and the bridge saves a PNG by the source. */
import { join } from 'node:path';
import { attempt, listFolder, readText, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

/** What a wish's file holds once the bridge has begun on it. Until then it is empty. */
export const BEGUN = 'begun';

export interface PreviewWish {
  id: string;
  page: number;
  maxSide: number;
}

export function wishFile(home: Home, { id, page, maxSide }: PreviewWish): string {
  return join(home.previews, `${page}-${maxSide}-${id}`);
}

export function previewFile(home: Home, { id, page, maxSide }: PreviewWish): string {
  return join(home.sourceFolder(id), `page-${page}-${maxSide}.png`);
}

export function wishForPreview(home: Home, wish: PreviewWish): void {
  writeAtomically(wishFile(home, wish), '');
}

export function listWishes(home: Home): PreviewWish[] {
  return listFolder(home.previews).flatMap((name) => {
    const [, page, maxSide, id] = /^([1-9]\d{0,5})-([1-9]\d{0,4})-([^.].*)$/.exec(name) ?? [];
    const isOurs = id && ['', BEGUN].includes(attempt(() => readText(join(home.previews, name))) ?? 'unreadable');
    return isOurs ? [{ id, page: Number(page), maxSide: Number(maxSide) }] : [];
  });
}
