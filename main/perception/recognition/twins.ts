/** A screen draws a character the same way each time, so glyphs with equal pixels pool their evidence. */
import { widthOf } from '../../page/rect.ts';
import { groupBy, sumOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { type Glyph, type GlyphRun, probabilityOf, ranked, type Readings, textOf } from './glyph.ts';
import { BARS } from './look-alikes.ts';
import { type Patch, toPatch } from './patch.ts';

const SETTLED = 0.995;
/** Punctuation is told apart by where it sits in the line, which equal pixels say nothing about. */
const POOLED = /^[\p{Letter}\p{Number}|✓✔✗✘✕✖×]$/u;
/** As a share of a glyph's strongest ink, so that its colour does not matter. */
const LARGEST_DIFFERENCE = 0.16;
const MOST_COMPARED = 120;
const GLYPHS_BETWEEN_PAUSES = 500;
const LEAST_PROBABILITY = 1e-4;

function matchesAt(a: Patch, b: Patch, shift: number): boolean {
  const [from, to] = [Math.max(0, -shift), Math.min(a.width, b.width - shift)];
  if (to - from < Math.max(3, a.width - 1, b.width - 1)) return false;
  const [first, second] = [a.run.image, b.run.image];
  for (let y = 0; y < a.height; y++) {
    const [rowA, rowB] = [(a.top + y) * first.box.width + a.left, (b.top + y) * second.box.width + b.left + shift];
    for (let x = from; x < to; x++) {
      if (Math.abs(first.ink[rowA + x] / a.peak - second.ink[rowB + x] / b.peak) > LARGEST_DIFFERENCE) return false;
    }
  }
  return true;
}

function areTwins(a: Patch, b: Patch): boolean {
  return a.top >= 0 && b.top >= 0 && a.height === b.height && [0, -1, 1].some((shift) => matchesAt(a, b, shift));
}

interface Sighting {
  glyph: Glyph;
  run: GlyphRun;
  patch?: Patch;
}

interface Evidence {
  readings: Readings;
  /** How many glyphs it stands for. */
  weight: number;
}

/** The geometric mean: one glyph seen in many surroundings is better evidence, but not many times as good. */
function pooled(own: Readings, twins: Evidence[]): Readings {
  const total = sumOf(twins, ({ weight }) => weight);
  return ranked(
    own.map(([text]) => [
      text,
      Math.exp(
        sumOf(twins, ({ readings, weight }) => weight * Math.log(probabilityOf(readings, text) + LEAST_PROBABILITY)) /
          total,
      ),
    ]),
  );
}

function sampleOf(sightings: Sighting[]): { sample: Sighting[]; stride: number } {
  const stride = Math.ceil(sightings.length / MOST_COMPARED);
  return { sample: sightings.filter((_, index) => index % stride === 0), stride };
}

export async function poolTwins(runs: GlyphRun[], pause: Pause): Promise<void> {
  const sightings = runs
    .flatMap((run) => run.glyphs.map((glyph): Sighting => ({ glyph, run })))
    .filter(({ glyph, run }) => POOLED.test(textOf(glyph)) && (run.grid || !BARS.includes(textOf(glyph))));
  const samples = new Map(
    [...groupBy(sightings, ({ glyph }) => textOf(glyph))].map(([text, all]) => [text, sampleOf(all)]),
  );
  const verdicts = new Map<Glyph, Readings>();
  for (const { glyph, run } of sightings) {
    if (glyph.readings[0][1] > SETTLED) continue;
    if (verdicts.size % GLYPHS_BETWEEN_PAUSES === 0) await pause();
    const patch = toPatch(run, glyph);
    const twins = glyph.readings.slice(0, 3).flatMap(([text]) => {
      const { sample = [], stride = 1 } = samples.get(text) ?? {};
      return sample
        .filter(
          (other) =>
            other.glyph !== glyph &&
            Math.abs(widthOf(other.glyph) - widthOf(glyph)) < 1.5 &&
            areTwins(patch, (other.patch ??= toPatch(other.run, other.glyph))),
        )
        .map((other) => ({ readings: other.glyph.readings, weight: stride }));
    });
    verdicts.set(glyph, pooled(glyph.readings, [{ readings: glyph.readings, weight: 1 }, ...twins]));
  }
  for (const [glyph, readings] of verdicts) glyph.readings = readings;
}
