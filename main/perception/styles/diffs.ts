/** Finds the added and removed lines of a diff, by their green and red bands or ink. */
import { chromaOf } from '../../page/colour.ts';
import type { Style } from '../../page/emphasis.ts';
import { boundsOf, centreY, heightOf, overlapX, overlapY, widthOf } from '../../page/rect.ts';
import { hueFamilyOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { looksLikeCode, textHeightOf } from '../findings/tokens.ts';
import { type Segment, toRows } from '../layout/segment.ts';
import { colouredInkOf } from '../marks/pen.ts';
import { styled } from './styled.ts';
import type { Tint } from './tints.ts';

type Side = 'added' | 'removed';

const SIGN: Record<Side, RegExp> = { added: /^(?:\d+\s*){0,2}\+(?!\+)/, removed: /^(?:\d+\s*){0,2}[-−–—](?!-)/ };
const GUTTER = /^(?:\d+(?:\s+|$|(?=[-+−–—]))){0,2}(?:[-+−–—]\s*)?/;
const HUNK = /@@ ?-\d+(?:, ?\d+)? ?\+\d+|^diff --git /;
const COLOURS = { added: 'green', removed: 'red' };
/** In text heights: how far apart a removed and an added line may be to vouch for each other. */
const NEAR = 12;
const LEAST_INK_CHROMA = 40;

/** Green laid thinly over a dark theme comes out olive. */
function sideOf({ hue, colour }: Tint): Side | undefined {
  if (hue === 'red') return 'removed';
  return hue === 'green' || (hue === 'yellow' && ((colour >> 8) & 255) > (colour >> 16) + 3) ? 'added' : undefined;
}

function linesOf(side: Side, segments: Segment[]): Style[] {
  return toRows(segments).flatMap((row) => {
    const text = row.segments
      .map((segment) => segment.text)
      .join(' ')
      .replace(GUTTER, '');
    const code = row.segments.filter((segment) => segment.text.replace(GUTTER, ''));
    return text && code.length > 0 ? [styled(side, COLOURS[side], { ...boundsOf(code), text })] : [];
  });
}

/** The bands that belong to a diff. A red one alone may as well be the line that failed. */
export function diffBands(scene: ReadScene, tints: Tint[]): Map<Tint, Style[]> {
  const height = textHeightOf(scene);
  const hasHunk = scene.segments.some(({ text }) => HUNK.test(text));
  const bands = tints.filter((tint) => sideOf(tint) && !tint.isPartOfLine && widthOf(tint) > 12 * height);
  const isSigned = (band: Tint): boolean =>
    band.text.text.split('\n').some((line) => SIGN[sideOf(band) as Side].test(line));
  const isListing = (band: Tint): boolean => band.text.segments.some(looksLikeCode) || /^\d+ /.test(band.text.text);
  const hasOpposite = (band: Tint): boolean =>
    bands.some((other) => {
      const isStacked = overlapX(other, band) > 0.8 * widthOf(band) && overlapY(other, band) > -NEAR * height;
      const isBeside = overlapY(other, band) > 0 && Math.abs(widthOf(other) - widthOf(band)) < 0.3 * widthOf(band);
      return sideOf(other) !== sideOf(band) && (isStacked || isBeside) && (isListing(other) || isSigned(other));
    });
  const sure = bands.filter((band) => hasHunk || (isListing(band) && isSigned(band)) || hasOpposite(band));
  const isLikeSure = (band: Tint): boolean =>
    sure.some((other) => other.hue === band.hue && overlapX(other, band) > 0.8 * widthOf(other));
  return new Map(bands.filter(isLikeSure).map((band) => [band, linesOf(sideOf(band) as Side, band.text.segments)]));
}

/** A terminal colours the lines themselves. */
export function diffInk({ segments, pixels }: ReadScene): Style[] {
  const hunk = segments.find(({ text }) => HUNK.test(text));
  const coloured = segments.flatMap((segment) => {
    const ink = segment.colours?.ink ?? 0;
    const side = ({ red: 'removed', green: 'added' } as Record<string, Side | undefined>)[hueFamilyOf(ink)];
    return side && chromaOf(ink) >= LEAST_INK_CHROMA ? [{ segment, side }] : [];
  });
  const signs = coloured.filter(
    ({ segment, side }) => SIGN[side].test(segment.text) && !/^[-+−]?[\d.,]+ ?%?$/.test(segment.text),
  );
  const hasBoth = new Set(signs.map(({ side }) => side)).size === 2 && coloured.some(({ segment }) => segment.cells);
  if (!hunk && !hasBoth) return [];
  const isOfDiff = ({ segment, side }: (typeof coloured)[number]): boolean => {
    const height = heightOf(segment);
    const isSigned = signs.some(
      (sign) =>
        sign.side === side &&
        sign.segment.left <= segment.left &&
        Math.abs(centreY(sign.segment) - centreY(segment)) < 0.5 * height,
    );
    // Some viewers leave the signs out, and then the whole line is of one colour.
    const isInHunk = hunk && signs.length === 0 && segment.top > hunk.top && segment.left > hunk.left - height;
    return isSigned || (Boolean(isInHunk) && colouredInkOf(pixels, segment) !== undefined);
  };
  const lines = coloured.slice(0, 2000).filter(isOfDiff);
  return (['removed', 'added'] as const).flatMap((side) =>
    linesOf(
      side,
      lines.filter((line) => line.side === side).map(({ segment }) => segment),
    ),
  );
}
