/** Measures the ink of a piece of text: its colours, its bounds, and how high and thick its strokes are. */
import { type Box, intersection, scaled, wholeOf } from '../../page/box.ts';
import { blue, channelsOf, green, hasHue, red } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { bestOf, quantile, quantileOfCounts, sumOf } from '../../page/statistics.ts';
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

/** Room for counting, which is used again. */
const STRENGTHS = new Int32Array(256);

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

/** A quantile of those strengths, from -255 to 255, that are ink. */
function peakOf(strengths: number[], share: number): number {
  STRENGTHS.fill(0);
  for (const strength of strengths) STRENGTHS[Math.max(0, strength)]++;
  const strongest = STRENGTHS.findLastIndex((count) => count > 0);
  return quantileOfCounts(STRENGTHS.fill(0, 0, Math.ceil(INKED * strongest)), share);
}

/** The hue comes from the sum of all ink, in which the coloured fringes of ClearType cancel out. */
export function measureInk(pixels: Pixels, box: Box, grainy: boolean): Ink {
  const background = backgroundOf(pixels, box, grainy);
  const ground = channelsOf(background);
  const samples = samplesOf(pixels, within(pixels, box, Number(grainy)), MOST_SAMPLES).filter(
    (sample) => sample !== background,
  );
  const sums = ground.map((level) => -level * samples.length);
  for (const sample of samples) {
    sums[0] += red(sample);
    sums[1] += green(sample);
    sums[2] += blue(sample);
  }
  const main = sums.map(Math.abs).indexOf(Math.max(...sums.map(Math.abs)));
  if (sums[main] === 0) return { background, colour: background, exact: false };
  // Compression keeps lightness sharp, and smears the hue.
  const lighter = sumOf([0, 1, 2], (part) => sums[part] * lightnessOf(1 << (16 - 8 * part)));
  const byLightness = grainy && Math.abs(lighter) > Math.abs(sums[main]) / 3;
  const total = byLightness ? lighter : sums[main];
  const [sign, shift, groundLightness] = [Math.sign(total), 16 - 8 * main, lightnessOf(background)];
  const strengths = samples.map(
    (sample) =>
      sign * Math.round(byLightness ? lightnessOf(sample) - groundLightness : ((sample >> shift) & 255) - ground[main]),
  );
  const peak = peakOf(strengths, grainy ? PEAK.grainy : PEAK.clean);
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
      if (along > 0) coverage[down * width + across] = Math.min(1, along / length);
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

interface InkRow {
  /** The columns that its ink starts at and ends before, and how many have ink. */
  first: number;
  end: number;
  inked: number;
  peak: number;
  mass: number;
  /** The width of each stroke that it crosses. */
  strokes: number[];
}

function measureRow(shares: Float32Array): InkRow {
  const row: InkRow = { first: 0, end: 0, inked: 0, peak: 0, mass: 0, strokes: [] };
  for (let x = 0, stroke = 0, top = 0; x <= shares.length; x++) {
    const share = x < shares.length ? shares[x] : 0;
    if (share === 0 && top === 0) continue;
    if (share >= INKED) {
      if (row.inked++ === 0) row.first = x;
      row.end = x + 1;
    }
    // Letters that nearly touch are parted at the lightest pixel between them.
    const isValley = share < 0.6 * top && x + 1 < shares.length && share < shares[x + 1];
    row.mass += share;
    row.peak = Math.max(row.peak, share);
    stroke += share;
    top = Math.max(top, share);
    if (share > 0.05 && !isValley) continue;
    if (top >= 2 * INKED) row.strokes.push(stroke);
    stroke = top = 0;
  }
  return row;
}

/** Undefined where there is no ink. */
export function measureStrokes(pixels: Pixels, box: Box, ink: Ink): Strokes | undefined {
  const area = within(pixels, box, 1);
  const coverage = coverageOf(pixels, area, ink);
  const rows: { y: number; peak: number; mass: number }[] = [];
  const runs: number[] = [];
  let [left, right] = [Infinity, 0];
  for (let y = 0; y < area.height; y++) {
    const { first, end, inked, peak, mass, strokes } = measureRow(
      coverage.subarray(y * area.width, (y + 1) * area.width),
    );
    if (inked === 0 || (area.width > 3 * area.height && inked >= RULED * area.width)) continue;
    rows.push({ y, peak, mass });
    for (const stroke of strokes) runs.push(stroke);
    [left, right] = [Math.min(left, first), Math.max(right, end)];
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
