/** Finds the backgrounds of an image: areas of even or slowly changing colour that are not strokes of large letters. */
import { colourDistance } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { areaOf, heightOf, overlapY, RowIndex, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Surface } from '../scene.ts';
import { type EvenRegion, findRegions, type RowTally } from './regions.ts';
import type { Stretches } from './stretches.ts';

export interface SurfaceMap {
  surfaces: Surface[];
  /** Each is labelled with one more than the index of its surface, or 0 where something is drawn. */
  owners: Stretches;
}

const SAME_INK = 12;

const MIN_HEIGHT = 9;
/** No stroke of a letter is expected to be this thick. */
const BROAD = 64;

/** A button, badge, cell or highlight: a box, perhaps with round corners, that has something drawn on it. */
function isPlate(region: EvenRegion): boolean {
  const [width, height] = [widthOf(region), heightOf(region)];
  const solidity = region.mass / region.hull;
  if (region.hull < 0.72 * areaOf(region) || solidity < 0.45) return false;
  if (region.mostStretches < 2) return width >= 8 * height && height >= MIN_HEIGHT + 3;
  const isStraight = (row: RowTally): boolean =>
    row.longest >= 0.45 * width || (width >= 2.5 * height && row.mass >= 0.7 * width);
  if (width >= 1.4 * height) return isStraight(region.firstRow) && isStraight(region.lastRow);
  return region.mostStretches >= 3 ? solidity >= 0.78 && height >= 14 : solidity >= 0.9 && height >= 14;
}

const isExactBox = (box: EvenRegion): boolean =>
  Math.min(box.firstRow.mass, box.lastRow.mass) >= 0.85 * widthOf(box) && box.hull >= 0.97 * areaOf(box);

/** A bold letter can look like a badge, but it has others of its colour and size close beside it. */
function standsAmongLetters(region: EvenRegion, index: RowIndex<EvenRegion>): boolean {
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

function isBackground(region: EvenRegion, index: RowIndex<EvenRegion>, { width, height }: Pixels): boolean {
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

export function findSurfaces(pixels: Pixels, lossy: boolean): SurfaceMap {
  const { regions, stretches, labelCount } = findRegions(pixels, lossy);
  const largest = bestOf(regions, (region) => region.mass);
  const index = new RowIndex(regions);
  const sure = new Set(regions.filter((region) => region === largest || isBackground(region, index, pixels)));
  // Guides and rules cut a highlighted row into pieces too small to tell by their shape.
  const bandOf = ({ colour, top, bottom }: EvenRegion): string => `${colour} ${top} ${bottom}`;
  const bands = new Set([...sure].map(bandOf));
  const backgrounds = regions.filter((region) => sure.has(region) || bands.has(bandOf(region)));

  const ownerOfLabel = new Int32Array(labelCount);
  backgrounds.forEach(({ label }, place) => (ownerOfLabel[label] = place + 1));
  stretches.relabel(ownerOfLabel);
  const surfaces = backgrounds.map((region): Surface => {
    const { left, top, right, bottom, colour } = region;
    return { left, top, right, bottom, colour, rectangular: region.hull >= 0.93 * areaOf(region) };
  });
  return { surfaces, owners: stretches };
}
