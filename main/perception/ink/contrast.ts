/** Measures how far each drawn pixel stands out from the background round it, and decides what counts as ink. */
import { blue, colourDistance, green, red } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { asWords } from '../image/rows.ts';
import type { Stretches } from './stretches.ts';

const SAME_BACKGROUND = 6;
/** The faintest ink: a share of the page's strongest, kept within bounds. */
const FLOOR = { share: 0.17, least: 6, most: 12 };
/** A pixel this much fainter than a neighbour is its fringe, and would only join it to the next letter. */
const FRINGE = 0.3;

/** Where two backgrounds meet, any blend of them is background too. */
function distanceFromBlend(colour: number, from: number, to: number): number {
  const r = red(to) - red(from);
  const g = green(to) - green(from);
  const b = blue(to) - blue(from);
  const along = (red(colour) - red(from)) * r + (green(colour) - green(from)) * g + (blue(colour) - blue(from)) * b;
  const share = Math.min(1, Math.max(0, along / (r * r + g * g + b * b)));
  return colourDistance(
    colour,
    from + (Math.round(r * share) << 16) + (Math.round(g * share) << 8) + Math.round(b * share),
  );
}

/** The background of a drawn pixel is what lies on either side of it, across or down, whichever is nearer. */
export function measureContrast(pixels: Pixels, owners: Stretches): Uint8Array {
  const { width, height } = pixels;
  const [contrast, drawn] = [new Uint8Array(width * height), new Uint8Array(width * height)];
  owners.forEach((y, left, right, owner) => {
    for (let at = y * width + left; owner === 0 && at < y * width + right; at++) drawn[at] = 1;
  });
  const rowAbove = new Int32Array(width);
  const rowBelow = new Int32Array(width);
  const far = width + height;
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let stretch = owners.firstOf(y), x = 0; stretch < owners.firstOf(y + 1); stretch++) {
      if (owners.labels[stretch] || owners.lefts[stretch] < x) continue;
      x = owners.lefts[stretch];
      const before = x - 1;
      let after = x + 1;
      while (after < width && drawn[row + after]) after++;
      const across = after - before + (before < 0 ? far : 0) + (after === width ? far : 0);
      for (; x < after; x++) {
        if (rowBelow[x] <= y) {
          rowAbove[x] = y - 1;
          for (rowBelow[x] = y + 1; rowBelow[x] < height && drawn[rowBelow[x] * width + x];) rowBelow[x]++;
        }
        const above = rowAbove[x];
        const below = rowBelow[x];
        const level = across <= below - above + (above < 0 ? far : 0) + (below === height ? far : 0);
        const first = level ? (before < 0 ? -1 : row + before) : above < 0 ? -1 : above * width + x;
        const second = level ? (after === width ? -1 : row + after) : below === height ? -1 : below * width + x;
        if (first < 0 && second < 0) continue;
        const from = colourAt(pixels, first < 0 ? second : first);
        const to = colourAt(pixels, second < 0 ? first : second);
        contrast[row + x] =
          from === to || colourDistance(from, to) <= SAME_BACKGROUND
            ? colourDistance(colourAt(pixels, row + x), from)
            : distanceFromBlend(colourAt(pixels, row + x), from, to);
      }
    }
  }
  return contrast;
}

function inkFloor(contrast: Uint8Array): number {
  const histogram = new Int32Array(256);
  const words = asWords(contrast);
  for (let at = 0; at < contrast.length; at++) {
    while (at + 4 < contrast.length && words.getInt32(at) === 0) at += 4;
    if (contrast[at] >= FLOOR.least) histogram[contrast[at]]++;
  }
  let remaining = 0.97 * histogram.reduce((sum, count) => sum + count, 0);
  const strongest = histogram.findIndex((count) => (remaining -= count) <= 0);
  return Math.max(FLOOR.least, Math.min(FLOOR.share * strongest, FLOOR.most));
}

export function maskInk(contrast: Uint8Array, width: number, floor: number = inkFloor(contrast)): Uint8Array {
  const mask = new Uint8Array(contrast.length);
  const last = contrast.length - 1;
  const words = asWords(contrast);
  for (let at = 0; at <= last; at++) {
    while (at + 4 < last && words.getInt32(at) === 0) at += 4;
    if (contrast[at] < floor) continue;
    const strongest = Math.max(
      contrast[Math.max(0, at - 1)],
      contrast[Math.min(last, at + 1)],
      contrast[at < width ? at : at - width],
      contrast[at + width > last ? at : at + width],
    );
    if (contrast[at] >= FRINGE * strongest) mask[at] = 1;
  }
  return mask;
}
