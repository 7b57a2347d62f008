/** Finds the cores of lines in a map of their likelihood. */
import { areaOf, heightOf, type Rect, wholeRectOf, widthOf } from '../../page/rect.ts';
import { quantile } from '../../page/statistics.ts';
import { eachStretchOver } from '../image/rows.ts';
import { type Blob, BlobFinder } from './blobs.ts';

export type Middle = [x: number, y: number];

/** A stretch of the middle of a line, in pixels of the page. */
export interface Core {
  left: number;
  right: number;
  thickness: number;
  /** From left to right. */
  middles: Middle[];
}

export interface CoreMap {
  /** From 0 to 255, row by row. */
  data: Uint8Array;
  width: number;
  /** Where it lies on the page. */
  area: Rect;
}

/** Likelihoods out of 255: that of a core's every pixel, of its best, and of the middle of one that is fused with another. */
const LIKELY = { everywhere: 110, somewhere: 140, middle: 180 };
/** Where this share of a blob's columns cross it twice, it is two lines with a bridge between them. */
const DOUBLED = 0.12;
/** In usual thicknesses. */
const BRIDGE = 1.7;

/** An empty part of the map, as large as the blob. */
function roomFor(blob: Blob, { data, width, area }: CoreMap): CoreMap {
  const [stepX, stepY] = [widthOf(area) / width, (heightOf(area) * width) / data.length];
  const [left, right] = [blob.left, blob.right].map((x) => area.left + x * stepX);
  const [top, bottom] = [blob.top, blob.bottom].map((y) => area.top + y * stepY);
  return { data: new Uint8Array(areaOf(blob)), width: widthOf(blob), area: { left, top, right, bottom } };
}

function measure({ data, width, area }: CoreMap): Core & { best: number; doubled: number } {
  const [stepX, stepY] = [widthOf(area) / width, (heightOf(area) * width) / data.length];
  const middles: Middle[] = [];
  let [best, mass, doubled] = [0, 0, 0];
  for (let column = 0; column < width; column++) {
    let weight = 0;
    let total = 0;
    let crossings = 0;
    for (let row = 0, at = column; at < data.length; row++, at += width) {
      if (data[at] === 0) continue;
      if (row === 0 || data[at - width] === 0) crossings++;
      best = Math.max(best, data[at]);
      mass++;
      weight += data[at];
      total += data[at] * (row + 0.5);
    }
    if (crossings > 1) doubled++;
    middles.push([area.left + (column + 0.5) * stepX, area.top + (total / weight) * stepY]);
  }
  return {
    left: area.left,
    right: area.right,
    thickness: (mass / width) * stepY,
    middles,
    best,
    doubled: doubled / width,
  };
}

/** Each blob's own part of the map. */
function blobsOf(map: CoreMap, least: number): CoreMap[] {
  const { data, width } = map;
  const finder = new BlobFinder();
  eachStretchOver(map, least, wholeRectOf({ width, height: data.length / width }), (y, left, right) =>
    finder.add(y, left, right),
  );
  const parts = new Map(finder.finish().map((blob) => [blob.label, { blob, part: roomFor(blob, map) }]));
  finder.stretches.forEach((y, left, right, label) => {
    const own = parts.get(label);
    own?.part.data.set(
      data.subarray(y * width + left, y * width + right),
      (y - own.blob.top) * own.part.width + left - own.blob.left,
    );
  });
  return [...parts.values()].map(({ part }) => part);
}

/** Takes out the places where a blob is much thicker than elsewhere, which are where two lines touch. */
function withoutBridges(map: CoreMap): CoreMap {
  const { width } = map;
  const data = map.data.slice();
  const stretches: [start: number, length: number][] = [];
  for (let start = 0; start < data.length; start++) {
    if (data[start] === 0 || data[start - width] > 0) continue;
    let length = 1;
    while (data[start + length * width] > 0) length++;
    stretches.push([start, length]);
  }
  const thickest =
    BRIDGE *
    quantile(
      stretches.map(([, length]) => length),
      0.4,
    );
  for (const [start, length] of stretches)
    for (let row = 0; length > thickest && row < length; row++) data[start + row * width] = 0;
  return { ...map, data };
}

/** Gives the pieces of each blob together. Most blobs are one core. */
export function findCores(map: CoreMap, isTooThick: (core: Core) => boolean = () => false): Core[][] {
  const isFused = (core: ReturnType<typeof measure>): boolean => core.doubled > DOUBLED || isTooThick(core);
  return blobsOf(map, LIKELY.everywhere).flatMap((blob) => {
    const core = measure(blob);
    if (core.best < LIKELY.somewhere) return [];
    if (!isFused(core)) return [[core]];
    const parts = blobsOf(blob, Math.min(LIKELY.middle, (LIKELY.everywhere + core.best) / 2));
    return [
      parts
        .flatMap((part) => (isFused(measure(part)) ? blobsOf(withoutBridges(part), LIKELY.everywhere) : [part]))
        .map(measure),
    ];
  });
}
