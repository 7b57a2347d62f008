/** Finds the runs of text in a bitmap by their ink. */
import type { Pause } from '../contract.ts';
import { heightOf, type Rect, RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import type { Bitmap } from '../image/bitmap.ts';
import type { Run, Scene } from '../scene.ts';
import { bestOf } from '../../page/statistics.ts';
import { findBlobs, type Labelling } from './blobs.ts';
import { type Chain, chainGlyphs } from './chains.ts';
import { maskInk, measureContrast } from './contrast.ts';
import { cutRun } from './cutting.ts';
import { dropDust } from './dust.ts';
import { type Glyph, sortBlobs, typicalHeight } from './glyphs.ts';
import { joinChains } from './joining.ts';
import { ERASED, removeLinework } from './linework.ts';
import { claimPlates } from './plates.ts';
import { measureSlant } from './slant.ts';
import { findStacks } from './stacks.ts';
import { findSurfaces, type SurfaceMap } from './surfaces.ts';
import { dropUnderlines } from './underlines.ts';
import { liftUnderscores } from './underscores.ts';

/** In glyph heights. A highlight is lower, and text runs on across its sides. */
const MIN_PANE_HEIGHT = 8;
const MIN_DRAWING_HEIGHT = 2;
/** A glyph below this share of the tallest in its chain may be a label beside a drawing. */
const LABEL_HEIGHT = 0.5;

/** The parts of a pane's sides that are in view, and not behind a dialog. */
function visibleSides({ surfaces, owners }: SurfaceMap, width: number, glyphHeight: number): Rect[] {
  return surfaces.flatMap((surface, index) => {
    const sides: Rect[] = [];
    // The side of a scanned picture is not quite straight.
    const inset = Math.min(Math.round(glyphHeight / 2), widthOf(surface) >> 1);
    for (const [x, inside] of [
      [surface.left, surface.left + inset],
      [surface.right - 1, surface.right - 1 - inset],
    ]) {
      const isOwn = (y: number): boolean =>
        owners[y * width + x] === index + 1 || owners[y * width + inside] === index + 1;
      for (let top = surface.top, bottom = top; top < surface.bottom; top = ++bottom) {
        while (bottom < surface.bottom && isOwn(bottom)) bottom++;
        if (bottom - top >= MIN_PANE_HEIGHT * glyphHeight) sides.push({ left: x, right: x + 1, top, bottom });
      }
    }
    return sides;
  });
}

/** Whether there is plain background above and below. */
function standsClear({ left, top, right, bottom }: Rect, { owners }: SurfaceMap, width: number): boolean {
  let clear = 0;
  for (const y of [top - 2, bottom + 1]) for (let x = left; x < right; x++) if (owners[y * width + x]) clear++;
  return clear >= 1.9 * (right - left);
}

function findInk(
  bitmap: Bitmap,
  map: SurfaceMap,
  lossy: boolean,
): Labelling & { contrast: Uint8Array; mask: Uint8Array } {
  const contrast = measureContrast(bitmap, map.owners);
  const mask = maskInk(contrast, bitmap.width, lossy);
  return { contrast, mask, ...findBlobs(mask, bitmap.width) };
}

export async function surveyInk(bitmap: Bitmap, lossy: boolean, pause: Pause): Promise<Scene> {
  const map = findSurfaces(bitmap, lossy);
  await pause();
  let ink = findInk(bitmap, map, lossy);
  if (claimPlates(ink.blobs, ink.labels, bitmap, map, lossy)) ink = findInk(bitmap, map, lossy);
  const { contrast, mask } = ink;
  const glyphHeight = typicalHeight(ink.blobs);
  await pause();
  const { labels, blobs, rules } = removeLinework(mask, bitmap.width, ink, glyphHeight);
  for (let at = mask.indexOf(ERASED); at >= 0; at = mask.indexOf(ERASED, at + 1)) contrast[at] = 0;
  const sheet = { ...bitmap, contrast, labels };
  const { glyphs, pictures } = sortBlobs(blobs, sheet, glyphHeight);
  await pause();
  const dividers = new RowIndex([
    ...visibleSides(map, bitmap.width, glyphHeight),
    ...rules.filter((rule) => heightOf(rule) > widthOf(rule)),
  ]);
  const toRuns = (members: Glyph[]): Run[] => {
    const { chains, aloof } = chainGlyphs(members, glyphHeight, dividers);
    return [...joinChains(chains, glyphHeight, dividers), ...aloof].flatMap((chain) => {
      const run = cutRun(chain, sheet, map, lossy);
      return run ? { ...run, parts: partsOf(chain) } : [];
    });
  };
  const partsOf = (chain: Chain): Run[] => {
    const tallest = heightOf(bestOf(chain.glyphs, heightOf) as Glyph);
    return tallest < MIN_DRAWING_HEIGHT * glyphHeight
      ? []
      : toRuns(chain.glyphs.filter((glyph) => heightOf(glyph) < LABEL_HEIGHT * tallest));
  };
  // A window on a wallpaper, or the label of a chart, lies within the picture's bounds yet is no part of it.
  const isPartOf = (picture: Rect, run: Run): boolean =>
    shareInside(run, picture) > 0.8 &&
    !standsClear(run, map, bitmap.width) &&
    !(run.surface?.rectangular && shareInside(picture, run.surface) < 0.9);
  const letters = liftUnderscores(
    dropUnderlines(dropDust(glyphs, glyphHeight), rules, glyphHeight),
    sheet,
    glyphHeight,
  );
  const slant = measureSlant(letters, glyphHeight);
  const stacks = slant.sideways ? [] : findStacks(letters, glyphHeight);
  const stacked = new Set(stacks.flatMap((stack) => stack.glyphs));
  const turned = stacks.flatMap((stack) => {
    const run = cutRun(stack, sheet, map, lossy);
    return run ? { ...run, turned: true, parts: toRuns(stack.glyphs) } : [];
  });
  const runs = [...toRuns(letters.filter((glyph) => !stacked.has(glyph))), ...turned].filter(
    (run) => !pictures.some((picture) => isPartOf(picture, run)),
  );
  return {
    runs,
    rules,
    surfaces: map.surfaces,
    ...slant,
    pictures: pictures.map(({ left, top, right, bottom }) => ({ left, top, right, bottom })),
  };
}
