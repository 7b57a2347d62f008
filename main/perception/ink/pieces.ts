/** Finds the backgrounds and exact strokes of a page of any size, a piece at a time, so that memory stays bounded. */
import type { Pixels } from '../../page/pixels.ts';
import { centreY, heightOf, type Rect, shift } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import type { Surface } from '../scene.ts';
import { findSurfaces, type SurfaceMap } from './surfaces.ts';

/** Enough for A4 at 300 dpi in one piece. */
export const PIECE_PIXELS = 9_000_000;
/** Pieces overlap, so that a line up to twice this high is whole in the piece that holds its middle. */
const OVERLAP = 120;
/** Of the map of surfaces, one row in so many is kept. */
const ROW_STEP = 4;

export interface PagePiece {
  pixels: Pixels;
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

type SurfaceRow = { left: number; right: number; surface: Surface }[];

function rowOf({ owners, surfaces }: SurfaceMap, y: number): SurfaceRow {
  const row: SurfaceRow = [];
  for (let at = owners.firstOf(y); at < owners.firstOf(y + 1); at++) {
    if (owners.labels[at])
      row.push({ left: owners.lefts[at], right: owners.rights[at], surface: surfaces[owners.labels[at] - 1] });
  }
  return row;
}

export async function findBackgrounds(
  pixels: Pixels,
  lossy: boolean,
  pause: Pause,
  visit?: (piece: PagePiece) => Promise<void>,
): Promise<Backgrounds> {
  const { data, width, height, channels } = pixels;
  const count =
    width * height <= PIECE_PIXELS ? 1 : Math.ceil(height / Math.max(2 * OVERLAP, PIECE_PIXELS / width - 2 * OVERLAP));
  const surfaces: Surface[] = [];
  const rows: SurfaceRow[] = [];
  for (let index = 0; index < count; index++) {
    await pause();
    const [from, to] = [index, index + 1].map((edge) => Math.round((height * edge) / count));
    const top = Math.max(0, from - OVERLAP);
    const bottom = Math.min(height, to + OVERLAP);
    const piece = {
      data: data.subarray(top * width * channels, bottom * width * channels),
      width,
      height: bottom - top,
      channels,
    };
    const map = findSurfaces(piece, lossy);
    await visit?.({ pixels: piece, map, top, from, to });
    for (let y = rows.length * ROW_STEP; y < to; y += ROW_STEP) rows.push(rowOf(map, y - top));
    for (const surface of map.surfaces) {
      shift(surface, 0, top);
      [surface.top, surface.bottom] = [Math.max(surface.top, from), Math.min(surface.bottom, to)];
      if (heightOf(surface) > 0) surfaces.push(surface);
    }
  }
  function surfaceUnder(text: Rect): Surface | undefined {
    const votes = new Map<Surface, number>();
    for (const y of [text.top + ROW_STEP / 2, centreY(text), text.bottom - ROW_STEP / 2]) {
      const row = rows[Math.min(rows.length - 1, Math.max(0, Math.round(y / ROW_STEP)))];
      for (const { left, right, surface } of row) {
        const length =
          Math.min(right, Math.floor(text.right + ROW_STEP)) - Math.max(left, Math.floor(text.left - ROW_STEP));
        if (length > 0) votes.set(surface, (votes.get(surface) ?? 0) + length);
      }
    }
    return bestOf(votes, ([, total]) => total)?.[0];
  }
  return { surfaces, surfaceUnder };
}
