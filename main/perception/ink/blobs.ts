/** Connected areas of a mask. */
import { areaOf, type Rect } from '../../page/rect.ts';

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

/** Labels that turn out to be of one area. Label 0 stands for none. */
export class Equivalences {
  private parents = new Int32Array(1024);
  private count = 1;

  create(): number {
    if (this.count === this.parents.length) {
      const larger = new Int32Array(2 * this.count);
      larger.set(this.parents);
      this.parents = larger;
    }
    this.parents[this.count] = this.count;
    return this.count++;
  }

  join(a: number, b: number): void {
    const rootA = this.root(a);
    const rootB = this.root(b);
    this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  /** For each label, the lowest one of its area. */
  resolve(): Int32Array {
    const roots = this.parents.subarray(0, this.count);
    for (let label = 1; label < roots.length; label++) roots[label] = roots[roots[label]];
    return roots;
  }

  private root(start: number): number {
    const { parents } = this;
    let label = start;
    while (parents[label] !== label) label = parents[label] = parents[parents[label]];
    return label;
  }
}

/** Finds the areas of pixels that are 1 in the mask and touch at a side or corner. */
export function findBlobs(mask: Uint8Array, width: number): Labelling {
  const labels = new Int32Array(mask.length);
  const same = new Equivalences();
  const stretches: number[] = [];
  for (let start = mask.indexOf(1); start >= 0;) {
    const rowStart = start - (start % width);
    let end = start + 1;
    while (end < rowStart + width && mask[end] === 1) end++;
    let label = 0;
    const last = Math.min(end, rowStart + width - 1) - width;
    for (let above = Math.max(start - 1, rowStart) - width; rowStart > 0 && above <= last; above++) {
      if (labels[above] === 0 || labels[above] === label) continue;
      if (label) same.join(label, labels[above]);
      else label = labels[above];
    }
    label ||= same.create();
    for (let at = start; at < end; at++) labels[at] = label;
    stretches.push(start, end);
    start = mask.indexOf(1, end);
  }

  const roots = same.resolve();
  const blobs = new Map<number, Blob>();
  for (let index = 0; index < stretches.length; index += 2) {
    const start = stretches[index];
    const length = stretches[index + 1] - start;
    const label = roots[labels[start]];
    const left = start % width;
    const top = (start - left) / width;
    for (let at = start; at < start + length; at++) labels[at] = label;
    const blob = blobs.get(label);
    if (blob) {
      blob.left = Math.min(blob.left, left);
      blob.right = Math.max(blob.right, left + length);
      blob.bottom = top + 1;
      blob.mass += length;
    } else {
      blobs.set(label, { left, top, right: left + length, bottom: top + 1, label, mass: length });
    }
  }
  return { labels, blobs: [...blobs.values()] };
}
