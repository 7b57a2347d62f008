/** Finds the runs of text in a bitmap by their ink. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { heightOf, type Rect, RowIndex, shareInside, widthOf } from '../geometry.ts';
import type { Bitmap } from '../image/bitmap.ts';
import type { Scene, Surface } from '../scene.ts';
import { findBlobs } from './blobs.ts';
import { chainGlyphs } from './chains.ts';
import { inkFloor, maskInk, measureContrast } from './contrast.ts';
import { cutRun } from './cutting.ts';
import { sortBlobs, typicalHeight } from './glyphs.ts';
import { joinChains } from './joining.ts';
import { removeLinework } from './linework.ts';
import { measureSlant } from './slant.ts';
import { findSurfaces } from './surfaces.ts';

/** In glyph heights. A highlight is lower, and text runs on across its sides. */
const MIN_PANE_HEIGHT = 8;

/** The upright lines that no run crosses: rules, and the sides of panes. */
function findDividers(rules: Rect[], surfaces: Surface[], glyphHeight: number): RowIndex<Rect> {
  const sides = surfaces.filter((surface) => surface.rectangular && heightOf(surface) >= MIN_PANE_HEIGHT * glyphHeight)
    .flatMap(({ left, right, top, bottom }) => [left, right].map((x) => ({ left: x, right: x, top, bottom })));
  return new RowIndex([...sides, ...rules.filter((rule) => heightOf(rule) > widthOf(rule))]);
}

export async function surveyInk(bitmap: Bitmap, lossy: boolean, signal?: AbortSignal): Promise<Scene> {
  const pause = async (): Promise<void> => {
    await yieldToEventLoop();
    signal?.throwIfAborted();
  };
  const map = findSurfaces(bitmap);
  await pause();
  const contrast = measureContrast(bitmap, map.owners);
  const mask = maskInk(contrast, bitmap.width, inkFloor(contrast, lossy));
  const ink = findBlobs(mask, bitmap.width);
  const glyphHeight = typicalHeight(ink.blobs);
  await pause();
  const { labels, blobs, rules } = removeLinework(mask, bitmap.width, ink, glyphHeight);
  const sheet = { ...bitmap, contrast, labels };
  const { glyphs, pictures } = sortBlobs(blobs, sheet, glyphHeight);
  await pause();
  const dividers = findDividers(rules, map.surfaces, glyphHeight);
  const { chains, aloof } = chainGlyphs(glyphs, glyphHeight, dividers);
  const runs = [...joinChains(chains, glyphHeight, dividers), ...aloof]
    .flatMap((chain) => cutRun(chain, sheet, map, lossy) ?? [])
    // A window on a wallpaper lies within the picture's bounds, yet is no part of it.
    .filter((run) => !pictures.some((picture) => shareInside(run, picture) > 0.8
      && !(run.surface?.rectangular && shareInside(picture, run.surface) < 0.9)));
  return {
    runs, rules, surfaces: map.surfaces, ...measureSlant(glyphs, glyphHeight),
    pictures: pictures.map(({ left, top, right, bottom }) => ({ left, top, right, bottom })),
  };
}
