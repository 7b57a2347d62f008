/** Tells from the places of glyphs how the lines of a page lie. */
import {
  boundsOf,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, median } from '../../page/statistics.ts';
import type { Slant } from '../scene.ts';

const MIN_GLYPHS = 10;
const MAX_GLYPHS = 1200;
/** To either side of the middle, which takes in all of an ordinary page. */
const REACH_IN_LINE_LENGTHS = 2;
const NEIGHBOUR_SAMPLES = 120;
/** A tilt must line the glyphs up this much better than none does. */
const CLEAR_GAIN = 1.15;

/** Letters are closer to their neighbours along a line than across it. */
function runsDownwards(glyphs: Rect[], glyphHeight: number): boolean {
  const index = new RowIndex(glyphs);
  let votes = 0;
  for (let at = 0; at < glyphs.length; at += Math.ceil(glyphs.length / NEIGHBOUR_SAMPLES)) {
    const glyph = glyphs[at];
    const nearest = bestOf(
      index.near(glyph, glyphHeight, glyphHeight),
      (other) => Math.min(0, overlapX(glyph, other)) + Math.min(0, overlapY(glyph, other)),
    );
    if (nearest) votes += Math.sign(overlapX(glyph, nearest) - overlapY(glyph, nearest));
  }
  return votes > 0;
}

/** How tightly points bunch when seen along a direction. */
function bunching(along: number[], across: number[], degrees: number, binSize: number, reach: number): number {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const bins = new Float32Array(Math.ceil((2 * reach) / binSize) + 2);
  for (let index = 0; index < along.length; index++) {
    const place = (across[index] * cos - along[index] * sin + reach) / binSize;
    bins[Math.floor(place)] += 1 - (place % 1);
    bins[Math.floor(place) + 1] += place % 1;
  }
  let score = 0;
  for (let bin = 1; bin < bins.length; bin++) score += (bins[bin] + bins[bin - 1]) ** 2;
  return score;
}

/** A sample from all of a very long page has too few glyphs in each line to show it, and any steep tilt would win. */
function middleStretch(letters: Rect[], sideways: boolean): Rect[] {
  if (letters.length <= MAX_GLYPHS) return letters;
  const [across, lengthOf] = sideways ? [centreX, heightOf] : [centreY, widthOf];
  const [middle, reach] = [median(letters.map(across)), REACH_IN_LINE_LENGTHS * lengthOf(boundsOf(letters))];
  return letters.filter((letter) => Math.abs(across(letter) - middle) <= reach);
}

export function measureSlant(blobs: Rect[], glyphHeight: number): Slant {
  const letters = blobs.filter((blob) => {
    const size = Math.max(widthOf(blob), heightOf(blob));
    return size >= 0.6 * glyphHeight && Math.min(widthOf(blob), heightOf(blob)) <= 3 * glyphHeight;
  });
  const sideways = runsDownwards(letters, glyphHeight);
  if (letters.length < MIN_GLYPHS) return { tilt: 0, sideways };

  const near = middleStretch(letters, sideways);
  const sample = near.filter((_, index) => index % Math.ceil(near.length / MAX_GLYPHS) === 0);
  const bounds = boundsOf(sample);
  const xs = sample.map((blob) => centreX(blob) - centreX(bounds));
  const ys = sample.map((blob) => centreY(blob) - centreY(bounds));
  const [along, across] = sideways ? [ys, xs.map((x) => -x)] : [xs, ys];
  const score = (degrees: number): number =>
    bunching(along, across, degrees, glyphHeight / 4, Math.hypot(widthOf(bounds), heightOf(bounds)) / 2);
  const search = (centre: number, step: number, steps: number): number =>
    bestOf(
      Array.from({ length: 2 * steps + 1 }, (_, index) => centre + (index - steps) * step),
      score,
    ) as number;
  const tilt = search(search(0, 0.5, 89), 0.05, 8);
  const drift = Math.abs(Math.tan((tilt * Math.PI) / 180)) * (sideways ? heightOf(bounds) : widthOf(bounds));
  return { tilt: drift > 0.5 * glyphHeight && score(tilt) > CLEAR_GAIN * score(0) ? tilt : 0, sideways };
}
