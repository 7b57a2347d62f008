/** Lifts the ink along a ribbon off an uneven background, straightened and without its neighbours' ink. */
import { blue, green, red } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { boundsOf, byLeft, centreY, heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { median, quantile } from '../../page/statistics.ts';
import { type Blob, findBlobs } from '../ink/blobs.ts';
import type { Run } from '../scene.ts';
import type { Ribbon } from './ribbons.ts';

/** A straightened copy of the page along a ribbon. */
interface Strip {
  shades: Float32Array;
  width: number;
  height: number;
  /** The index in the page of a pixel of the strip. */
  sourceOf(at: number): number;
}

/** In ribbon heights. */
const STRIP_HEIGHT = 1.35;
const END_MARGIN = 0.3;
const LIGHT_WINDOW = 2;
const CELL_GAP = 1.5;
/** Shares of the line's contrast: below the first is the paper's grain, above the second is surely ink. */
const GRAIN = 0.16;
const INK = 0.42;

const clamp = (value: number, limit: number): number => Math.min(limit - 1, Math.max(0, value));
const shadeOf = (colour: number): number => 0.3 * red(colour) + 0.55 * green(colour) + 0.15 * blue(colour);

function straighten(pixels: Pixels, ribbon: Ribbon, left: number, width: number): Strip {
  const height = Math.ceil(STRIP_HEIGHT * ribbon.height);
  const tops = Array.from({ length: width }, (_, x) => ribbon.middleAt(left + x) - height / 2);
  const indexOf = (x: number, y: number): number =>
    clamp(Math.floor(tops[x]) + y, pixels.height) * pixels.width + left + x;
  const shades = new Float32Array(width * height);
  for (let x = 0; x < width; x++) {
    const lower = tops[x] - Math.floor(tops[x]);
    for (let y = 0; y < height; y++) {
      shades[y * width + x] =
        (1 - lower) * shadeOf(colourAt(pixels, indexOf(x, y))) + lower * shadeOf(colourAt(pixels, indexOf(x, y + 1)));
    }
  }
  return { shades, width, height, sourceOf: (at) => indexOf(at % width, Math.floor(at / width)) };
}

/** The shades in each stretch of the strip's middle rows, sorted. */
function sampleWindows({ shades, width, height }: Strip): Float32Array[] {
  const count = Math.max(1, Math.round(width / (LIGHT_WINDOW * height)));
  const [top, bottom] = [Math.floor(0.12 * height), Math.ceil(0.88 * height)];
  return Array.from({ length: count }, (_, index) => {
    const [left, right] = [index, index + 1].map((edge) => Math.floor((width * edge) / count));
    const window = new Float32Array((right - left) * (bottom - top));
    for (let y = top; y < bottom; y++)
      window.set(shades.subarray(y * width + left, y * width + right), (y - top) * (right - left));
    return window.sort();
  });
}

/** Ink from 0 to 1, judged against the light in each stretch of the line. */
function measureInk(strip: Strip): Float32Array {
  const { shades, width } = strip;
  const windows = sampleWindows(strip);
  const at = (window: Float32Array, share: number): number => window[Math.floor(share * (window.length - 1))];
  // Most pixels are background, so the median lies at the background's end of the range.
  const isDark = median(windows.map((window) => 2 * at(window, 0.5) - at(window, 0.03) - at(window, 0.97))) >= 0;
  const grounds = windows.map((window) => at(window, isDark ? 0.68 : 0.32));
  const contrasts = windows.map((window, index) => Math.abs(at(window, isDark ? 0.015 : 0.985) - grounds[index]));
  const leastContrast = Math.max(8, 0.6 * quantile(contrasts, 0.7));
  const between = (values: number[], x: number): number => {
    const place = clamp((x / width) * values.length - 0.5, values.length);
    return values[Math.floor(place)] * (1 - (place % 1)) + values[Math.ceil(place)] * (place % 1);
  };
  const groundAt = Array.from({ length: width }, (_, x) => between(grounds, x));
  const gainAt = Array.from(
    { length: width },
    (_, x) => (isDark ? -1 : 1) / Math.max(leastContrast, between(contrasts, x)),
  );
  return shades.map((shade, index) => (shade - groundAt[index % width]) * gainAt[index % width]);
}

/** Rules, specks and the edges of the lines above and below do not belong. */
function belongs(blob: Blob, { width, height }: Strip): boolean {
  const isCutOff = blob.top === 0 || blob.bottom === height;
  const isUprightRule = blob.top === 0 && blob.bottom === height && widthOf(blob) < 0.3 * height;
  const isLevelRule =
    widthOf(blob) > 2 * height &&
    blob.mass < 0.13 * height * widthOf(blob) &&
    isCutOff === heightOf(blob) > 0.3 * height;
  const isAtEnd = (blob.left === 0 || blob.right === width) && widthOf(blob) < 0.15 * height;
  const offMiddle = Math.abs(centreY(blob) / height - 0.5);
  return (
    !isUprightRule &&
    !isLevelRule &&
    !isAtEnd &&
    blob.mass > (0.03 * height) ** 2 &&
    offMiddle < (isCutOff ? 0.27 : 0.38)
  );
}

function splitAtGaps(blobs: Blob[], widest: number): Blob[][] {
  const groups: Blob[][] = [];
  let reach = -Infinity;
  for (const blob of blobs.toSorted(byLeft)) {
    if (blob.left - reach > widest) groups.push([]);
    groups[groups.length - 1].push(blob);
    reach = Math.max(reach, blob.right);
  }
  return groups;
}

function copyInk(blobs: Blob[], rect: Rect, strength: Float32Array, labels: Int32Array, width: number): Uint8Array {
  const own = new Set(blobs.map(({ label }) => label));
  const ink = new Uint8Array(widthOf(rect) * heightOf(rect));
  for (let y = rect.top, index = 0; y < rect.bottom; y++) {
    for (let at = y * width + rect.left; at < y * width + rect.right; at++, index++) {
      if (strength[at] <= GRAIN) continue;
      const label = labels[at] || labels[at - 1] || labels[at + 1] || labels[at - width] || labels[at + width];
      if (own.has(label)) ink[index] = Math.min(255, (255 * (strength[at] - GRAIN)) / (1 - GRAIN));
    }
  }
  return ink;
}

export function liftRuns(pixels: Pixels, ribbon: Ribbon): Run[] {
  const left = clamp(Math.floor(ribbon.left - END_MARGIN * ribbon.height), pixels.width);
  const strip = straighten(
    pixels,
    ribbon,
    left,
    clamp(Math.ceil(ribbon.right + END_MARGIN * ribbon.height), pixels.width) + 1 - left,
  );
  const strength = measureInk(strip);
  const { labels, blobs } = findBlobs(
    Uint8Array.from(strength, (value) => (value > INK ? 1 : 0)),
    strip.width,
  );
  const letters = blobs.filter((blob) => belongs(blob, strip));
  const colourWhere = (test: (value: number) => boolean): number =>
    colourAt(pixels, strip.sourceOf(Math.max(0, strength.findIndex(test))));
  const colours = {
    background: colourWhere((value) => Math.abs(value) < 0.05),
    ink: colourWhere((value) => value > 0.95),
  };
  return splitAtGaps(letters, CELL_GAP * heightOf(boundsOf(letters)))
    .map((group) => {
      const rect = boundsOf(group);
      const top = Math.round(ribbon.middleAt(left + (rect.left + rect.right) / 2) - strip.height / 2) + rect.top;
      const ink = copyInk(group, rect, strength, labels, strip.width);
      return { left: left + rect.left, right: left + rect.right, top, bottom: top + heightOf(rect), ink, colours };
    })
    .filter((run) => heightOf(run) >= 0.25 * ribbon.height);
}
