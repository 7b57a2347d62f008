/** Sorts the glyphs that could be a digit or a letter by their build, and notes what company each kind keeps. */
import type { LineImage } from '../contract.ts';
import { type Glyph, type GlyphRun, textOf } from './glyph.ts';

/** Measures that stay the same wherever a glyph falls between pixels. */
interface Build {
  /** The standard deviations of its ink, across and down, and their correlation. */
  breadth: number;
  stature: number;
  lean: number;
  /** The ink at its centre, from 0 to 1. */
  core: number;
}

export interface Kind extends Build {
  pitch?: number;
  /** A vote is 1 among digits, -1 among letters, and 0 among both. */
  members: { glyph: Glyph; vote: number }[];
}

const SAME_SIZE = 0.04;
const SAME_LEAN = 0.06;
const SAME_CORE = 0.25;

export const isNear = (a: number, b: number, tolerance: number): boolean => Math.abs(a / b - 1) < tolerance;

function measure({ ink, box }: LineImage, glyph: Glyph): Build {
  const [left, right] = [
    Math.max(0, Math.round(glyph.left - box.x)),
    Math.min(box.width, Math.round(glyph.right - box.x)),
  ];
  let [mass, sumX, sumY, squareX, squareY, product, peak] = [1e-6, 0, 0, 0, 0, 0, 1];
  for (let y = 0; y < box.height; y++) {
    for (let x = left; x < right; x++) {
      const value = ink[y * box.width + x];
      mass += value;
      sumX += value * x;
      sumY += value * y;
      squareX += value * x * x;
      squareY += value * y * y;
      product += value * x * y;
      if (value > peak) peak = value;
    }
  }
  const [x, y] = [sumX / mass, sumY / mass];
  const inRow = (row: number): number =>
    ink[row * box.width + Math.floor(x)] * (1 - (x % 1)) + ink[row * box.width + Math.ceil(x)] * (x % 1);
  const [breadth, stature] = [Math.sqrt(squareX / mass - x * x), Math.sqrt(squareY / mass - y * y)];
  return {
    breadth,
    stature,
    lean: (product / mass - x * y) / (breadth * stature),
    core: Math.max(inRow(Math.floor(y)), inRow(Math.ceil(y))) / peak,
  };
}

function areAlike(a: Build, b: Build): boolean {
  return (
    isNear(a.breadth, b.breadth, SAME_SIZE) &&
    isNear(a.stature, b.stature, SAME_SIZE) &&
    Math.abs(a.lean - b.lean) < SAME_LEAN &&
    Math.abs(a.core - b.core) < SAME_CORE
  );
}

function voteOf(glyphs: Glyph[], at: number, pair: string): number {
  const side = (step: number): string => {
    let i = at;
    while (glyphs[i] && pair.includes(textOf(glyphs[i]))) i += step;
    return glyphs[i] ? textOf(glyphs[i]) : ' ';
  };
  const beside = side(-1) + side(1);
  // The letters of hexadecimal numbers and of units say nothing.
  const letters = /[g-rt-wyzG-Z]/.test(beside);
  return Number(/\d/.test(beside) || !/\p{Letter}/u.test(beside)) - Number(letters);
}

export function sortIntoKinds(runs: GlyphRun[], pair: string): Kind[] {
  const kinds: Kind[] = [];
  for (const { glyphs, image, grid } of runs) {
    glyphs.forEach((glyph, i) => {
      if (!pair.includes(textOf(glyph))) return;
      const build = measure(image, glyph);
      let kind = kinds.find((other) => !other.pitch === !grid && areAlike(other, build));
      if (!kind) kinds.push((kind = { ...build, pitch: grid?.pitch, members: [] }));
      kind.members.push({ glyph, vote: voteOf(glyphs, i, pair) });
    });
  }
  return kinds;
}
