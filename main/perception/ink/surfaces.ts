/** Finds the backgrounds of an image: areas of even or slowly changing colour that are not strokes of large letters. */
import { blue, colourDistance, green, red } from '../../page/colour.ts';
import { areaOf, heightOf, overlapY, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Bitmap } from '../image/bitmap.ts';
import type { Surface } from '../scene.ts';
import { Equivalences } from './blobs.ts';

export interface SurfaceMap {
  surfaces: Surface[];
  /** For each pixel, one more than the index of its surface, or 0 where something is drawn. */
  owners: Int32Array;
}

interface Region extends Rect {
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

interface RowTally {
  mass: number;
  stretches: number;
  longest: number;
  end: number;
}

/** Gradients and shadows change by no more than this from pixel to pixel. */
const SMOOTH_STEP = 3;
/** As a distance, which counts the noise of one channel for less. */
const NOISY_STEP = 3;
const SAME_INK = 12;
const MIN_MASS = 60;
const MIN_HEIGHT = 9;
/** No stroke of a letter is expected to be this thick. */
const BROAD = 64;

function isEdge(a: number, b: number): boolean {
  return (
    Math.abs(green(a) - green(b)) > SMOOTH_STEP ||
    Math.abs(red(a) - red(b)) > SMOOTH_STEP ||
    Math.abs(blue(a) - blue(b)) > SMOOTH_STEP
  );
}

const isEdgeInNoise = (a: number, b: number): boolean => colourDistance(a, b) > NOISY_STEP;

function markEdges({ colours, width, height }: Bitmap, lossy: boolean): Uint8Array {
  const differ = lossy ? isEdgeInNoise : isEdge;
  const edges = new Uint8Array(colours.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const colour = colours[at];
      if (x > 0 && colour !== colours[at - 1] && differ(colour, colours[at - 1])) edges[at] = edges[at - 1] = 1;
      if (y > 0 && colour !== colours[at - width] && differ(colour, colours[at - width]))
        edges[at] = edges[at - width] = 1;
    }
  }
  return edges;
}

/** Neighbours join when equal, or when neither is at an edge: that way nothing leaks through anti-aliasing. */
function labelRegions(
  { colours, width, height }: Bitmap,
  edges: Uint8Array,
): { labels: Int32Array; masses: Int32Array } {
  const labels = new Int32Array(colours.length);
  const same = new Equivalences();
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const before = x > 0 && (colours[at] === colours[at - 1] || !(edges[at] | edges[at - 1])) ? labels[at - 1] : 0;
      const up = at - width;
      const above = y > 0 && (colours[at] === colours[up] || !(edges[at] | edges[up])) ? labels[up] : 0;
      if (before && above && before !== above) same.join(before, above);
      labels[at] = above || before || same.create();
    }
  }
  const roots = same.resolve();
  const masses = new Int32Array(roots.length);
  for (let at = 0; at < labels.length; at++) masses[(labels[at] = roots[labels[at]])]++;
  return { labels, masses };
}

function addStretch(region: Region, left: number, right: number, y: number): void {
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

function measureRegions(bitmap: Bitmap, edges: Uint8Array, labels: Int32Array, masses: Int32Array): Region[] {
  const { colours, width, height } = bitmap;
  const regions = new Map<number, Region>();
  const noRow = { mass: 0, stretches: 0, longest: 0, end: 0 };
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let left = 0, right = 0; left < width; left = right) {
      const label = labels[row + left];
      let edgeCount = 0;
      for (; right < width && labels[row + right] === label; right++) edgeCount += edges[row + right];
      if (masses[label] < MIN_MASS) continue;
      let region = regions.get(label);
      if (!region) {
        regions.set(
          label,
          (region = {
            left,
            top: y,
            right,
            bottom: y,
            label,
            colour: 0,
            mass: masses[label],
            core: 0,
            hull: 0,
            longestStretch: 0,
            mostStretches: 0,
            firstRow: noRow,
            lastRow: noRow,
          }),
        );
      }
      addStretch(region, left, right, y);
      region.core += right - left - edgeCount;
      if (right - left > region.longestStretch) {
        region.longestStretch = right - left;
        region.colour = colours[row + ((left + right) >> 1)];
      }
    }
  }
  return [...regions.values()];
}

/** A button, badge, cell or highlight: a box, perhaps with round corners, that has something drawn on it. */
function isPlate(region: Region): boolean {
  const [width, height] = [widthOf(region), heightOf(region)];
  const solidity = region.mass / region.hull;
  if (region.hull < 0.72 * areaOf(region) || solidity < 0.45) return false;
  if (region.mostStretches < 2) return width >= 8 * height && height >= MIN_HEIGHT + 3;
  const isStraight = (row: RowTally): boolean =>
    row.longest >= 0.45 * width || (width >= 2.5 * height && row.mass >= 0.7 * width);
  if (width >= 1.4 * height) return isStraight(region.firstRow) && isStraight(region.lastRow);
  return region.mostStretches >= 3 ? solidity >= 0.78 && height >= 14 : solidity >= 0.9 && height >= 14;
}

const isExactBox = (box: Region): boolean =>
  Math.min(box.firstRow.mass, box.lastRow.mass) >= 0.85 * widthOf(box) && box.hull >= 0.97 * areaOf(box);

/** A bold letter can look like a badge, but it has others of its colour and size close beside it. */
function standsAmongLetters(region: Region, index: RowIndex<Region>): boolean {
  const height = heightOf(region);
  return (
    !isExactBox(region) &&
    index
      .near(region, 0.6 * height, 0)
      .some(
        (other) =>
          colourDistance(other.colour, region.colour) <= SAME_INK &&
          overlapY(other, region) >= 0.6 * height &&
          other.core > 0.12 * other.mass &&
          widthOf(other) >= 0.1 * height &&
          heightOf(other) <= 1.6 * height &&
          widthOf(other) <= 2.5 * heightOf(other) &&
          (widthOf(region) < 2.5 * height || !isPlate(region)),
      )
  );
}

function isBackground(region: Region, index: RowIndex<Region>, { width, height }: Bitmap): boolean {
  if (heightOf(region) < MIN_HEIGHT || region.core < 0.12 * region.mass) return false;
  const meanThickness = (2 * region.mass) / Math.max(1, region.mass - region.core);
  const sidesTouched = [region.left === 0, region.top === 0, region.right === width, region.bottom === height];
  const carriesText =
    region.mostStretches >= (region.longestStretch >= 2 * BROAD ? 8 : 16) &&
    region.mass >= 0.6 * region.hull &&
    heightOf(region) >= 24;
  // Little may show of a panel that is full of cards.
  const isPanel =
    Math.min(widthOf(region), heightOf(region)) >= BROAD &&
    meanThickness >= 6 &&
    region.mostStretches >= 2 &&
    isExactBox(region);
  const isMargin = sidesTouched.filter(Boolean).length >= 3 && region.core >= 0.5 * region.mass;
  return (
    isMargin ||
    isPanel ||
    meanThickness >= BROAD ||
    ((isPlate(region) || carriesText) && !standsAmongLetters(region, index))
  );
}

export function findSurfaces(bitmap: Bitmap, lossy: boolean): SurfaceMap {
  const edges = markEdges(bitmap, lossy);
  const { labels, masses } = labelRegions(bitmap, edges);
  const regions = measureRegions(bitmap, edges, labels, masses);
  const largest = bestOf(regions, (region) => region.mass);
  const index = new RowIndex(regions);
  const sure = new Set(regions.filter((region) => region === largest || isBackground(region, index, bitmap)));
  // Guides and rules cut a highlighted row into pieces too small to tell by their shape.
  const bandOf = ({ colour, top, bottom }: Region): string => `${colour} ${top} ${bottom}`;
  const bands = new Set([...sure].map(bandOf));
  const backgrounds = regions.filter((region) => sure.has(region) || bands.has(bandOf(region)));

  const ownerOfLabel = masses.fill(0);
  backgrounds.forEach(({ label }, place) => (ownerOfLabel[label] = place + 1));
  for (let at = 0; at < labels.length; at++) labels[at] = ownerOfLabel[labels[at]];
  const surfaces = backgrounds.map((region): Surface => {
    const { left, top, right, bottom, colour } = region;
    return { left, top, right, bottom, colour, rectangular: region.hull >= 0.93 * areaOf(region) };
  });
  return { surfaces, owners: labels };
}
