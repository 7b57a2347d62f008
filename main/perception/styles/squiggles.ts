/** Finds the wavy lines that editors and spelling checkers put under a fault. */
import { isHan } from '../../page/characters.ts';
import { chromaOf, nameOf } from '../../page/colour.ts';
import type { Style } from '../../page/emphasis.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { boundsOf, byLeft, centreY, heightOf, overlapY, type Rect, widthOf } from '../../page/rect.ts';
import { groupBy, splitWhere, sumOf } from '../../page/statistics.ts';
import { type ColourBlob, colourOfBlob, findColourBlobs } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { isWordy, passageOf, textHeightOf, tokensBetween, typeHeightOf } from '../findings/tokens.ts';
import type { Segment } from '../layout/segment.ts';
import { styled } from './styled.ts';

/** A thin wave covers few of its pixels wholly. */
const LEAST_CHROMA = 38;
/** In heights of the type. */
const TALLEST = 0.5;
const SHORTEST = { red: 0.5, other: 1.3 };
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
function isWave(course: number[], height: number, longest: number, leastPeriods: number): boolean {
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
    period <= Math.min(Math.max(8, 0.9 * height), course.length / leastPeriods, longest / 1.3);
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

async function squigglesUnder(scene: ReadScene, segment: Segment): Promise<Style[]> {
  const { pixels } = scene;
  const height = typeHeightOf(segment, textHeightOf(scene));
  const strip = {
    left: Math.max(0, Math.floor(segment.left - 0.5 * height)),
    right: Math.min(pixels.width, Math.ceil(segment.right + 0.5 * height)),
    top: Math.max(0, Math.round(centreY(segment))),
    bottom: Math.min(pixels.height, Math.ceil(segment.bottom + 0.65 * height)),
  };
  const least = LEAST_CHROMA + chromaOf(segment.colours?.background ?? 0);
  const parts = (await findColourBlobs(pixels, strip, least, scene.pause))
    .filter((blob) => widthOf(blob) >= 3 && (blob.bottom < strip.bottom || strip.bottom === pixels.height))
    .flatMap((blob) => lowPartOf(blob, strip, height))
    .filter((blob) => blob.bottom >= segment.bottom - 0.2 * height && blob.top <= segment.bottom + 0.4 * height);
  return [...groupBy(parts, ({ hue }) => hue).values()]
    .flatMap((own) => splitWhere(own.sort(byLeft), (a, b) => b.left - a.right > 0.45 * height || overlapY(a, b) <= 0))
    .flatMap((chain) => {
      const bounds = boundsOf(chain);
      const [{ hue }] = chain;
      // The feet of coloured letters go up and down too, for a short way.
      const isOfOtherInk = hue === 'red' && chromaOf(segment.colours?.ink ?? 0) < LEAST_CHROMA && !isHan(segment.text);
      const longest = Math.max(...chain.map(widthOf));
      const isThin = sumOf(chain, ({ mass }) => mass) <= (1.5 + 0.15 * height) * widthOf(bounds);
      if (
        widthOf(bounds) < Math.max(8, (isOfOtherInk ? SHORTEST.red : SHORTEST.other) * height) ||
        !isThin ||
        !isWave(courseOf(pixels, chain, bounds), height, longest, isOfOtherInk ? 1.3 : 3)
      )
        return [];
      const text = passageOf([tokensBetween(segment, bounds)]);
      const colour = colourOfBlob(pixels, { stretches: chain.flatMap(({ stretches }) => stretches) });
      return text && (isWordy(text) || (isOfOtherInk && chromaOf(colour) > 2 * LEAST_CHROMA))
        ? [styled('squiggle', hue === 'yellow' && nameOf(colour) === 'orange' ? 'orange' : hue, text)]
        : [];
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
