/** Stretches of rows, each with a label, and sets of labels that turn out to be of one area. */

/** Pixels side by side in one row. */
export interface Stretch {
  y: number;
  left: number;
  right: number;
}

function doubled(values: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * values.length);
  larger.set(values);
  return larger;
}

/** Labels that turn out to be of one area. Label 0 stands for none. */
export class Equivalences {
  private parents = new Int32Array(256);
  private count = 1;

  create(): number {
    if (this.count === this.parents.length) this.parents = doubled(this.parents);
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

/** They are added row by row, from the left. */
export class Stretches {
  lefts = new Int32Array(256);
  rights = new Int32Array(256);
  labels = new Int32Array(256);
  count = 0;
  /** For each row so far, the index of its first stretch. */
  readonly #firsts: number[] = [];

  get rows(): number {
    return this.#firsts.length;
  }

  /** The stretches of a row are those from here up to the first of the next row. */
  firstOf(y: number): number {
    return y < 0 ? 0 : y < this.#firsts.length ? this.#firsts[y] : this.count;
  }

  add(y: number, left: number, right: number, label: number): void {
    while (this.#firsts.length <= y) this.#firsts.push(this.count);
    if (this.count === this.lefts.length)
      [this.lefts, this.rights, this.labels] = [this.lefts, this.rights, this.labels].map(doubled);
    this.lefts[this.count] = left;
    this.rights[this.count] = right;
    this.labels[this.count++] = label;
  }

  /** Replaces each label with the one at that index. */
  relabel(others: Int32Array): void {
    for (let at = 0; at < this.count; at++) this.labels[at] = others[this.labels[at]];
  }

  /** 0 where there is no stretch. */
  labelAt(x: number, y: number): number {
    const end = this.firstOf(y + 1);
    let low = this.firstOf(y);
    for (let high = end; low < high;) {
      const middle = (low + high) >> 1;
      if (this.rights[middle] <= x) low = middle + 1;
      else high = middle;
    }
    return low < end && this.lefts[low] <= x ? this.labels[low] : 0;
  }

  forEach(visit: (y: number, left: number, right: number, label: number) => void): void {
    const { lefts, rights, labels } = this;
    for (let y = 0, at = 0; y < this.rows; y++)
      for (const end = this.firstOf(y + 1); at < end; at++) visit(y, lefts[at], rights[at], labels[at]);
  }
}
