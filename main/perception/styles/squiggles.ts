/** Finds the wavy lines that editors and spelling checkers put under a fault. */
import { overlaps, padded } from '../../page/box.ts';
import { apart, chromaOf, hasHue } from '../../page/colour.ts';
import type { Style } from '../../page/emphasis.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { boundsOf, byLeft, centreY, heightOf, overlapX, overlapY, type Rect, toBox, widthOf } from '../../page/rect.ts';
import { groupBy, splitWhere, sumOf } from '../../page/statistics.ts';
import { type ColourBlob, colourOfBlob, findColourBlobs, hueFamilyOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { inkOfKind, pointsOf } from '../findings/ink-kinds.ts';
import { isWordy, passageOf, textHeightOf, tokensBetween, typeHeightOf } from '../findings/tokens.ts';
import type { Segment } from '../layout/segment.ts';
import { commonest, gridSamplesOf } from './patches.ts';
import { styled } from './styled.ts';

/** A thin wave covers few of its pixels wholly. */
const LEAST_CHROMA = 38;
/** In heights of the type. */
const TALLEST = 0.5;
const SHORTEST = { seen: 0.45, measured: 1.3 };
const WIDEST_GAP = 0.45;
/** The feet of coloured letters go up and down too, for a short way. */
const FEWEST_PERIODS = 3;
/** Of a wave with itself, half a period on and a whole one. */
const LIKENESS = 0.5;
/** In pixels, as a standard deviation. */
const LEAST_SWING = 0.22;

/** The height of the ink's middle in each column, to a fraction of a pixel, or NaN where a letter is in the way. */
function courseOf(pixels: Pixels, parts: ColourBlob[], bounds: Rect): number[] {
  const [weights, moments] = [0, 0].map(() => new Float64Array(widthOf(bounds)));
  for (const { y, left, right } of parts.flatMap(({ stretches }) => stretches)) {
    for (let x = left; x < right; x++) {
      const weight = chromaOf(colourAt(pixels, y * pixels.width + x));
      weights[x - bounds.left] += weight;
      moments[x - bounds.left] += weight * y;
    }
  }
  return Array.from(weights, (weight, index) => moments[index] / weight);
}

/** `longest` is the width of its longest unbroken part. */
function isWave(course: number[], height: number, longest: number): boolean {
  const known = course.filter(Number.isFinite);
  const mean = sumOf(known, (y) => y) / known.length;
  const variance = sumOf(known, (y) => (y - mean) ** 2) / known.length;
  if (known.length < 0.7 * course.length || variance < LEAST_SWING ** 2) return false;
  const likeness = (lag: number): number => {
    const products = course
      .slice(lag)
      .map((y, index) => (y - mean) * (course[index] - mean))
      .filter(Number.isFinite);
    return products.length < 2 ? 0 : sumOf(products, (product) => product) / products.length / variance;
  };
  for (
    let period = 3;
    period <= Math.min(Math.max(8, 0.9 * height), course.length / FEWEST_PERIODS, longest / 1.3);
    period++
  ) {
    const opposite = Math.min(likeness(Math.floor(period / 2)), likeness(Math.ceil(period / 2)));
    if (opposite <= -0.8 * LIKENESS && likeness(period) >= LIKENESS) return true;
  }
  return false;
}

/** What is left of a blob below the letters of its own colour that touch it. */
function lowPartOf(blob: ColourBlob, strip: Rect, height: number): ColourBlob[] {
  if (blob.top > strip.top) return heightOf(blob) <= TALLEST * height + 1 ? [blob] : [];
  if (widthOf(blob) < 2 * height) return [];
  const top = blob.bottom - Math.max(3, Math.round(0.25 * height));
  const stretches = blob.stretches.filter(({ y }) => y >= top);
  const above = sumOf(
    blob.stretches.filter(({ y }) => y === top - 2),
    ({ left, right }) => right - left,
  );
  return above < 0.15 * widthOf(blob)
    ? [{ ...blob, top, stretches, mass: sumOf(stretches, ({ left, right }) => right - left) }]
    : [];
}

interface Wave extends Rect {
  colour: number;
}

/** Unbroken, thin and regular in the pixels themselves. */
async function measuredWaves(
  { pixels, pause }: ReadScene,
  segment: Segment,
  strip: Rect,
  height: number,
): Promise<Wave[]> {
  const least = LEAST_CHROMA + chromaOf(segment.colours?.background ?? 0);
  const parts = (await findColourBlobs(pixels, strip, least, pause))
    .filter((blob) => widthOf(blob) >= 3 && (blob.bottom < strip.bottom || strip.bottom === pixels.height))
    .flatMap((blob) => lowPartOf(blob, strip, height))
    .filter((blob) => blob.bottom >= segment.bottom - 0.2 * height && blob.top <= segment.bottom + 0.4 * height);
  return [...groupBy(parts, ({ hue }) => hue).values()]
    .flatMap((own) =>
      splitWhere(own.sort(byLeft), (a, b) => b.left - a.right > WIDEST_GAP * height || overlapY(a, b) <= 0),
    )
    .flatMap((chain) => {
      const bounds = boundsOf(chain);
      const isThin = sumOf(chain, ({ mass }) => mass) <= (1.5 + 0.15 * height) * widthOf(bounds);
      if (widthOf(bounds) < SHORTEST.measured * height || !isThin) return [];
      if (!isWave(courseOf(pixels, chain, bounds), height, Math.max(...chain.map(widthOf)))) return [];
      return [{ ...bounds, colour: colourOfBlob(pixels, { stretches: chain.flatMap(({ stretches }) => stretches) }) }];
    });
}

/** The scene network also knows those that are too short to measure, or that compression has smeared. */
function seenWaves({ pixels, maps }: ReadScene, strip: Rect, height: number): Wave[] {
  const points = pointsOf(inkOfKind(maps, strip, 'squiggle')).sort((a, b) => a.x - b.x);
  return splitWhere(points, (a, b) => b.x - a.x > WIDEST_GAP * height).flatMap((own) => {
    const stretches = own.map(({ x, y }) => ({ y, left: x, right: x + 1 }));
    const bounds = boundsOf(stretches.map((stretch) => ({ ...stretch, top: stretch.y, bottom: stretch.y + 1 })));
    const colour = colourOfBlob(pixels, { stretches });
    return widthOf(bounds) >= SHORTEST.seen * height && own.length >= widthOf(bounds) && hasHue(colour)
      ? [{ ...bounds, colour }]
      : [];
  });
}

/** The gaps between the feet of letters on a coloured band make a wave too. */
const standsOut = (pixels: Pixels, wave: Wave): boolean =>
  apart(wave.colour, commonest(gridSamplesOf(pixels, { ...wave, top: wave.top - 8, bottom: wave.top }, 12, 4))) >
  LEAST_CHROMA;

const isDrawn = ({ found }: ReadScene, wave: Wave): boolean =>
  found.some(
    (mark) => mark.kind === 'mark' && mark.shape === 'underline' && overlaps(mark.box, padded(toBox(wave), 2)),
  );

async function squigglesUnder(scene: ReadScene, segment: Segment): Promise<Style[]> {
  const height = typeHeightOf(segment, textHeightOf(scene));
  const strip = {
    left: Math.max(0, Math.floor(segment.left - 0.5 * height)),
    right: Math.min(scene.pixels.width, Math.ceil(segment.right + 0.5 * height)),
    top: Math.max(0, Math.round(centreY(segment))),
    bottom: Math.min(scene.pixels.height, Math.ceil(segment.bottom + 0.65 * height)),
  };
  const seen = seenWaves(scene, strip, height).filter((wave) => standsOut(scene.pixels, wave) && !isDrawn(scene, wave));
  const waves = [...seen, ...(await measuredWaves(scene, segment, strip, height))].sort(byLeft);
  return splitWhere(waves, (a, b) => overlapX(a, b) < 0).flatMap((same) => {
    const text = passageOf([tokensBetween(segment, boundsOf(same))]);
    const hue = hueFamilyOf(same[0].colour);
    const isSure = text && (isWordy(text) || (hue === 'red' && same.some((wave) => seen.includes(wave))));
    return isSure ? [styled('squiggle', hue, text)] : [];
  });
}

export async function findSquiggles(scene: ReadScene): Promise<Style[]> {
  const found: Style[] = [];
  for (const [index, segment] of scene.segments.entries()) {
    if (index % 50 === 0) await scene.pause();
    if (!segment.turned) found.push(...(await squigglesUnder(scene, segment)));
  }
  return found;
}
