/** Connected areas of a mask. */
import { areaOf, type Rect } from '../../page/rect.ts';
import { asWords } from '../image/rows.ts';
import { Equivalences, Stretches } from './stretches.ts';

export interface Blob extends Rect {
  label: number;
  /** Its number of pixels. */
  mass: number;
}

export interface Labelling {
  /** For each pixel its blob's label, or 0. */
  labels: Int32Array;
  blobs: Blob[];
}

export const fillOf = (blob: Blob): number => blob.mass / areaOf(blob);

/** Joins stretches that touch at a side or corner. They are added row by row, from the left. */
export class BlobFinder {
  readonly stretches = new Stretches();
  readonly #same = new Equivalences();
  /** The first stretch of the row above that a new one may touch. */
  #above = 0;

  add(y: number, left: number, right: number): void {
    const { stretches } = this;
    const { lefts, rights, labels } = stretches;
    const end = stretches.firstOf(y);
    let above = Math.max(this.#above, stretches.firstOf(y - 1));
    while (above < end && rights[above] < left) above++;
    this.#above = above;
    let label = 0;
    for (; above < end && lefts[above] <= right; above++) {
      if (label === 0) label = labels[above];
      else if (label !== labels[above]) this.#same.join(label, labels[above]);
    }
    stretches.add(y, left, right, label || this.#same.create());
  }

  /** Afterwards, each stretch has the label of its blob. */
  finish(): Blob[] {
    const roots = this.#same.resolve();
    this.stretches.relabel(roots);
    const blobs: Blob[] = [];
    const places = new Int32Array(roots.length);
    this.stretches.forEach((y, left, right, label) => {
      places[label] ||= blobs.push({ left, top: y, right, bottom: y, label, mass: 0 });
      const blob = blobs[places[label] - 1];
      blob.left = Math.min(blob.left, left);
      blob.right = Math.max(blob.right, right);
      blob.bottom = y + 1;
      blob.mass += right - left;
    });
    return blobs;
  }
}

/** Finds the areas of pixels that are 1 in the mask and touch at a side or corner. */
export function findBlobs(mask: Uint8Array, width: number): Labelling {
  const finder = new BlobFinder();
  const words = asWords(mask);
  for (let y = 0, at = 0; at < mask.length; at = ++y * width) {
    for (const end = Math.min(mask.length, at + width); at < end; at++) {
      while (at + 4 < end && words.getInt32(at) === 0) at += 4;
      const start = at;
      while (at < end && mask[at] === 1) at++;
      if (at > start) finder.add(y, start - y * width, at - y * width);
    }
  }
  const blobs = finder.finish();
  const labels = new Int32Array(mask.length);
  finder.stretches.forEach((y, left, right, label) => {
    for (let at = y * width + left; at < y * width + right; at++) labels[at] = label;
  });
  return { labels, blobs };
}
