/** A straightened copy of the page along a ribbon, and how far each pixel of it stands out from its background. */
import { blue, colourDistance, green, red } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { sumOf } from '../../page/statistics.ts';
import type { SceneMaps } from '../scene/maps.ts';
import type { Ribbon } from './ribbons.ts';

/** How far a run's ink may lie from its ribbon, in pixels, before it is a neighbour's. */
export interface Room {
  left: number;
  right: number;
  above: number;
  below: number;
}

export interface Band {
  /** The place along the ribbon of its first column. */
  left: number;
  width: number;
  height: number;
  /** The row that the ribbon runs in. */
  middle: number;
  colours: Int32Array;
  /** What the scene network says of each pixel. */
  text: Uint8Array;
  other: Uint8Array;
  kind: Uint8Array;
  /** The background of each column. */
  grounds: Int32Array;
  contrast: Uint8Array;
}

type Sampled = Omit<Band, 'grounds' | 'contrast'>;

/** In ems to either side: enough to see that ink belongs to the next line. */
const REACH = 0.95;
/** In ems: the rows that show the background of the letters even on a tight badge, and the width of a sample of it. */
const SAMPLE = { reach: 0.52, width: 1 };
/** Out of 255: a pixel less likely than this to be ink is background. */
export const NOT_INK = 64;
/** Backgrounds closer than this are one, in uneven light. A pixel counts against a background by at most the second. */
const SAME_GROUND = 14;
const MOST_MISFIT = 48;
const SHADES = 32;

const clamp = (value: number, limit: number): number => Math.min(limit - 1, Math.max(0, value));

function blend(from: number, to: number, share: number): number {
  if (from === to || share === 0) return from;
  const r = red(to) - red(from);
  const g = green(to) - green(from);
  const b = blue(to) - blue(from);
  return from + Math.round(r * share) * 0x10000 + Math.round(g * share) * 0x100 + Math.round(b * share);
}

/** Level text is copied pixel for pixel, since any blending would cost it sharpness. */
function copyLevel(
  { left, width, height, colours, text, other, kind }: Sampled,
  pixels: Pixels,
  maps: SceneMaps,
  top: number,
): void {
  for (let y = Math.max(0, top); y < Math.min(pixels.height, top + height); y++) {
    const start = y * pixels.width + left;
    const kinds = (y >> 1) * maps.kind.width;
    const row = (y - top) * width;
    text.set(maps.text.data.subarray(start, start + width), row);
    other.set(maps.other.data.subarray(start, start + width), row);
    for (let column = 0; column < width; column++) {
      colours[row + column] = colourAt(pixels, start + column);
      kind[row + column] = maps.kind.data[kinds + ((left + column) >> 1)];
    }
  }
}

/** `topAt` gives the band's first row, to a fraction of a pixel. */
function copyAlong(
  { left, width, height, colours, text, other, kind }: Sampled,
  pixels: Pixels,
  maps: SceneMaps,
  topAt: (along: number) => number,
  upright: boolean,
): void {
  const across = upright ? pixels.width : pixels.height;
  for (let column = 0; column < width; column++) {
    const top = topAt(left + column);
    const first = Math.floor(top);
    const share = top - first;
    for (let side = Math.max(0, first); side < Math.min(across, first + height); side++) {
      const x = upright ? side : left + column;
      const y = upright ? left + column : side;
      const source = y * pixels.width + x;
      const next = share > 0 && side + 1 < across ? source + (upright ? 1 : pixels.width) : source;
      const at = (side - first) * width + column;
      colours[at] = blend(colourAt(pixels, source), colourAt(pixels, next), share);
      text[at] = Math.max(maps.text.data[source], maps.text.data[next]);
      other[at] = maps.other.data[source];
      kind[at] = maps.kind.data[(y >> 1) * maps.kind.width + (x >> 1)];
    }
  }
}

function sample(pixels: Pixels, maps: SceneMaps, ribbon: Ribbon, room: Room, upright: boolean): Sampled {
  const along = upright ? pixels.height : pixels.width;
  const left = clamp(Math.floor(room.left), along);
  const width = clamp(Math.ceil(room.right), along) + 1 - left;
  const middle = Math.ceil(REACH * ribbon.em);
  const height = 2 * middle;
  // Beyond the edge of the picture there is nothing, not a smear of its last row.
  const colours = new Int32Array(width * height).fill(-1);
  const [text, other, kind] = [0, 0, 0].map(() => new Uint8Array(width * height));
  const band = { left, width, height, middle, colours, text, other, kind };
  const start = ribbon.middleAt(left);
  const isLevel = start === ribbon.middleAt(left + width);
  const topAt = (x: number): number => (isLevel ? Math.round(start) : ribbon.middleAt(x)) - middle;
  if (isLevel && !upright) copyLevel(band, pixels, maps, topAt(left));
  else copyAlong(band, pixels, maps, topAt, upright);
  return band;
}

const lightnessOf = (colour: number): number => (red(colour) + 2 * green(colour) + blue(colour)) >> 2;

const shadeOf = (colour: number): number => 1 + ((lightnessOf(colour) * SHADES) >> 8);

/** The commonest shade, where a pixel that may be ink counts for less. It holds even if the network took light for dark. */
function usualColour({ colours, text, other }: Sampled, places: number[]): number {
  const votes = new Int32Array(SHADES + 2);

  for (const at of places) votes[shadeOf(colours[at])] += Math.max(text[at], other[at]) > NOT_INK ? 2 : 5;
  let [best, most] = [0, -1];
  for (let shade = 1; shade <= SHADES; shade++) {
    const near = votes[shade - 1] + 2 * votes[shade] + votes[shade + 1];
    if (near > most) [best, most] = [shade, near];
  }
  // The median of those of that shade, by lightness. Counting finds its lightness, and leaves few to sort.
  const counts = new Int32Array(256);
  let total = 0;
  for (const at of places) {
    if (Math.abs(shadeOf(colours[at]) - best) > 1) continue;
    counts[lightnessOf(colours[at])]++;
    total++;
  }
  let [lightness, rank] = [0, total >> 1];
  while (total > 0 && rank >= counts[lightness]) rank -= counts[lightness++];
  const alike: number[] = [];
  for (const at of places) if (lightnessOf(colours[at]) === lightness) alike.push(colours[at]);
  return (alike.every((colour) => colour === alike[0]) ? alike : new Int32Array(alike).sort())[rank] ?? 0;
}

/** A selection or a highlight changes the background from one column to the next. */
function findGrounds(band: Sampled, em: number): Int32Array {
  const { width, middle, colours, text, other } = band;
  const reach = Math.ceil(SAMPLE.reach * em);
  const placesIn = (from: number, to: number): number[] => {
    const places: number[] = [];
    for (let row = (middle - reach) * width; row < (middle + reach) * width; row += width) {
      for (let at = row + from; at < row + to; at++) if (colours[at] >= 0) places.push(at);
    }
    return places;
  };
  const count = Math.max(1, Math.round(width / (SAMPLE.width * em)));
  const edge = (index: number): number => Math.round((width * index) / count);
  const usual: number[] = [];
  for (let index = 0; index < count; index++) {
    const [from, to, previous] = [edge(index), edge(index + 1), usual.at(-1) ?? -1];
    let lead = 0;
    for (let row = (middle - reach) * width; row < (middle + reach) * width; row += width)
      for (let at = row + from; at < row + to; at++) if (colours[at] >= 0) lead += colours[at] === previous ? 1 : -1;
    // On a screen, most stretches have the background of the one before.
    usual.push(lead > 0 ? previous : usualColour(band, placesIn(from, to)));
  }
  const isPlain = (at: number): boolean => Math.max(text[at], other[at]) <= NOT_INK;
  const grounds = new Int32Array(width);
  for (const [index, own] of usual.entries()) {
    const rivals = usual
      .slice(Math.max(0, index - 1), index + 2)
      .filter((colour) => colourDistance(colour, own) > SAME_GROUND);
    grounds.fill(own, edge(index), edge(index + 1));
    for (let column = edge(index); rivals.length > 0 && column < edge(index + 1); column++) {
      const places = placesIn(column, column + 1);
      const misfit = (ground: number): number =>
        sumOf(places, (at) => (isPlain(at) ? 4 : 1) * Math.min(MOST_MISFIT, colourDistance(colours[at], ground)));
      // A stem fills its column, and says nothing of what is behind it.
      if (column > 0 && places.filter(isPlain).length < 2) grounds[column] = grounds[column - 1];
      else for (const rival of rivals) if (misfit(rival) < misfit(grounds[column])) grounds[column] = rival;
    }
  }
  return grounds;
}

export function cutBand(pixels: Pixels, maps: SceneMaps, ribbon: Ribbon, room: Room, upright: boolean): Band {
  const band = sample(pixels, maps, ribbon, room, upright);
  const { colours, width } = band;
  const grounds = findGrounds(band, ribbon.em);
  const contrast = new Uint8Array(colours.length);
  for (let row = 0; row < colours.length; row += width) {
    for (let column = 0, at = row; column < width; column++, at++) {
      if (colours[at] < 0) colours[at] = grounds[column];
      else if (colours[at] !== grounds[column]) contrast[at] = colourDistance(colours[at], grounds[column]);
    }
  }
  return { ...band, grounds, contrast };
}
