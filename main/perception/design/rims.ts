/** Measures what lies across one side of a flat area: where its fill ends, its border and its shadow. */
import { apart, channelsOf } from '../../page/colour.ts';
import type { Side } from '../../page/design.ts';
import type { Pixels } from '../../page/pixels.ts';
import { heightOf, widthOf } from '../../page/rect.ts';
import { bestOf, sumOf } from '../../page/statistics.ts';
import type { FlatArea } from './flat-areas.ts';
import { colourNear, lightnessOf, medianColour } from './palette.ts';

export interface Rim {
  /** How many pixels the panel reaches past the area, with its border. */
  reach: number;
  border?: { colour: number; thickness: number };
  /** The colour just beyond it. */
  outside: number;
  shadow: boolean;
  /** It is the edge of the picture, or nothing shows there. */
  open: boolean;
}

const PROBES = 15;
const PROFILE_LENGTH = 16;
const THICKEST_BORDER = 6;
/** The least difference that makes an edge, and how far into an edge the noise of compression reaches. */
const FAINTEST = { clean: 3, grainy: 7 };
const RAGGED = { clean: 2, grainy: 6 };
/** A border ends in a step of this share of its contrast, also where it lies across two pixels. */
const SHARP_SHARE = 0.48;
/** A shadow lightens by at least this much, over several pixels and with no sharp step. */
const SHADOW = { depth: 5, steps: 3 };

/** The usual colour at each distance outside a side. The ends of a pill are straight only in their middle. */
function profileOf(pixels: Pixels, area: FlatArea, side: Side): number[] {
  const isLevel = side === 'top' || side === 'bottom';
  const [length, breadth] = isLevel ? [widthOf(area), heightOf(area)] : [heightOf(area), widthOf(area)];
  const spread = Math.max(0.15 * length, 0.8 * (length - Math.min(breadth, length, 128)));
  const middle = (isLevel ? area.left : area.top) + length / 2;
  const places = Array.from({ length: PROBES }, (_, probe) => middle + spread * (probe / (PROBES - 1) - 0.5));
  return Array.from({ length: PROFILE_LENGTH }, (_, distance) => {
    const at = side === 'top' || side === 'left' ? area[side] - 1 - distance : area[side] + distance;
    const colours = places.map((along) => (isLevel ? colourNear(pixels, along, at) : colourNear(pixels, at, along)));
    return medianColour(colours);
  });
}

/** Whether a colour is what anti-aliasing makes of two others. Compression keeps only lightness true. */
function isBlend(colour: number, a: number, b: number, grainy: boolean): boolean {
  const parts = grainy ? (one: number): number[] => [lightnessOf(one)] : channelsOf;
  const slack = grainy ? FAINTEST.grainy + 0.08 * apart(a, b) : FAINTEST.clean;
  const [first, second] = [parts(a), parts(b)];
  return parts(colour).every(
    (value, part) =>
      value >= Math.min(first[part], second[part]) - slack && value <= Math.max(first[part], second[part]) + slack,
  );
}

/** `span` pixels are not yet the outside, and the border covers most of `end` of them. */
function borderIn(
  profile: number[],
  fill: number,
  grainy: boolean,
): (Rim['border'] & { span: number; end: number }) | undefined {
  for (let span = 1; span <= THICKEST_BORDER; span++) {
    const [band, beyond] = [profile.slice(0, span), profile[span]];
    const colour = bestOf(band, (one) => Math.min(apart(one, fill), apart(one, beyond))) as number;
    const contrast = apart(colour, beyond);
    if (contrast < 2 * FAINTEST.clean || apart(beyond, profile[span + 1]) > contrast / 5) continue;
    const isSolid = span > 1 && !grainy && band.every((one) => one === colour) && colour !== fill;
    if (!isSolid && isBlend(colour, fill, beyond, grainy)) continue;
    const isAdjoining = grainy || apart(band[0], beyond) >= contrast / 6 || colour === band[0];
    if (!isAdjoining || apart(band[span - 1], beyond) < contrast / 6) return undefined;
    const steps = band.map((one, at) => apart(one, profile[at + 1]));
    if (Math.max(...steps.slice(band.indexOf(colour))) < SHARP_SHARE * contrast) return undefined;
    const shareOf = (one: number): number =>
      Math.min(1, apart(one, beyond) / contrast, apart(one, fill) / apart(colour, fill));
    return {
      colour,
      span,
      end: band.findLastIndex((one) => shareOf(one) >= 0.5) + 1,
      thickness: Math.max(1, Math.round(sumOf(band, shareOf))),
    };
  }
  return undefined;
}

function isShadow(profile: number[]): boolean {
  const rises = profile.slice(1, 7).map((colour, at) => lightnessOf(colour) - lightnessOf(profile[at]));
  const depth = sumOf(rises, (rise) => rise);
  return (
    depth >= SHADOW.depth &&
    rises.filter((rise) => rise > 0).length >= SHADOW.steps &&
    rises.every((rise) => rise > -1 && rise < 0.6 * depth)
  );
}

export function measureRim(pixels: Pixels, area: FlatArea, side: Side, grainy: boolean): Rim {
  const room = {
    top: area.top,
    left: area.left,
    right: pixels.width - area.right,
    bottom: pixels.height - area.bottom,
  };
  const profile = profileOf(pixels, area, side);
  const kind = grainy ? 'grainy' : 'clean';
  const contrasts = profile.slice(0, RAGGED[kind] + 1).map((colour) => apart(colour, area.colour));
  const least = Math.max(FAINTEST[kind], (grainy ? 0.4 : 0.2) * Math.max(...contrasts));
  const start = contrasts.findIndex((contrast) => contrast >= least);
  if (start < 0 || start >= room[side])
    return { reach: room[side] <= RAGGED[kind] ? room[side] : 0, outside: profile[2], shadow: false, open: true };
  const rest = profile.slice(start);
  const border = borderIn(rest, area.colour, grainy);
  const isMostlyFill = apart(rest[0], area.colour) < apart(rest[0], rest[1]);
  const span = border?.end ?? Number(isMostlyFill);
  return {
    reach: Math.min(room[side], start + span),
    border: border && { colour: border.colour, thickness: border.thickness },
    outside: rest[border?.span ?? 1],
    shadow: isShadow(rest.slice(border?.span ?? 0)),
    open: false,
  };
}
