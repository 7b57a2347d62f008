/** Finds the areas of one colour that lie behind text, a line at a time, so that a wrapped selection keeps its steps. */
import { apart, chromaOf } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import {
  boundsOf,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  shareInside,
  wholeRectOf,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, shareOf, splitWhere } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';
import { hueFamilyOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { Segment } from '../layout/segment.ts';

type Area = Rect & { colour: number };

export interface Backing extends Area {
  /** Its stretch along each line of text. */
  rows: Rect[];
}

/** The palest line of a diff has this much colour. */
export const FAINTEST = 11;
/** Allows for the noise of a JPEG, which grows with the colour. */
export function isLike(colour: number, other: number): boolean {
  if (colour === other) return true;
  const difference = apart(colour, other);
  return difference <= 6 || (difference <= 4 + chromaOf(colour) / 4 && hueFamilyOf(colour) === hueFamilyOf(other));
}
/** In text heights. A taller area is a pane. */
const TALLEST = 40;
const SAMPLES = 24;
const PROBES = 10;
const MOST_ROWS = 400;
/** A close crop may be mostly band, so its commonest colour need not be its background. */
const FEW_LINES = 12;
const SEGMENTS_AT_ONCE = 100;

export function gridSamplesOf(pixels: Pixels, rect: Rect, across: number, down: number): number[] {
  const colours: number[] = [];
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      const x = Math.floor(rect.left + ((column + 0.5) * widthOf(rect)) / across);
      const y = Math.floor(rect.top + ((row + 0.5) * heightOf(rect)) / down);
      if (x >= 0 && y >= 0 && x < pixels.width && y < pixels.height)
        colours.push(colourAt(pixels, y * pixels.width + x));
    }
  }
  return colours;
}

export const rowOf = (pixels: Pixels, { left, right }: Rect, top: number): number[] =>
  gridSamplesOf(pixels, { left, right, top, bottom: top + 1 }, SAMPLES, 1);

/** The colour that most samples are near. */
export function commonest(colours: number[]): number {
  const candidates = new Set(colours.filter((_, index) => index % 7 === 0));
  const near = (colour: number): number[] => colours.filter((other) => isLike(colour, other));
  return medianColour(near(bestOf(candidates, (colour) => near(colour).length) ?? 0));
}

/** Stretches of a segment, about a letter at a time, that have one coloured background. */
function seedsOf(pixels: Pixels, segment: Segment): Area[] {
  const step = Math.max(4, 0.7 * heightOf(segment));
  const cells = Array.from({ length: Math.ceil(widthOf(segment) / step) }, (_, index): Area => {
    const left = segment.left + index * step;
    const cell = {
      left,
      right: Math.min(segment.right, left + step),
      top: segment.top - 1,
      bottom: segment.bottom + 1,
    };
    const colours = gridSamplesOf(pixels, cell, 5, 8);
    const isPlain = colours.filter((colour) => chromaOf(colour) < FAINTEST).length > 0.4 * colours.length;
    return { ...cell, colour: isPlain ? 0 : commonest(colours) };
  });
  return splitWhere(cells, (a, b) => !isLike(a.colour, b.colour))
    .filter((run) => run.length >= 2 && chromaOf(run[0].colour) >= FAINTEST)
    .map((run) => ({ ...boundsOf(run), colour: medianColour(run.map(({ colour }) => colour)) }));
}

function edgeFrom(start: number, step: number, holds: (at: number) => boolean, gap: number): number {
  let last = start;
  for (let at = start + step; Math.abs(at - last) <= gap; at += step) if (holds(at)) last = at;
  return last;
}

/** Spreads a seed to the edges of its colour. Letters and darker words of the same hue do not stop it. */
function grown(pixels: Pixels, seed: Area): Backing {
  const { colour } = seed;
  const isOwn = (other: number): boolean => isLike(colour, other);
  const isDeeper = (other: number): boolean =>
    chromaOf(other) > chromaOf(colour) && hueFamilyOf(other) === hueFamilyOf(colour);
  const rowHolds = (y: number): boolean => rowOf(pixels, seed, y).filter(isOwn).length >= 0.25 * SAMPLES;
  const [top, last] = [-1, 1].map((step) => edgeFrom(Math.round(centreY(seed)), step, rowHolds, 0.6 * heightOf(seed)));
  const band = { top: Math.max(top, seed.top - 1), bottom: Math.min(last + 1, seed.bottom + 1) };
  const probes = Array.from({ length: PROBES }, (_, at) =>
    Math.floor(band.top + ((at + 0.5) * (band.bottom - band.top)) / PROBES),
  ).filter((y) => y >= 0 && y < pixels.height);
  const columnHolds = (x: number): boolean => {
    let held = 0;
    for (let at = 0; x >= 0 && x < pixels.width && at < probes.length; at++) {
      const other = colourAt(pixels, probes[at] * pixels.width + x);
      if ((isOwn(other) || isDeeper(other)) && ++held >= 0.2 * probes.length) return true;
    }
    return false;
  };
  const [left, end] = [-1, 1].map((step) =>
    edgeFrom((seed.left + seed.right) >> 1, step, columnHolds, Math.max(3, 0.35 * heightOf(seed))),
  );
  return { left, right: end + 1, top, bottom: last + 1, colour, rows: [{ ...band, left, right: end + 1 }] };
}

function joined(patches: Backing[]): Backing[] {
  const wholes: Backing[] = [];
  for (const patch of patches.toSorted((a, b) => a.rows[0].top - b.rows[0].top)) {
    const whole = wholes.find(
      (other) =>
        isLike(other.colour, patch.colour) &&
        overlapX(other, patch) > -0.7 * heightOf(patch.rows[0]) &&
        overlapY(other, patch) >= -2,
    );
    if (whole) Object.assign(whole, boundsOf([whole, patch]), { rows: [...whole.rows, ...patch.rows] });
    else wholes.push(patch);
  }
  return wholes;
}

export async function findTextBackings({ pixels, segments, pause }: ReadScene): Promise<Backing[]> {
  if (pixels.channels === 1) return [];
  const paper = commonest(gridSamplesOf(pixels, wholeRectOf(pixels), 16, 16));
  const known = new RowIndex<Area>();
  const patches: Backing[] = [];
  for (const [index, segment] of segments.entries()) {
    if (index % SEGMENTS_AT_ONCE === 0) await pause();
    if (segment.turned || patches.length >= MOST_ROWS) continue;
    for (const seed of seedsOf(pixels, segment)) {
      const isKnown = (other: Area): boolean => shareInside(seed, other) > 0.5 && isLike(seed.colour, other.colour);
      if ((segments.length > FEW_LINES && isLike(paper, seed.colour)) || known.near(seed, 0, 0).some(isKnown)) continue;
      const patch = grown(pixels, seed);
      const isPane = heightOf(patch) > TALLEST * heightOf(segment);
      known.add(isPane ? patch : { ...patch.rows[0], colour: seed.colour });
      // Compression smears the colour of letters, but does not fill the room between them.
      const fill = shareOf(gridSamplesOf(pixels, patch.rows[0], 16, 6), (other) => isLike(seed.colour, other));
      if (!isPane && fill >= 0.35 && heightOf(patch) >= 0.6 * heightOf(segment)) patches.push(patch);
      await pause();
    }
  }
  return joined(patches);
}
