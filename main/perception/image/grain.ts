/** Measures the grain of a picture: whether it is crisp, compressed or photographed. */
import { colourDistance, green } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';

const GRAIN_SAMPLES = 200_000;
const GRAIN_STEP = 4;
const RIPPLE_STEP = 24;
const SHARP_STEP = 40;
const EDGE_REACH = 4;
/** Longer than the blocks that compression makes even. */
const EVEN_STRETCH = 40;

export interface Grain {
  /** The share of pixels that equal the next. Most do on a screen. */
  equal: number;
  /** The share that begin a long stretch of one colour. */
  even: number;
  /** The share that differ only slightly from the next, through noise or in a gradient. */
  slight: number;
  /** The same share among the pixels near a sharp edge, where compression and resizing leave their noise. */
  ringing: number;
  /** The share that are a faint peak or trough in their row, which heavy compression leaves and clean type hardly does. */
  ripples: number;
}

function isRipple(before: number, here: number, next: number): boolean {
  const rise = green(here) - green(before);
  const fall = green(here) - green(next);
  return rise * fall > 0 && Math.max(Math.abs(rise), Math.abs(fall)) <= RIPPLE_STEP;
}

export function measureGrain(pixels: Pixels): Grain {
  const count = pixels.width * pixels.height - 1;
  // A fractional stride keeps the samples from lining up in a few columns.
  const stride = Math.max(1, count / GRAIN_SAMPLES + Math.SQRT1_2);
  let [samples, equal, even, slight, nearEdge, ringing, ripples] = [0, 0, 0, 0, 0, 0, 0];
  for (let place = 0; place < count; place += stride, samples++) {
    const at = Math.floor(place);
    const here = colourAt(pixels, at);
    const next = colourAt(pixels, at + 1);
    const isSlight = here !== next && colourDistance(here, next) <= GRAIN_STEP;
    if (here === next) equal++;
    if (isSlight) slight++;
    if (here !== next && isRipple(colourAt(pixels, Math.max(0, at - 1)), here, next)) ripples++;
    const beyond = colourAt(pixels, Math.min(count, at + EDGE_REACH));
    if (beyond !== here && colourDistance(here, beyond) > SHARP_STEP) {
      nearEdge++;
      if (isSlight) ringing++;
    }
    let length = 1;
    while (
      samples % EVEN_STRETCH === 0 &&
      length < EVEN_STRETCH &&
      colourAt(pixels, Math.min(count, at + length)) === here
    )
      length++;
    if (length === EVEN_STRETCH) even += EVEN_STRETCH;
  }
  if (samples === 0) return { equal: 1, even: 1, slight: 0, ringing: 0, ripples: 0 };
  return {
    equal: equal / samples,
    even: even / samples,
    slight: slight / samples,
    ringing: ringing / Math.max(1, nearEdge),
    ripples: ripples / samples,
  };
}

/** Screens and clean scans have at least this share of pixels equal to their neighbour. */
const FLAT = 0.55;
const PARTLY_FLAT = 0.05;
/** Where this share of all changes are slight, compression or a sensor has left noise. */
const GRAINY = 0.25;
/** A window's shadow changes slightly too, but not beside the letters. */
const RINGING = 0.06;
/** Heavy compression leaves more than slight changes, and this share of them are ripples. */
const RIPPLED = 0.15;

const isGrainy = ({ slight, equal }: Grain): boolean => slight > GRAINY * (1 - equal);

export const isLossy = (grain: Grain): boolean =>
  (isGrainy(grain) && grain.ringing > RINGING) || grain.ripples > RIPPLED * (1 - grain.equal);

/** A screen with a photo on it still has even stretches, and a close crop of dense text has no noise. */
export const isPhoto = (grain: Grain): boolean =>
  grain.equal < FLAT && grain.even < PARTLY_FLAT && (isGrainy(grain) || grain.equal < FLAT / 2);

/** The least share of pixels that are like their neighbour, in a picture that has a background anywhere. */
const ANY_GROUND = 0.15;

/** Nothing but noise, in which the networks see letters. */
export const isStatic = (grain: Grain): boolean => grain.equal + grain.slight < ANY_GROUND;
