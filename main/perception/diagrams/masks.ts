/** Planes of one byte a pixel: spreading their values, and cutting them into connected parts. */
import { extend, type Rect } from '../../page/rect.ts';
import { asWords } from '../image/rows.ts';
import type { Stretch } from '../ink/stretches.ts';

export interface Part extends Rect {
  /** From the top. */
  stretches: Stretch[];
  area: number;
}

/** A drawing has far fewer. More are a photo or a halftone. */
const MOST_STRETCHES = 200_000;

/** Each pixel takes the highest value in the square round it. Rows wrap, so the plane needs an empty margin. */
export function dilated(plane: Uint8Array, width: number, radius: number): Uint8Array {
  const shift = radius * (width + 1);
  const out = new Uint8Array(plane.length + shift);
  const words = asWords(out);
  out.set(plane, shift);
  for (const stride of [1, width]) {
    // Each pass doubles the length that a pixel stands for.
    for (let covered = 1; covered <= 2 * radius; covered *= 2) {
      const offset = Math.min(covered, 2 * radius + 1 - covered) * stride;
      for (let at = 0, end = out.length - offset; at < end; at++) {
        while (at + 4 < end && words.getInt32(at) === words.getInt32(at + offset)) at += 4;
        if (out[at + offset] > out[at]) out[at] = out[at + offset];
      }
    }
  }
  return out.subarray(0, plane.length);
}

export function inverted(plane: Uint8Array): Uint8Array {
  const words = new Int32Array(Math.ceil(plane.length / 4));
  const out = new Uint8Array(words.buffer, 0, plane.length);
  out.set(plane);
  for (let at = 0; at < words.length; at++) words[at] = ~words[at];
  return out;
}

/** Without whatever is narrower than the square. */
export function opened(plane: Uint8Array, width: number, radius: number): Uint8Array {
  return dilated(inverted(dilated(inverted(plane), width, radius)), width, radius);
}

export function fillRect(plane: Uint8Array | Int16Array, width: number, rect: Rect, value: number): void {
  const [left, right] = [Math.max(0, Math.floor(rect.left)), Math.min(width, Math.ceil(rect.right))];
  for (let y = Math.max(0, Math.floor(rect.top)); y < rect.bottom; y++)
    plane.fill(value, y * width + left, y * width + right);
}

export function fillStretches(
  plane: Uint8Array | Int16Array | Int32Array,
  width: number,
  stretches: Stretch[],
  value: number,
): void {
  for (const { y, left, right } of stretches) plane.fill(value, y * width + left, y * width + right);
}

/** Sets that merge, by number. */
export class Unions {
  readonly #parents: number[] = [];

  rootOf(item: number): number {
    let at = item;
    while ((this.#parents[at] ??= at) !== at) at = this.#parents[at] = this.#parents[this.#parents[at]];
    return at;
  }

  /** Whether they were apart. */
  join(a: number, b: number): boolean {
    const [first, second] = [this.rootOf(a), this.rootOf(b)];
    this.#parents[Math.max(first, second)] = Math.min(first, second);
    return first !== second;
  }
}

/** The parts that have this value. Those that are set also join at corners, so that a thin line parts the others. */
export function partsOf(plane: Uint8Array, width: number, value: 0 | 255): Part[] {
  const stretches: Stretch[] = [];
  const unions = new Unions();
  const slack = value ? 1 : 0;
  for (let y = 0, above = 0; y * width < plane.length; y++) {
    const row = plane.subarray(y * width, (y + 1) * width);
    const first = stretches.length;
    for (let left = row.indexOf(value); left >= 0;) {
      const next = row.indexOf(255 - value, left);
      const right = next < 0 ? width : next;
      unions.rootOf(stretches.length);
      while (above < first && stretches[above].right + slack <= left) above++;
      for (let at = above; at < first && stretches[at].left - slack < right; at++) unions.join(at, stretches.length);
      if (stretches.push({ y, left, right }) > MOST_STRETCHES) return [];
      left = row.indexOf(value, right);
    }
    above = first;
  }
  const parts = new Map<number, Part>();
  stretches.forEach((stretch, index) => {
    const rect = { left: stretch.left, top: stretch.y, right: stretch.right, bottom: stretch.y + 1 };
    const root = unions.rootOf(index);
    const part = parts.get(root) ?? { ...rect, stretches: [], area: 0 };
    parts.set(root, part);
    extend(part, rect);
    part.stretches.push(stretch);
    part.area += stretch.right - stretch.left;
  });
  return [...parts.values()];
}
