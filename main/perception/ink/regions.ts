/** Cuts a picture into regions of even or slowly changing colour, and measures them. */
import { apart, colourDistance } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import type { Rect } from '../../page/rect.ts';
import { asWords, ColourRow } from '../image/rows.ts';
import { Equivalences, Stretches } from './stretches.ts';

export interface EvenRegion extends Rect {
  label: number;
  colour: number;
  mass: number;
  /** Pixels with no edge beside them. Thin strokes have none. */
  core: number;
  /** Its area with the holes in each row filled. */
  hull: number;
  longestStretch: number;
  mostStretches: number;
  firstRow: RowTally;
  lastRow: RowTally;
}

export interface RowTally {
  mass: number;
  stretches: number;
  longest: number;
  end: number;
}

/** Gradients and shadows change by no more than this from pixel to pixel. */
const SMOOTH_STEP = 3;
/** As a distance, which counts the noise of one channel for less. */
const NOISY_STEP = 3;
const MIN_MASS = 60;

const isEdge = (a: number, b: number, lossy: boolean): boolean =>
  a !== b && (lossy ? colourDistance(a, b) > NOISY_STEP : apart(a, b) > SMOOTH_STEP);

/** 1 on both sides of each edge. */
function markEdges(pixels: Pixels, lossy: boolean): Uint8Array {
  const { width, height } = pixels;
  const edges = new Uint8Array(width * height);
  const rows = [new ColourRow(pixels), new ColourRow(pixels)];
  for (let y = 0; y < height; y++) {
    const { ends, colours, count } = rows[y & 1].read(y);
    const above = y > 0 ? rows[1 - (y & 1)] : rows[0];
    for (let own = 0, other = 0, at = y * width; own < count;) {
      const end = Math.min(ends[own], above.ends[other]);
      if (isEdge(colours[own], above.colours[other], lossy))
        for (; at < y * width + end; at++) edges[at] = edges[at - width] = 1;
      at = y * width + end;
      if (above.ends[other] === end) other++;
      if (ends[own] === end && ++own < count && isEdge(colours[own], colours[own - 1], lossy))
        edges[at] = edges[at - 1] = 1;
    }
  }
  return edges;
}

/** Neighbours join when equal, or when neither is at an edge: that way nothing leaks through anti-aliasing. */
function labelRegions(pixels: Pixels, edges: Uint8Array): { stretches: Stretches; labelCount: number } {
  const { width, height } = pixels;
  const [stretches, same, row] = [new Stretches(), new Equivalences(), new ColourRow(pixels)];
  const joinsAbove = (from: number, to: number): boolean => {
    for (let at = from; at < to; at++)
      if (!(edges[at] | edges[at - width]) || colourAt(pixels, at) === colourAt(pixels, at - width)) return true;
    return false;
  };
  for (let y = 0; y < height; y++) {
    const { ends, count } = row.read(y);
    const start = y * width;
    const end = stretches.count;
    for (let own = 0, left = 0, above = stretches.firstOf(y - 1); own < count; own++) {
      const right = ends[own];
      if (right < width && !(edges[start + right] | edges[start + right - 1])) continue;
      const { lefts, rights, labels } = stretches;
      let label = 0;
      for (; above < end && lefts[above] < right; above++) {
        if (
          labels[above] !== label &&
          joinsAbove(start + Math.max(left, lefts[above]), start + Math.min(right, rights[above]))
        ) {
          if (label) same.join(label, labels[above]);
          else label = labels[above];
        }
        if (rights[above] > right) break;
      }
      stretches.add(y, left, right, label || same.create());
      left = right;
    }
  }
  const roots = same.resolve();
  stretches.relabel(roots);
  return { stretches, labelCount: roots.length };
}

function addStretch(region: EvenRegion, left: number, right: number, y: number): void {
  if (region.bottom <= y) {
    region.bottom = y + 1;
    region.lastRow = { mass: 0, stretches: 0, longest: 0, end: left };
    if (y === region.top) region.firstRow = region.lastRow;
  }
  const row = region.lastRow;
  region.hull += right - row.end;
  row.end = right;
  row.mass += right - left;
  row.longest = Math.max(row.longest, right - left);
  region.mostStretches = Math.max(region.mostStretches, ++row.stretches);
  region.left = Math.min(region.left, left);
  region.right = Math.max(region.right, right);
}

function countEdges(edges: DataView, from: number, to: number): number {
  let count = 0;
  let at = from;
  // The multiplication adds a word's four bytes up in its highest.
  for (; at + 4 <= to; at += 4) count += Math.imul(edges.getInt32(at), 0x01010101) >>> 24;
  for (; at < to; at++) count += edges.getUint8(at);
  return count;
}

function emptyRegion(label: number, mass: number, left: number, top: number): EvenRegion {
  const noRow = { mass: 0, stretches: 0, longest: 0, end: 0 };
  return {
    left,
    top,
    right: left,
    bottom: top,
    label,
    colour: 0,
    mass,
    core: 0,
    hull: 0,
    longestStretch: 0,
    mostStretches: 0,
    firstRow: noRow,
    lastRow: noRow,
  };
}

export interface Regions {
  /** Those that are large enough to matter. */
  regions: EvenRegion[];
  /** They cover the picture, each with the label of its region. */
  stretches: Stretches;
  labelCount: number;
}

export function findRegions(pixels: Pixels, lossy: boolean): Regions {
  const edges = markEdges(pixels, lossy);
  const { stretches, labelCount } = labelRegions(pixels, edges);
  const { lefts, rights, labels } = stretches;
  const [masses, places, words] = [new Int32Array(labelCount), new Int32Array(labelCount), asWords(edges)];
  for (let at = 0; at < stretches.count; at++) masses[labels[at]] += rights[at] - lefts[at];
  const regions: EvenRegion[] = [];
  for (let y = 0, at = 0; y < pixels.height; y++) {
    for (const row = y * pixels.width, end = stretches.firstOf(y + 1); at < end; at++) {
      const label = labels[at];
      if (masses[label] < MIN_MASS) continue;
      const left = lefts[at];
      while (at + 1 < end && labels[at + 1] === label) at++;
      const right = rights[at];
      places[label] ||= regions.push(emptyRegion(label, masses[label], left, y));
      const region = regions[places[label] - 1];
      addStretch(region, left, right, y);
      region.core += right - left - countEdges(words, row + left, row + right);
      if (right - left <= region.longestStretch) continue;
      region.longestStretch = right - left;
      region.colour = colourAt(pixels, row + ((left + right) >> 1));
    }
  }
  return { regions, stretches, labelCount };
}
