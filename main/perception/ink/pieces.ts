/** Finds the backgrounds and exact strokes of a page of any size, a piece at a time, so that memory stays bounded. */
import type { Pixels } from '../../page/pixels.ts';
import { centreY, heightOf, move, type Rect } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { type Bitmap, cutBitmap } from '../image/bitmap.ts';
import type { Surface } from '../scene.ts';
import { findSurfaces, type SurfaceMap } from './surfaces.ts';

/** Enough for A4 at 300 dpi in one piece. */
export const PIECE_PIXELS = 9_000_000;
/** Pieces overlap, so that a line up to twice this high is whole in the piece that holds its middle. */
const OVERLAP = 120;
/** Of the map of surfaces, one row in so many is kept. */
const ROW_STEP = 4;

export interface Piece {
  bitmap: Bitmap;
  map: SurfaceMap;
  /** The row of the page that it starts at, and the rows that it answers for. */
  top: number;
  from: number;
  to: number;
}

export interface Backgrounds {
  surfaces: Surface[];
  surfaceUnder(text: Rect): Surface | undefined;
}

export async function findBackgrounds(
  pixels: Pixels,
  lossy: boolean,
  pause: Pause,
  visit?: (piece: Piece) => Promise<void>,
): Promise<Backgrounds> {
  const { width, height } = pixels;
  const count =
    width * height <= PIECE_PIXELS ? 1 : Math.ceil(height / Math.max(2 * OVERLAP, PIECE_PIXELS / width - 2 * OVERLAP));
  const surfaces: Surface[] = [];
  const rows: { owners: Int32Array; surfaces: Surface[] }[] = [];
  for (let index = 0; index < count; index++) {
    await pause();
    const [from, to] = [index, index + 1].map((edge) => Math.round((height * edge) / count));
    const top = Math.max(0, from - OVERLAP);
    const bitmap = cutBitmap(pixels, { left: 0, right: width, top, bottom: Math.min(height, to + OVERLAP) });
    const map = findSurfaces(bitmap, lossy);
    await visit?.({ bitmap, map, top, from, to });
    for (let y = rows.length * ROW_STEP; y < to; y += ROW_STEP)
      rows.push({ owners: map.owners.slice((y - top) * width, (y - top + 1) * width), surfaces: map.surfaces });
    for (const surface of map.surfaces) {
      move(surface, 0, top);
      [surface.top, surface.bottom] = [Math.max(surface.top, from), Math.min(surface.bottom, to)];
      if (heightOf(surface) > 0) surfaces.push(surface);
    }
  }
  function surfaceUnder(text: Rect): Surface | undefined {
    const votes = new Map<Surface, number>();
    for (const y of [text.top + ROW_STEP / 2, centreY(text), text.bottom - ROW_STEP / 2]) {
      const row = rows[Math.min(rows.length - 1, Math.max(0, Math.round(y / ROW_STEP)))];
      for (const owner of row.owners.subarray(Math.max(0, text.left - ROW_STEP), text.right + ROW_STEP)) {
        if (owner) votes.set(row.surfaces[owner - 1], (votes.get(row.surfaces[owner - 1]) ?? 0) + 1);
      }
    }
    return bestOf(votes, ([, total]) => total)?.[0];
  }
  return { surfaces, surfaceUnder };
}
