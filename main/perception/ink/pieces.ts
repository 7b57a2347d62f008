/** Finds the backgrounds of a page of any size, a piece at a time, so that memory stays bounded. */
import type { Pixels } from '../../page/pixels.ts';
import { centreY, heightOf, move, type Rect } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { cutBitmap } from '../image/bitmap.ts';
import type { Surface } from '../scene.ts';
import { findSurfaces, type SurfaceMap } from './surfaces.ts';

/** Enough for A4 at 300 dpi in one piece. */
export const PIECE_PIXELS = 9_000_000;
/** Pieces overlap, so that a line up to twice this high is whole in the piece that holds its middle. */
const OVERLAP = 120;

function surfaceUnder(
  rect: Rect,
  { owners, surfaces }: SurfaceMap,
  width: number,
  offset: number,
): Surface | undefined {
  const votes = new Map<number, number>();
  for (const y of [rect.top, (rect.top + rect.bottom) >> 1, rect.bottom - 1]) {
    const row = (y - offset) * width;
    for (const owner of owners.subarray(Math.max(0, row + rect.left), Math.max(0, row + rect.right)))
      if (owner) votes.set(owner, (votes.get(owner) ?? 0) + 1);
  }
  let owner = bestOf(votes, ([, count]) => count)?.[0];
  for (let at = (rect.top - offset) * width + rect.left; !owner && at >= 0; at--) owner = owners[at];
  return surfaces[(owner || 1) - 1];
}

/** Also gives each text the surface that it stands on. */
export async function findSurfacesUnder(
  texts: (Rect & { surface?: Surface })[],
  pixels: Pixels,
  lossy: boolean,
  pause: Pause,
): Promise<Surface[]> {
  const { width, height } = pixels;
  const count =
    width * height <= PIECE_PIXELS ? 1 : Math.ceil(height / Math.max(2 * OVERLAP, PIECE_PIXELS / width - 2 * OVERLAP));
  const surfaces: Surface[] = [];
  for (let piece = 0; piece < count; piece++) {
    await pause();
    const [from, to] = [piece, piece + 1].map((edge) => Math.round((height * edge) / count));
    const top = Math.max(0, from - OVERLAP);
    const map = findSurfaces(
      cutBitmap(pixels, { left: 0, right: width, top, bottom: Math.min(height, to + OVERLAP) }),
      lossy,
    );
    for (const text of texts)
      if (centreY(text) >= from && centreY(text) < to) text.surface = surfaceUnder(text, map, width, top);
    for (const surface of map.surfaces) {
      move(surface, 0, top);
      [surface.top, surface.bottom] = [Math.max(surface.top, from), Math.min(surface.bottom, to)];
      if (heightOf(surface) > 0) surfaces.push(surface);
    }
  }
  return surfaces;
}
