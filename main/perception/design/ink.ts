/** Measures the ink of a piece of text: its colours, its bounds, and how high and thick its strokes are. */
import { type Box, intersection, scaled, wholeOf } from '../../page/box.ts';
import { channelsOf, hasHue } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { bestOf, quantile, sumOf } from '../../page/statistics.ts';
import { lightnessOf, medianColour, paletteOf, samplesOf } from './palette.ts';

export interface Ink {
  background: number;
  colour: number;
  /** Several pixels have just this colour. Thin strokes cover none fully, so theirs is fainter than it was set. */
  exact: boolean;
}

export interface Strokes {
  box: Box;
  /** From the top of the ink to its bottom, to a fraction of a pixel. */
  height: number;
  /** From its top to where it thins out most, which is the baseline if some letters hang below. */
  body: number;
  /** The usual width of an upright stroke. */
  stem: number;
}

const MOST_SAMPLES = 3000;
const BACKGROUND_SAMPLES = 250;
/** Compression overshoots at an edge, so there the strongest pixels are passed over. */
const PEAK = { clean: 0.97, grainy: 0.85 };
/** Compression leaves white type on a strong colour with a tint that it never had. */
const NEARLY_WHITE = 230;
const PIXELS_OF_AN_EXACT_COLOUR = 4;
/** Less of a pixel is noise or blur. */
const INKED = 0.25;
/** A row that is inked across this share of a long text is an underline or a border. */
const RULED = 0.92;
/** Bars and joins make longer runs than stems do. */
const STEM_QUANTILE = 0.4;

function within(pixels: Pixels, box: Box, margin: number): Box {
  const { x, y, width, height } = scaled(box, 1);
  return intersection(
    { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin },
    wholeOf(pixels),
  );
}

/** The commonest colour, with that of the surroundings counted in, since heavy type can cover half of its own box. */
function backgroundOf(pixels: Pixels, box: Box, grainy: boolean): number {
  const around = within(pixels, box, Math.max(2, Math.round(box.height / 5)));
  const samples = samplesOf(pixels, around, BACKGROUND_SAMPLES);
  return grainy ? medianColour(samples) : (paletteOf(samples)[0]?.colour ?? 0);
}

/** The hue comes from the sum of all ink, in which the coloured fringes of ClearType cancel out. */
export function measureInk(pixels: Pixels, box: Box, grainy: boolean): Ink {
  const background = backgroundOf(pixels, box, grainy);
  const ground = channelsOf(background);
  const samples = samplesOf(pixels, within(pixels, box, Number(grainy)), MOST_SAMPLES).filter(
    (sample) => sample !== background,
  );
  const offset = (sample: number, part: number): number => ((sample >> (16 - 8 * part)) & 255) - ground[part];
  const sums = ground.map((_, part) => samples.reduce((sum, sample) => sum + offset(sample, part), 0));
  const main = sums.map(Math.abs).indexOf(Math.max(...sums.map(Math.abs)));
  if (sums[main] === 0) return { background, colour: background, exact: false };
  // Compression keeps lightness sharp, and smears the hue.
  const lighter = (sample: number): number => lightnessOf(sample) - lightnessOf(background);
  const byLightness = grainy && Math.abs(sumOf(samples, lighter)) > Math.abs(sums[main]) / 3;
  const measureOf = byLightness ? lighter : (sample: number): number => offset(sample, main);
  const total = sumOf(samples, measureOf);
  const strengths = samples.map((sample) => measureOf(sample) * Math.sign(total));
  const strongest = strengths.reduce((most, strength) => Math.max(most, strength), 0);
  const inked = strengths.filter((strength) => strength >= INKED * strongest);
  const peak = quantile(inked, grainy ? PEAK.grainy : PEAK.clean);
  const solid = samples.filter((_, index) => strengths[index] >= peak);
  const [commonest] = paletteOf(solid, (colour) => colour);
  const channels = ground.map((value, part) =>
    Math.max(0, Math.min(255, Math.round(value + (peak * sums[part]) / Math.abs(total)))),
  );
  const isOnCourse = channelsOf(commonest.colour).every((value, part) => Math.abs(value - channels[part]) <= peak / 6);
  if (!grainy && isOnCourse && commonest.share * solid.length >= PIXELS_OF_AN_EXACT_COLOUR)
    return { background, colour: commonest.colour, exact: true };
  const colour = (channels[0] << 16) | (channels[1] << 8) | channels[2];
  const isWhite = grainy && hasHue(background) && lightnessOf(colour) >= NEARLY_WHITE;
  return { background, colour: isWhite ? 0xffffff : colour, exact: false };
}

/** For each pixel of an area, the share of it that is ink. */
function coverageOf(pixels: Pixels, { x, y, width, height }: Box, { background, colour }: Ink): Float32Array {
  const [r, g, b] = channelsOf(background);
  const [toR, toG, toB] = channelsOf(colour).map((value, part) => value - [r, g, b][part]);
  const length = Math.max(1, toR * toR + toG * toG + toB * toB);
  const coverage = new Float32Array(width * height);
  for (let down = 0; down < height; down++) {
    for (let across = 0; across < width; across++) {
      const seen = colourAt(pixels, (y + down) * pixels.width + x + across);
      const along = ((seen >> 16) - r) * toR + (((seen >> 8) & 255) - g) * toG + ((seen & 255) - b) * toB;
      coverage[down * width + across] = Math.max(0, Math.min(1, along / length));
    }
  }
  return coverage;
}

function baselineOf(rows: { y: number; mass: number }[]): number {
  const lower = rows.slice(Math.floor(0.55 * rows.length));
  const massAt = (index: number): number => lower[index]?.mass ?? 0;
  const last = bestOf(lower.keys(), (index) => massAt(index) - (massAt(index + 1) + massAt(index + 2)) / 2) ?? 0;
  return (
    lower[last].y + 1 + Math.max(0, (massAt(last + 1) - massAt(last + 2)) / (massAt(last) - massAt(last + 2) || 1))
  );
}

/** Undefined where there is no ink. */
export function measureStrokes(pixels: Pixels, box: Box, ink: Ink): Strokes | undefined {
  const area = within(pixels, box, 1);
  const coverage = coverageOf(pixels, area, ink);
  const rows: { y: number; peak: number; mass: number }[] = [];
  const runs: number[] = [];
  let [left, right] = [Infinity, 0];
  for (let y = 0; y < area.height; y++) {
    const row = coverage.subarray(y * area.width, (y + 1) * area.width);
    const [first, last] = [row.findIndex((share) => share >= INKED), row.findLastIndex((share) => share >= INKED)];
    if (first < 0) continue;
    let [mass, top, peak, inked] = [0, 0, 0, 0];
    const found: number[] = [];
    for (let x = 0; x <= row.length; x++) {
      const share = row[x] ?? 0;
      if (share >= INKED) inked++;
      // Letters that nearly touch are parted at the lightest pixel between them.
      const isValley = share < 0.6 * top && share < (row[x + 1] ?? 0);
      [mass, top, peak] = [mass + share, Math.max(top, share), Math.max(peak, share)];
      if (share > 0.05 && !isValley) continue;
      if (top >= 2 * INKED) found.push(mass);
      [mass, top] = [0, 0];
    }
    if (area.width > 3 * area.height && inked >= RULED * area.width) continue;
    rows.push({ y, peak, mass: row.reduce((sum, share) => sum + share, 0) });
    for (const run of found) runs.push(run);
    [left, right] = [Math.min(left, first), Math.max(right, last + 1)];
  }
  if (rows.length < 2) return undefined;
  const [top, bottom] = [rows[0], rows[rows.length - 1]];
  return {
    box: { x: area.x + left, y: area.y + top.y, width: right - left, height: bottom.y - top.y + 1 },
    height: bottom.y - top.y - 1 + top.peak + bottom.peak,
    body: baselineOf(rows) - top.y - 1 + top.peak,
    stem: quantile(runs, STEM_QUANTILE),
  };
}
