/** Connected areas of one strong hue: pen strokes, squiggles and status icons are among them. */
import { blue, chromaOf, green, red } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { type Rect, wholeRectOf } from '../../page/rect.ts';
import { quantile } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { medianColour } from '../design/palette.ts';
import { ColourRow } from '../image/rows.ts';
import { Equivalences, type Stretch } from '../ink/stretches.ts';
import { oncePerScene } from './once.ts';

/** Wider than the names of colours, so that the noise of a JPEG does not cut a stroke in pieces. */
export type Hue = 'red' | 'yellow' | 'green' | 'blue' | 'purple';

export interface ColourBlob extends Rect {
  hue: Hue;
  mass: number;
  /** From the top. */
  stretches: Stretch[];
}

export type Labelled = Stretch & { hue: Hue; label: number };

/** Tinted backgrounds stay below this, and half-covered pixels of a pen above it. */
const VIVID = 84;
/** A picture with more is a photo or a halftone. */
const MOST_STRETCHES = 600_000;
const ROWS_AT_ONCE = 256;
const COLOUR_SAMPLES = 400;

/** Of a colour, or of the difference between two. */
export function hueOfChannels(r: number, g: number, b: number): Hue {
  if (r >= g && r >= b) {
    if (g >= b) return g - b < 0.37 * (r - b) ? 'red' : 'yellow';
    return b - g < 0.58 * (r - g) ? 'red' : 'purple';
  }
  if (g >= b) {
    if (r >= b) return r - b > 0.8 * (g - b) ? 'yellow' : 'green';
    return b - r < 0.85 * (g - r) ? 'green' : 'blue';
  }
  return r - g > 0.3 * (b - g) ? 'purple' : 'blue';
}

export const hueFamilyOf = (colour: number): Hue => hueOfChannels(red(colour), green(colour), blue(colour));

function stretchesOf(line: ColourRow, area: Rect, y: number, least: number): Labelled[] {
  const { ends, colours, count } = line.read(y, area.left, area.right);
  const row: Labelled[] = [];
  let last: Labelled | undefined;
  for (let at = 0, left = area.left; at < count; left = ends[at++]) {
    if (chromaOf(colours[at]) < least) continue;
    const hue = hueFamilyOf(colours[at]);
    if (last?.right === left && last.hue === hue) last.right = ends[at];
    else row.push((last = { y, left, right: ends[at], hue, label: 0 }));
  }
  return row;
}

function joinToAbove(row: Labelled[], above: Labelled[], same: Equivalences): void {
  let first = 0;
  for (const stretch of row) {
    while (first < above.length && above[first].right < stretch.left) first++;
    for (let index = first; index < above.length && above[index].left <= stretch.right; index++) {
      if (above[index].hue !== stretch.hue) continue;
      if (stretch.label) same.join(stretch.label, above[index].label);
      else stretch.label = above[index].label;
    }
    stretch.label ||= same.create();
  }
}

/** Joins the stretches of one hue that touch. */
export async function joinStretches(area: Rect, rowAt: (y: number) => Labelled[], pause: Pause): Promise<ColourBlob[]> {
  const same = new Equivalences();
  const rows: Labelled[][] = [];
  for (let y = area.top, count = 0; y < area.bottom; y++) {
    if (rows.length % ROWS_AT_ONCE === ROWS_AT_ONCE - 1) await pause();
    const row = rowAt(y);
    if ((count += row.length) > MOST_STRETCHES) return [];
    joinToAbove(row, rows.at(-1) ?? [], same);
    rows.push(row);
  }
  const roots = same.resolve();
  const blobs = new Map<number, ColourBlob>();
  for (const row of rows) {
    for (const stretch of row) {
      const { y, left, right, hue, label } = stretch;
      let blob = blobs.get(roots[label]);
      if (!blob) blobs.set(roots[label], (blob = { left, right, top: y, bottom: y, hue, mass: 0, stretches: [] }));
      blob.left = Math.min(blob.left, left);
      blob.right = Math.max(blob.right, right);
      blob.bottom = y + 1;
      blob.mass += right - left;
      blob.stretches.push(stretch);
    }
  }
  return [...blobs.values()];
}

export async function findColourBlobs(pixels: Pixels, area: Rect, least: number, pause: Pause): Promise<ColourBlob[]> {
  const line = new ColourRow(pixels);
  return pixels.channels === 1 ? [] : joinStretches(area, (y) => stretchesOf(line, area, y, least), pause);
}

export const vividBlobsOf = oncePerScene(({ pixels, pause }) =>
  findColourBlobs(pixels, wholeRectOf(pixels), VIVID, pause),
);

/** That of its best-covered pixels. */
export function colourOfBlob(pixels: Pixels, { stretches }: Pick<ColourBlob, 'stretches'>): number {
  const step = Math.ceil(stretches.length / COLOUR_SAMPLES);
  const colours = stretches
    .filter((_, index) => index % step === 0)
    .map(({ y, left, right }) => colourAt(pixels, y * pixels.width + ((left + right) >> 1)));
  const strong = quantile(colours.map(chromaOf), 0.7);
  return medianColour(colours.filter((colour) => chromaOf(colour) >= strong));
}
