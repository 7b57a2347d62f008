/** The coloured patches and bands behind text, each with what tells a highlighter from a selection or a button. */
import { blue, chromaOf, green, red } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { boundsOf, centreY, heightOf, overlapX, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';
import { type Hue, hueFamilyOf, hueOfChannels } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { oncePerScene } from '../findings/once.ts';
import {
  isWordy,
  type Passage,
  passageOf,
  textHeightOf,
  textIndexOf,
  type Token,
  tokensBetween,
  tokensOf,
} from '../findings/tokens.ts';
import type { Segment } from '../layout/segment.ts';
import { type Backing, commonest, FAINTEST, findTextBackings, gridSamplesOf, isLike, rowOf } from './patches.ts';

export interface Tint extends Backing {
  /** The background that it lies on. */
  around: number;
  /** Of what it adds to that background, or else its own. */
  hue: Hue;
  /** How much colour it adds, from 0 to 255. */
  strength: number;
  text: Passage;
  /** The line goes on outside it. */
  isPartOfLine: boolean;
  /** Its upper edge is not level. */
  isRagged: boolean;
  isFramed: boolean;
  hasLightText: boolean;
}

/** In text heights: the room that a band leaves above or below its text. A panel leaves more. */
const WIDEST_MARGIN = 2;

function textOn(scene: ReadScene, { rows }: Backing): { text?: Passage; isPartOfLine: boolean } {
  const lists = new Map<Segment, Token[]>();
  let isPartOfLine = false;
  for (const segment of new Set(rows.flatMap((row) => textIndexOf(scene).near(row, 0.9 * heightOf(row), 0)))) {
    const own = rows.filter((row) => centreY(segment) > row.top && centreY(segment) < row.bottom);
    if (own.length === 0) continue;
    const span = boundsOf(own);
    lists.set(segment, tokensBetween(segment, span));
    // The number in a gutter is no part of the line.
    isPartOfLine ||= tokensOf(segment).some(
      (token) => overlapX(token, span) < 0.5 * widthOf(token) && (token.left > span.left || /\p{L}/u.test(token.text)),
    );
  }
  return { text: passageOf([...lists.values()]), isPartOfLine };
}

/** A removed line lies beside an added one, so the background is the plainest of what lies about. */
function backgroundOf(pixels: Pixels, patch: Backing, height: number): number | undefined {
  const othersAt = (distance: number): number[] =>
    [patch.top - 1 - distance, patch.bottom + distance]
      .map((y) => rowOf(pixels, patch, y))
      .filter((row) => row.length > 0)
      .map(commonest)
      .filter((other) => !isLike(patch.colour, other));
  const beside = othersAt(2);
  const isAmongBands = beside.every(
    (other) => chromaOf(other) >= FAINTEST && hueFamilyOf(other) !== hueFamilyOf(patch.colour),
  );
  return bestOf([...beside, ...(isAmongBands ? othersAt(3 * height) : [])], (other) => -chromaOf(other));
}

function isRagged(pixels: Pixels, { rows, top, colour }: Backing): boolean {
  const tops = [0.2, 0.5, 0.8].map((share) => {
    const left = rows[0].left + share * widthOf(rows[0]);
    return gridSamplesOf(pixels, { left, right: left + 1, top: top - 6, bottom: top + 10 }, 1, 16).findIndex((other) =>
      isLike(colour, other),
    );
  });
  return !tops.includes(-1) && new Set(tops).size === 3 && Math.max(...tops) - Math.min(...tops) >= 3;
}

/** A line above it and below it that is no blend of it with the background. */
function isFramed(pixels: Pixels, patch: Backing, around: number): boolean {
  const isBorder = (y: number): boolean => {
    const edge = medianColour(rowOf(pixels, patch, y));
    return [red, green].some((channel) => Math.min(channel(patch.colour), channel(around)) - channel(edge) > 18);
  };
  return [patch.top - 1, patch.bottom].every((edge) => [edge - 1, edge, edge + 1].some(isBorder));
}

function describe(scene: ReadScene, patch: Backing): Tint[] {
  const { pixels } = scene;
  const { colour } = patch;
  const { text, isPartOfLine } = textOn(scene, patch);
  if (!text || !isWordy(text)) return [];
  const height = Math.max(textHeightOf(scene), heightOf(text.segments[0]));
  const around = backgroundOf(pixels, patch, height);
  if (around === undefined || Math.max(text.top - patch.top, patch.bottom - text.bottom) > WIDEST_MARGIN * height)
    return [];
  const [r, g, b] = [red, green, blue].map((channel) => channel(colour) - channel(around));
  const strength = Math.max(r, g, b) - Math.min(r, g, b);
  if (strength < FAINTEST || chromaOf(colour) < 0.8 * chromaOf(around)) return [];
  return [
    {
      ...patch,
      around,
      hue: chromaOf(colour) > 2 * chromaOf(around) + 20 ? hueFamilyOf(colour) : hueOfChannels(r, g, b),
      strength,
      text,
      isPartOfLine,
      isRagged: isRagged(pixels, patch),
      isFramed: isFramed(pixels, patch, around),
      hasLightText: text.segments.some(({ colours }) => green(colours?.ink ?? 0) > green(colour) + 40),
    },
  ];
}

export const tintsOf = oncePerScene(async (scene): Promise<Tint[]> => {
  const tints: Tint[] = [];
  for (const patch of await findTextBackings(scene)) {
    await scene.pause();
    tints.push(...describe(scene, patch));
  }
  return tints;
});
