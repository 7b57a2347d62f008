/** Tells blobs that may be parts of letters from pictures, drawings, cursors and guides. */
import { centreY, heightOf, type Rect, RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import type { Bitmap } from '../image/bitmap.ts';
import { median, weightedQuantile } from '../../page/statistics.ts';
import { type Blob, fillOf } from './blobs.ts';

/** The layers of one piece of a page, each with one entry a pixel. */
export interface Sheet extends Bitmap {
  contrast: Uint8Array;
  labels: Int32Array;
}

export interface Glyph extends Blob {
  /** Its highest contrast, and the colour there. */
  peak: number;
  colour: number;
  /** The sum of its contrast. */
  weight: number;
}

export const MIN_LETTER_HEIGHT = 5;
/** In typical glyph heights. */
const SPECK = 0.3;
const USUAL_GLYPH_HEIGHT = 10;
export const MIN_PICTURE_SIDE = 48;
/** A row through a letter crosses few strokes for its length; one through a halftone crosses many. */
const MAX_CROSSINGS_PER_SQUARE = 9;

/** About the height of a capital letter, or of a Chinese character. */
export function typicalHeight(blobs: Blob[]): number {
  const letters = blobs.filter(
    (blob) =>
      heightOf(blob) >= MIN_LETTER_HEIGHT &&
      fillOf(blob) > 0.15 &&
      fillOf(blob) < 0.9 &&
      widthOf(blob) < 8 * heightOf(blob),
  );
  // Weighted, so that dust does not outvote the letters; by no more than this, so that one picture does not.
  // Small letters run together, and then count by their length.
  const weightOf = (blob: Blob): number =>
    Math.min(heightOf(blob), 16) * Math.max(1, (1.4 * widthOf(blob)) / heightOf(blob));
  return weightedQuantile(letters, heightOf, weightOf, 0.7) || USUAL_GLYPH_HEIGHT;
}

function toGlyph(blob: Blob, { contrast, labels, colours, width }: Sheet): Glyph {
  let peak = 0;
  let colour = 0;
  let weight = 0;
  for (let y = blob.top; y < blob.bottom; y++) {
    for (let at = y * width + blob.left; at < y * width + blob.right; at++) {
      if (labels[at] !== blob.label) continue;
      weight += contrast[at];
      if (contrast[at] <= peak) continue;
      peak = contrast[at];
      colour = colours[at];
    }
  }
  const { left, top, right, bottom, label, mass } = blob;
  return { left, top, right, bottom, label, mass, peak, colour, weight };
}

/** Letters are of one colour and have smooth outlines. */
function isTextured(glyph: Glyph, { contrast, labels, width }: Sheet): boolean {
  let strong = 0;
  let crossings = 0;
  for (let y = glyph.top; y < glyph.bottom; y++) {
    for (let at = y * width + glyph.left; at < y * width + glyph.right; at++) {
      if (labels[at] !== glyph.label) continue;
      if (contrast[at] > 0.7 * glyph.peak) strong++;
      if (labels[at - 1] !== glyph.label) crossings++;
    }
  }
  return strong < 0.4 * glyph.mass || crossings > MAX_CROSSINGS_PER_SQUARE * Math.max(widthOf(glyph), heightOf(glyph));
}

/** A halftone, a dotted rule or an editor's minimap: specks at many heights, with no letter among them. */
function isInSpeckle(speck: Glyph, index: RowIndex<Glyph>, glyphHeight: number): boolean {
  const around = index.near(speck, 0.8 * glyphHeight, 0.9 * glyphHeight);
  const specks = around.filter((other) => heightOf(other) < SPECK * glyphHeight);
  if (new Set(specks.map((other) => Math.round((8 * centreY(other)) / glyphHeight))).size < 4) return false;
  return around.length - specks.length < 0.2 * specks.length;
}

export function sortBlobs(blobs: Blob[], sheet: Sheet, glyphHeight: number): { glyphs: Glyph[]; pictures: Rect[] } {
  const all = blobs.map((blob) => toGlyph(blob, sheet));
  const usualPeak = median(all.filter((glyph) => heightOf(glyph) >= 0.7 * glyphHeight).map(({ peak }) => peak));
  const index = new RowIndex(all);
  const pictures: Rect[] = [];
  const glyphs = all.filter((glyph) => {
    const [width, height, fill] = [widthOf(glyph), heightOf(glyph), fillOf(glyph)];
    const isGuide = width <= 0.3 * glyphHeight && height >= 1.3 * glyphHeight && glyph.peak < 0.4 * usualPeak;
    const isBlock = fill > 0.95 && height >= 1.2 * glyphHeight && width >= 0.38 * height;
    const isBar =
      fill > 0.8 && (height > 12 * width ? height > 4 * glyphHeight : width > 5 * height && height > 0.6 * glyphHeight);
    if (isGuide) return false;
    if (isBlock || isBar) {
      // Whatever is written on a block makes it uneven. One as high as a line stays, to be reported as unreadable.
      const isUneven = glyph.weight < 0.8 * glyph.peak * glyph.mass && width > 3 * glyphHeight && height >= glyphHeight;
      if (isUneven && height > 2.2 * glyphHeight) pictures.push(glyph);
      return isUneven && height <= 2.2 * glyphHeight;
    }
    if (height < SPECK * glyphHeight) return !isInSpeckle(glyph, index, glyphHeight);
    if (Math.min(width, height) < 2 * glyphHeight && Math.min(width, height) < MIN_PICTURE_SIDE) return true;
    const enclosed = index.near(glyph, 0, 0).filter((other) => shareInside(other, glyph) === 1).length;
    if (
      Math.min(width, height) >= MIN_PICTURE_SIDE &&
      fill > 0.2 &&
      (enclosed > 8 || fill > 0.9 || isTextured(glyph, sheet))
    ) {
      pictures.push(glyph);
      return false;
    }
    const isDrawing = fill < 0.06 || (fill < 0.15 && enclosed > 0) || enclosed > 8;
    return !isDrawing;
  });
  return { glyphs, pictures };
}
