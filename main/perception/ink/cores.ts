/** Finds the cores of lines in a map of their likelihood. */
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { type Blob, findBlobs } from './blobs.ts';

export type Point = [x: number, y: number];

/** A stretch of the middle of a line, in pixels of the page. */
export interface Core {
  left: number;
  right: number;
  thickness: number;
  /** From left to right. */
  middles: Point[];
}

export interface CoreMap {
  /** From 0 to 255, row by row. */
  data: Uint8Array;
  width: number;
  /** Where it lies on the page. */
  area: Rect;
}

/** Likelihoods out of 255: that of a core's every pixel, of its best, and the step by which fused cores are parted. */
const LIKELY = { everywhere: 110, somewhere: 140, step: 45 };
/** Where this share of a blob's columns cross it twice, it is two lines with a bridge between them. */
const DOUBLED = 0.15;

/** The blob's own part of the map. */
function cutOut(blob: Blob, labels: Int32Array, { data, width, area }: CoreMap): CoreMap {
  const [stepX, stepY] = [widthOf(area) / width, (heightOf(area) * width) / data.length];
  const own = new Uint8Array(widthOf(blob) * heightOf(blob));
  for (let y = blob.top, to = 0; y < blob.bottom; y++) {
    for (let at = y * width + blob.left; at < y * width + blob.right; at++, to++)
      if (labels[at] === blob.label) own[to] = data[at];
  }
  const [left, right] = [blob.left, blob.right].map((x) => area.left + x * stepX);
  const [top, bottom] = [blob.top, blob.bottom].map((y) => area.top + y * stepY);
  return { data: own, width: widthOf(blob), area: { left, top, right, bottom } };
}

function measure({ data, width, area }: CoreMap): Core & { best: number; doubled: number } {
  const [stepX, stepY] = [widthOf(area) / width, (heightOf(area) * width) / data.length];
  const middles: Point[] = [];
  let [best, mass, doubled] = [0, 0, 0];
  for (let column = 0; column < width; column++) {
    let [weight, total, crossings] = [0, 0, 0];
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

export function findCores(
  map: CoreMap,
  isTooThick: (core: Core) => boolean = () => false,
  least: number = LIKELY.everywhere,
): Core[] {
  const mask = new Uint8Array(map.data.length);
  for (let at = 0; at < mask.length; at++) if (map.data[at] > least) mask[at] = 1;
  const { labels, blobs } = findBlobs(mask, map.width);
  return blobs.flatMap((blob) => {
    const own = cutOut(blob, labels, map);
    const core = measure(own);
    if (core.best < LIKELY.somewhere) return [];
    const isFused = (core.doubled > DOUBLED || isTooThick(core)) && least + LIKELY.step < core.best;
    return isFused ? findCores(own, isTooThick, least + LIKELY.step) : [core];
  });
}
