/** The part of a page that may hold a diagram, reduced to a handy size, with its ink told from its paper. */
import { apart, colourDistance } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { bestOf, groupBy, quantile } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { measureGrain } from '../image/grain.ts';
import { dilated, opened } from './masks.ts';
import type { Point } from './points.ts';

export interface Sheet {
  width: number;
  height: number;
  /** The height of usual text. Every length in this folder is in these, unless it says pixels. */
  size: number;
  colours: Int32Array;
  /** The colour that the diagram is drawn on. */
  paper: number;
  /** 255 on lines, arrowheads and letters: what is narrow and stands out from the paper. */
  ink: Uint8Array;
  /** 255 wherever the colour changes, so also round a shape that has no outline. */
  borders: Uint8Array;
}

/** Where a sheet lies on its page. */
export interface Cut {
  area: Rect;
  /** The pixels of the page that one of the sheet spans. */
  step: number;
  /** The paper that is added on each side, in pixels of the sheet. */
  margin: number;
}

/** In levels of 255. Grids and dotted paper stay under `grid`. */
const CONTRAST = { noise: 4, border: 9, ink: 24, grid: 70 };
/** Of the strongest ink nearby. What is fainter is anti-aliasing, or the ringing of JPEG. */
const SHARE_OF_PEAK = { ink: 0.33, lossyBorder: 0.2 };
const LOSSY_RINGING = 0.12;
const WIDEST_INK = 1.4;

export const isSet = ({ width }: Sheet, plane: Uint8Array, { x, y }: Point): boolean =>
  plane[Math.round(y) * width + Math.round(x)] > 0;

export function commonColour(pixels: Pixels, area: Rect): number {
  const samples = Array.from({ length: 1600 }, (_, index) => {
    const [x, y] = [area.left + ((index * 0.618034) % 1) * widthOf(area), area.top + (index / 1600) * heightOf(area)];
    return colourAt(pixels, Math.floor(y) * pixels.width + Math.floor(x));
  });
  const alike = bestOf(groupBy(samples, (colour) => colour & 0xf8f8f8).values(), ({ length }) => length) ?? [];
  return quantile(alike, 0.5);
}

function meanOfSquare(pixels: Pixels, corner: number, side: number): number {
  if (side === 1) return colourAt(pixels, corner);
  let r = 0;
  let g = 0;
  let b = 0;
  for (let row = corner; row < corner + side * pixels.width; row += pixels.width) {
    for (let at = row; at < row + side; at++) {
      const colour = colourAt(pixels, at);
      r += colour >> 16;
      g += (colour >> 8) & 255;
      b += colour & 255;
    }
  }
  return ((r / (side * side)) << 16) | ((g / (side * side)) << 8) | (b / (side * side));
}

async function reducedColours(
  pixels: Pixels,
  { area, step, margin }: Cut,
  sheet: Pick<Sheet, 'width' | 'height' | 'paper'>,
  pause: Pause,
): Promise<Int32Array> {
  const { width, height, paper } = sheet;
  const colours = new Int32Array(width * height).fill(paper);
  for (let y = margin; y < height - margin; y++) {
    if (y % 128 === 0) await pause();
    const corner = (area.top + (y - margin) * step) * pixels.width + area.left;
    for (let x = margin; x < width - margin; x++)
      colours[y * width + x] = meanOfSquare(pixels, corner + (x - margin) * step, step);
  }
  return colours;
}

/** How strong a grid or a texture is. Unlike a faint line, it shows in all four quarters of many tiles. */
function paperPattern(strength: Uint8Array, width: number, size: number, margin: number): number {
  const side = Math.round(1.5 * size);
  const peakOf = (left: number, top: number): number => {
    let peak = 0;
    for (let y = top; y < top + side; y++)
      for (let x = left; x < left + side; x++) peak = Math.max(peak, strength[y * width + x]);
    return peak;
  };
  const quiet: number[][] = [];
  for (let top = margin; (top + 2 * side + margin) * width < strength.length; top += 3 * side) {
    for (let left = margin; left + 2 * side + margin < width; left += 2 * side) {
      const quarters = [0, side].flatMap((down) => [peakOf(left, top + down), peakOf(left + side, top + down)]);
      if (Math.max(...quarters) < CONTRAST.grid) quiet.push(quarters);
    }
  }
  const patterned = quiet
    .filter((quarters) => Math.min(...quarters) > CONTRAST.noise)
    .map((quarters) => Math.max(...quarters));
  return patterned.length > Math.max(4, 0.2 * quiet.length) ? 1.2 * quantile(patterned, 0.75) : 0;
}

function bordersOf(colours: Int32Array, width: number, least: number, peaks?: Uint8Array): Uint8Array {
  const borders = new Uint8Array(colours.length);
  for (let at = width; at < colours.length - width; at++) {
    const here = colours[at];
    if (
      here === colours[at - 1] &&
      here === colours[at + 1] &&
      here === colours[at - width] &&
      here === colours[at + width]
    )
      continue;
    const change = Math.max(
      apart(colours[at - 1], colours[at + 1]),
      apart(colours[at - width], colours[at + width]),
      apart(here, colours[at + 1]),
      apart(here, colours[at + width]),
    );
    if (change > least && (!peaks || change > SHARE_OF_PEAK.lossyBorder * peaks[at])) borders[at] = 255;
  }
  return borders;
}

export async function cutSheet(pixels: Pixels, cut: Cut, size: number, paper: number, pause: Pause): Promise<Sheet> {
  const [width, height] = [widthOf(cut.area), heightOf(cut.area)].map(
    (length) => Math.floor(length / cut.step) + 2 * cut.margin,
  );
  const colours = await reducedColours(pixels, cut, { width, height, paper }, pause);
  const strength = new Uint8Array(colours.length);
  for (let at = 0; at < colours.length; at++)
    if (colours[at] !== paper) strength[at] = colourDistance(colours[at], paper);
  await pause();
  const fills = opened(strength, width, Math.round((WIDEST_INK * size) / 2));
  await pause();
  const isLossy = measureGrain(pixels).ringing > LOSSY_RINGING;
  const widePeaks = isLossy ? dilated(strength, width, 6) : undefined;
  for (let at = 0; at < colours.length; at++) strength[at] -= fills[at];
  const pattern = paperPattern(strength, width, size, cut.margin);
  await pause();
  const peaks = dilated(strength, width, isLossy ? 3 : 2);
  const ink = new Uint8Array(colours.length);
  const least = Math.max(CONTRAST.ink, pattern);
  for (let at = 0; at < ink.length; at++)
    if (strength[at] > least && strength[at] > SHARE_OF_PEAK.ink * peaks[at]) ink[at] = 255;
  await pause();
  const borders = bordersOf(colours, width, Math.max(CONTRAST.border, pattern), widePeaks);
  return { width, height, size, colours, paper, ink, borders };
}
