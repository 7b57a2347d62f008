/** Finds the runs of text in a bitmap by their ink. */
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { heightOf, type Rect, RowIndex, shareInside, widthOf } from '../geometry.ts';
import type { Bitmap } from '../image/bitmap.ts';
import type { Scene } from '../scene.ts';
import { findBlobs } from './blobs.ts';
import { chainGlyphs } from './chains.ts';
import { maskInk, measureContrast } from './contrast.ts';
import { cutRun } from './cutting.ts';
import { sortBlobs, typicalHeight } from './glyphs.ts';
import { joinChains } from './joining.ts';
import { ERASED, removeLinework } from './linework.ts';
import { measureSlant } from './slant.ts';
import { findSurfaces, type SurfaceMap } from './surfaces.ts';

/** In glyph heights. A highlight is lower, and text runs on across its sides. */
const MIN_PANE_HEIGHT = 8;

/** The parts of a pane's sides that are in view, and not behind a dialog. */
function visibleSides({ surfaces, owners }: SurfaceMap, width: number, glyphHeight: number): Rect[] {
  return surfaces.flatMap((surface, index) => {
    const sides: Rect[] = [];
    for (const x of [surface.left, surface.right - 1]) {
      for (let top = surface.top, bottom = top; top < surface.bottom; top = ++bottom) {
        while (bottom < surface.bottom && owners[bottom * width + x] === index + 1) bottom++;
        if (bottom - top >= MIN_PANE_HEIGHT * glyphHeight) sides.push({ left: x, right: x + 1, top, bottom });
      }
    }
    return sides;
  });
}

export async function surveyInk(bitmap: Bitmap, lossy: boolean, signal?: AbortSignal): Promise<Scene> {
  const pause = async (): Promise<void> => {
    await yieldToEventLoop();
    signal?.throwIfAborted();
  };
  const map = findSurfaces(bitmap);
  await pause();
  const contrast = measureContrast(bitmap, map.owners);
  const mask = maskInk(contrast, bitmap.width, lossy);
  const ink = findBlobs(mask, bitmap.width);
  const glyphHeight = typicalHeight(ink.blobs);
  await pause();
  const { labels, blobs, rules } = removeLinework(mask, bitmap.width, ink, glyphHeight);
  for (let at = mask.indexOf(ERASED); at >= 0; at = mask.indexOf(ERASED, at + 1)) contrast[at] = 0;
  const sheet = { ...bitmap, contrast, labels };
  const { glyphs, pictures } = sortBlobs(blobs, sheet, glyphHeight);
  await pause();
  const dividers = new RowIndex([...visibleSides(map, bitmap.width, glyphHeight), ...rules.filter((rule) => heightOf(rule) > widthOf(rule))]);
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
