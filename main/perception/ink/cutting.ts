/** Lifts the ink of one run off its background, with every colour at full strength. */
import { blue, green, red } from '../../page/colour.ts';
import { boundsOf, heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { bestOf, groupBy, quantile, sumOf } from '../../page/statistics.ts';
import type { Run, Surface } from '../scene.ts';
import { fillOf } from './blobs.ts';
import type { Chain } from './chains.ts';
import { type Glyph, MIN_LETTER_HEIGHT, type Sheet } from './glyphs.ts';
import type { SurfaceMap } from './surfaces.ts';

/** Specks this much fainter than their line are compression noise, or an editor's marks for white space. */
const FAINT = 0.3;
/** A thin glyph reaches at least this share of the contrast of its colour. */
const THIN_STROKE_PEAK = 0.6;
/** Unclaimed pixels stronger than this are a fine stroke rather than noise. */
const HAIRLINE = 0.18;
const SAME_HUE = 0.99;
/** In pixels. */
const SHORTEST_HYPHEN = 3;

function surfaceUnder(rect: Rect, { owners, surfaces }: SurfaceMap, width: number): Surface {
  const votes = new Map<number, number>();
  for (const y of [rect.top, (rect.top + rect.bottom) >> 1, rect.bottom - 1]) {
    for (let at = y * width + rect.left; at < y * width + rect.right; at++) {
      if (owners[at]) votes.set(owners[at], (votes.get(owners[at]) ?? 0) + 1);
    }
  }
  let owner = bestOf(votes, ([, count]) => count)?.[0];
  for (let at = rect.top * width + rect.left; !owner && at >= 0; at--) owner = owners[at];
  return surfaces[(owner || 1) - 1];
}

function haveSameHue(a: number, b: number, background: number): boolean {
  let [product, squareA, squareB] = [0, 0, 0];
  for (const channel of [red, green, blue]) {
    const [fromA, fromB] = [channel(a) - channel(background), channel(b) - channel(background)];
    product += fromA * fromB;
    squareA += fromA * fromA;
    squareB += fromB * fromB;
  }
  return product >= SAME_HUE * Math.sqrt(squareA * squareB);
}

/** Copies a glyph and the unclaimed fringe round it, scaled so that `full` becomes 255. */
function copyGlyph(glyph: Glyph, full: number, { contrast, labels, width }: Sheet, run: Rect, ink: Uint8Array): void {
  const [left, right] = [Math.max(run.left, glyph.left - 1), Math.min(run.right, glyph.right + 1)];
  const { label } = glyph;
  for (let y = Math.max(run.top, glyph.top - 1); y < Math.min(run.bottom, glyph.bottom + 1); y++) {
    for (let x = left, at = y * width + left; x < right; x++, at++) {
      if (contrast[at] === 0 || (labels[at] !== 0 && labels[at] !== label)) continue;
      const isOwn =
        labels[at] === label ||
        contrast[at] > HAIRLINE * full ||
        labels[at - 1] === label ||
        labels[at + 1] === label ||
        labels[at - width] === label ||
        labels[at + width] === label;
      if (!isOwn) continue;
      ink[(y - run.top) * widthOf(run) + x - run.left] = Math.min(255, Math.round((255 * contrast[at]) / full));
    }
  }
}

const isDisc = (glyph: Glyph): boolean =>
  Math.abs(widthOf(glyph) - heightOf(glyph)) <= 2 && fillOf(glyph) > 0.74 && heightOf(glyph) >= 2 * MIN_LETTER_HEIGHT;

/** None for dust, and for the round buttons of a window. */
export function cutRun(chain: Chain, sheet: Sheet, map: SurfaceMap, lossy: boolean): Run | undefined {
  const usualPeak = quantile(
    chain.glyphs.map(({ peak }) => peak),
    0.75,
  );
  const glyphs = chain.glyphs.filter(
    (glyph) =>
      glyph.peak >= FAINT * usualPeak ||
      Math.max(widthOf(glyph), heightOf(glyph)) > (lossy ? 0.5 : 0.25) * heightOf(chain),
  );
  const rect = boundsOf(glyphs);
  const isHyphen = widthOf(rect) === SHORTEST_HYPHEN && heightOf(rect) === 1 && !lossy;
  if (Math.max(widthOf(rect), heightOf(rect)) < MIN_LETTER_HEIGHT - 1 && !isHyphen) return undefined;
  if (glyphs.length === 3 && glyphs.every(isDisc) && new Set(glyphs.map(({ colour }) => colour)).size === 3)
    return undefined;

  const surface = surfaceUnder(rect, map, sheet.width);
  const byColour = groupBy(glyphs, ({ colour }) => colour);
  const strongestFirst = [...byColour.values()].map(([glyph]) => glyph).sort((a, b) => b.peak - a.peak);
  const ink = new Uint8Array(widthOf(rect) * heightOf(rect));
  const inkColours = new Map<number, number>();
  for (const group of byColour.values()) {
    const [{ peak, colour }] = group;
    const model =
      strongestFirst.find(
        (other) => peak >= THIN_STROKE_PEAK * other.peak && haveSameHue(colour, other.colour, surface.colour),
      ) ?? group[0];
    for (const glyph of group) copyGlyph(glyph, Math.max(model.peak, glyph.peak), sheet, rect, ink);
    inkColours.set(model.colour, (inkColours.get(model.colour) ?? 0) + sumOf(group, ({ mass }) => mass));
  }
  const [inkColour] = bestOf(inkColours, ([, mass]) => mass) as [number, number];
  return { ...rect, ink, surface, colours: { background: surface.colour, ink: inkColour } };
}
