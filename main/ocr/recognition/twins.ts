/** A screen draws a character the same way each time, so glyphs with equal pixels pool their evidence. */
import { mean, probabilityOf, ranked, textOf, widthOf, type Glyph, type Readings, type Run } from './glyph.ts';
import { BARS } from './look-alikes.ts';
import { toPatch, type Patch } from './patch.ts';

const SETTLED = 0.995;
/** Punctuation is told apart by where it sits in the line, which equal pixels say nothing about. */
const POOLED = /^[\p{Letter}\p{Number}|✓✔✗✘✕✖×]$/u;
/** As a share of a glyph's strongest ink, so that its colour does not matter. */
const LARGEST_DIFFERENCE = 0.16;
const MOST_COMPARED = 120;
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

/** The geometric mean: one glyph seen in many surroundings is better evidence, but not many times as good. */
function pooled(own: Readings, twins: Readings[]): Readings {
  return ranked(own.map(([text]) => [
    text,
    Math.exp(mean(twins.map((readings) => Math.log(probabilityOf(readings, text) + LEAST_PROBABILITY)))),
  ]));
}

export function poolTwins(runs: Run[]): void {
  const byText = new Map<string, { glyph: Glyph; run: Run; patch?: Patch }[]>();
  for (const run of runs) {
    for (const glyph of run.glyphs) {
      const text = textOf(glyph);
      if (!POOLED.test(text) || (!run.grid && BARS.includes(text))) continue;
      if (!byText.has(text)) byText.set(text, []);
      byText.get(text)?.push({ glyph, run });
    }
  }
  const verdicts = new Map<Glyph, Readings>();
  for (const { glyph, run } of [...byText.values()].flat()) {
    if (glyph.readings[0][1] > SETTLED) continue;
    const patch = toPatch(run, glyph);
    const twins = glyph.readings.slice(0, 3).flatMap(([text]) => {
      const others = byText.get(text) ?? [];
      const stride = Math.ceil(others.length / MOST_COMPARED);
      const sample = others.filter((other, i) => i % stride === 0 && other.glyph !== glyph
        && Math.abs(widthOf(other.glyph) - widthOf(glyph)) < 1.5);
      return sample.filter((other) => areTwins(patch, other.patch ??= toPatch(other.run, other.glyph)))
        .flatMap((other) => Array<Readings>(stride).fill(other.glyph.readings));
    });
    verdicts.set(glyph, pooled(glyph.readings, [glyph.readings, ...twins]));
  }
  for (const [glyph, readings] of verdicts) glyph.readings = readings;
}
