/** Thins ink to strands one pixel wide, which end freely or in the knots where they meet. */
import type { Point } from './points.ts';

export interface Strand {
  points: Point[];
  /** The number of the knot at its first and its last point. None at a free end. */
  knots: [number | undefined, number | undefined];
  /** How many short gaps it was joined over. */
  gaps: number;
}

/** Guo and Hall's test, with the neighbours clockwise from north. */
function isRemovable([n, ne, e, se, s, sw, w, nw]: number[], pass: number): boolean {
  const crossings = (~n & (ne | e) & 1) + (~e & (se | s) & 1) + (~s & (sw | w) & 1) + (~w & (nw | n) & 1);
  const pairs = Math.min((nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw));
  const sheltered = pass === 0 ? (s | sw | (nw ^ 1)) & w : (n | ne | (se ^ 1)) & e;
  return crossings === 1 && pairs >= 2 && pairs <= 3 && sheltered === 0;
}

/** For each of the two passes and each neighbourhood. */
const REMOVABLE = [0, 1].map((pass) =>
  Array.from({ length: 256 }, (_, bits) =>
    isRemovable(
      Array.from({ length: 8 }, (__, bit) => (bits >> bit) & 1),
      pass,
    ),
  ),
);

function thin(plane: Uint8Array, around: number[]): number[] {
  let pixels: number[] = [];
  for (let at = plane.indexOf(255); at >= 0; at = plane.indexOf(255, at + 1)) pixels.push(at);
  for (let before = Infinity; pixels.length < before;) {
    before = pixels.length;
    for (const removable of REMOVABLE) {
      const gone = pixels.filter(
        (at) => removable[around.reduce((bits, step, bit) => (plane[at + step] ? bits | (1 << bit) : bits), 0)],
      );
      for (const at of gone) plane[at] = 0;
      pixels = pixels.filter((at) => plane[at]);
    }
  }
  return pixels;
}

/** Closed rings are left out. */
export function strandsOf(ink: Uint8Array, width: number): Strand[] {
  const plane = ink.slice();
  const around = [-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1];
  const pixels = thin(plane, around);
  // A diagonal step counts only where no two straight ones lead the same way.
  const neighbours = (at: number): number[] =>
    around
      .filter(
        (step, way) =>
          plane[at + step] && (way % 2 === 0 || !(plane[at + around[way - 1]] || plane[at + around[(way + 1) % 8]])),
      )
      .map((step) => at + step);
  const strands: Strand[] = [];
  const walked = new Set<string>();
  for (const start of pixels) {
    const first = neighbours(start);
    if (first.length === 2) continue;
    for (const second of first.length > 0 ? first : [undefined]) {
      if (walked.has(`${start} ${second}`)) continue;
      const path = second === undefined ? [start] : [start, second];
      let next = neighbours(path[path.length - 1]);
      for (; next.length === 2; next = neighbours(path[path.length - 1]))
        path.push(next[0] === path.at(-2) ? next[1] : next[0]);
      walked.add(`${path.at(-1)} ${path.at(-2)}`);
      strands.push({
        points: path.map((at) => ({ x: at % width, y: Math.floor(at / width) })),
        knots: [first.length > 2 ? start : undefined, next.length > 2 ? path.at(-1) : undefined],
        gaps: 0,
      });
    }
  }
  return strands;
}
