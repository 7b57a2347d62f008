/** The ink of one glyph, within its run's image. */
import type { Glyph, GlyphRun } from './glyph.ts';

export interface Patch {
  run: GlyphRun;
  left: number;
  width: number;
  top: number;
  height: number;
  peak: number;
  /** How many of its columns have ink. */
  inkWidth: number;
  /** Every row of it has ink. */
  isUnbroken: boolean;
}

/** As a share of the glyph's strongest ink. */
const INKED = 0.4;

export function toPatch(run: GlyphRun, glyph: Glyph): Patch {
  const { ink, box } = run.image;
  // Only the whole columns: the one on an edge may hold a neighbour's ink.
  const left = Math.max(0, Math.ceil(glyph.left - box.x));
  const width = Math.min(box.width, Math.floor(glyph.right - box.x)) - left;
  const rows = Array.from({ length: box.height }, (_, y) => {
    let strongest = 0;
    for (let x = left; x < left + width; x++) strongest = Math.max(strongest, ink[y * box.width + x]);
    return strongest;
  });
  const peak = Math.max(1, ...rows);
  const top = rows.findIndex((value) => value > INKED * peak);
  let inkWidth = 0;
  for (let x = left; x < left + width; x++) {
    let y = 0;
    while (y < box.height && ink[y * box.width + x] <= INKED * peak) y++;
    if (y < box.height) inkWidth++;
  }
  const height = rows.findLastIndex((value) => value > INKED * peak) + 1 - top;
  const isUnbroken = rows.slice(top, top + height).every((value) => value > INKED * peak);
  return { run, left, width, inkWidth, isUnbroken, top, height, peak };
}
