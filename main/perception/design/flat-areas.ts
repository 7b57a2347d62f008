/** Finds the areas of one colour that have four straight sides. What is written on them only makes holes. */
import { apart } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { areaOf, heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { ColourRow } from '../image/rows.ts';
import { type Blob, BlobFinder } from '../ink/blobs.ts';
import type { Stretches } from '../ink/stretches.ts';
import { colourNear, paletteOf } from './palette.ts';

export interface FlatArea extends Rect {
  colour: number;
}

export interface Search {
  /** The most that one area changes from pixel to pixel. */
  step: number;
  /** In pixels: how ragged a straight side may be. */
  slack: number;
  most: number;
  /** Spares the work on the others. */
  isWanted(bounds: Rect): boolean;
}

const SMALLEST = { width: 12, height: 10 };
/** Little shows of a badge round its text, or of a pane that is full of cards. */
const LEAST_FILLED = 0.04;
const PROBES = 17;
/** Text and other panels may touch a side along the rest of it. */
const STRAIGHT_SHARE = 0.55;
/** The end of a pill is no longer than this, and bulges by this share of its length where it is probed. */
const PILL = { longest: 120, bulge: 0.07 };
/** The sky of a photo is smooth too, but not of one colour. */
const EVEN = { within: 28, share: 0.7 };
const PIXELS_BETWEEN_PAUSES = 1_000_000;

/** Adds the pixels of a row that are like those to their right and below them. */
function addCalm(finder: BlobFinder, y: number, own: ColourRow, below: ColourRow, step: number): void {
  let start = -1;
  const mark = (x: number, isCalm: boolean): void => {
    if (isCalm === start >= 0) return;
    if (!isCalm) finder.add(y, start, x);
    start = isCalm ? x : -1;
  };
  for (let upper = 0, lower = 0, x = 0; upper < own.count;) {
    const colour = own.colours[upper];
    const end = Math.min(own.ends[upper], below.ends[lower]);
    const isLikeBelow = apart(colour, below.colours[lower]) <= step;
    if (end - x > 1) mark(x, isLikeBelow);
    if (own.ends[upper] === end) upper++;
    if (below.ends[lower] === end) lower++;
    mark(
      end - 1,
      isLikeBelow &&
        upper < own.count &&
        apart(colour, own.colours[upper]) <= step &&
        apart(colour, below.colours[lower]) <= 2 * step,
    );
    x = end;
  }
}

async function findCalm(pixels: Pixels, step: number, pause: Pause): Promise<BlobFinder> {
  const finder = new BlobFinder();
  const rows = [new ColourRow(pixels).read(0), new ColourRow(pixels)];
  const rowsAtOnce = Math.ceil(PIXELS_BETWEEN_PAUSES / pixels.width);
  for (let y = 0; y < pixels.height - 1; y++) {
    if (y % rowsAtOnce === 0) await pause();
    addCalm(finder, y, rows[y & 1], rows[1 - (y & 1)].read(y + 1), step);
  }
  return finder;
}

/** How far in from its bounds a side runs, if it is straight. `isIn` takes a place along the side, and a depth. */
function insetOf(
  length: number,
  depth: number,
  slack: number,
  isIn: (along: number, inwards: number) => boolean,
): number | undefined {
  const insets = Array.from({ length: PROBES }, (_, probe) => {
    const along = Math.floor(length * (0.25 + (0.5 * probe) / (PROBES - 1)));
    let inwards = 0;
    while (inwards < depth && !isIn(along, inwards)) inwards++;
    return inwards;
  }).sort((a, b) => a - b);
  const reach = slack + (length <= PILL.longest ? Math.round(PILL.bulge * length) : 0);
  const support = (inset: number): number => insets.filter((other) => other >= inset && other <= inset + reach).length;
  const inset = insets.find((one) => support(one) >= STRAIGHT_SHARE * PROBES);
  if (inset === undefined || inset >= depth / 2) return undefined;
  // A leak through a faint edge reaches further out than the side does.
  return bestOf(
    insets.filter((one) => one >= inset && one <= inset + reach),
    (one) => Math.min(3, insets.filter((other) => other === one).length),
  );
}

function toArea(blob: Blob, calm: Stretches, pixels: Pixels, slack: number): FlatArea | undefined {
  const [width, height] = [widthOf(blob), heightOf(blob)];
  const has = (x: number, y: number): boolean => calm.labelAt(x, y) === blob.label;
  const insets = [
    insetOf(width, height, slack, (along, inwards) => has(blob.left + along, blob.top + inwards)),
    insetOf(width, height, slack, (along, inwards) => has(blob.left + along, blob.bottom - 1 - inwards)),
    insetOf(height, width, slack, (along, inwards) => has(blob.left + inwards, blob.top + along)),
    insetOf(height, width, slack, (along, inwards) => has(blob.right - 1 - inwards, blob.top + along)),
  ];
  // Something may lie over one side.
  if (insets.filter((inset) => inset === undefined).length > 1) return undefined;
  const [top = 0, bottom = 0, left = 0, right = 0] = insets;
  // A calm pixel vouches for its neighbours to the right and below.
  const rect = {
    left: blob.left + left,
    top: blob.top + top,
    right: blob.right - right + 1,
    bottom: blob.bottom - bottom + 1,
  };
  const samples: number[] = [];
  for (let down = 0; down < PROBES; down++) {
    for (let across = 0; across < PROBES; across++) {
      const x = rect.left + Math.round(((widthOf(rect) - 2) * across) / (PROBES - 1));
      const y = rect.top + Math.round(((heightOf(rect) - 2) * down) / (PROBES - 1));
      if (has(x, y)) samples.push(colourNear(pixels, x, y));
    }
  }
  const colour = paletteOf(samples)[0]?.colour;
  const even = samples.filter((sample) => apart(sample, colour) <= EVEN.within).length;
  return even > EVEN.share * samples.length ? { ...rect, colour } : undefined;
}

/** The largest first. */
export async function findFlatAreas(
  pixels: Pixels,
  { step, slack, most, isWanted }: Search,
  pause: Pause,
): Promise<FlatArea[]> {
  const calm = await findCalm(pixels, step, pause);
  return calm
    .finish()
    .filter((blob) => widthOf(blob) >= SMALLEST.width && heightOf(blob) >= SMALLEST.height)
    .filter((blob) => blob.mass >= LEAST_FILLED * areaOf(blob) && isWanted(blob))
    .sort((a, b) => areaOf(b) - areaOf(a))
    .slice(0, most)
    .flatMap((blob) => toArea(blob, calm.stretches, pixels, slack) ?? []);
}
