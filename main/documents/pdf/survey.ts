/** Lists what a page paints, in order, without drawing it. */
import type { Color, ColorSpace, Image, Matrix, Path, Text } from 'mupdf';
import { type Box, intersection, padded } from '../../page/box.ts';
import { boxOfPdfRect, deviceOf, mupdf, PIXELS_PER_POINT, TO_PIXELS, withObjects } from './library.ts';
import { type Fill, MOST_LINEWORK, straightPartsOf } from './linework.ts';
import type { Drawing } from './render.ts';

interface Mark {
  /** Its place in the order of painting. */
  order: number;
  box: Box;
  /** From 0 to 1. Absent where it has no one plain colour. */
  lightness?: number;
}

export interface Paint extends Mark {
  /** An opaque rectangle, which hides all that lies under its box. */
  covers: boolean;
  /** For an image: its pixels for each pixel of the page. */
  density?: number;
  /** For a shape: the number of segments in each of its closed parts. */
  outlines?: number[];
}

export interface DrawnGlyph {
  x: number;
  y: number;
  unicode: number;
}

export interface TextRun extends Mark {
  style: 'filled' | 'outlined' | 'unpainted';
  clip: Box;
  /** The smallest font size in it, in pixels. It comes with the glyphs, which are slow to list. */
  size?: number;
  glyphs?: DrawnGlyph[];
}

export interface PagePaint {
  paints: Paint[];
  runs: TextRun[];
  /** Thin level and upright lines. */
  rules: Box[];
  fills: Fill[];
  /** The bounds of lines that slant or bend. */
  curves: Box[];
  hasGraphics: boolean;
}

/** Rules and underlines are thinner than this. They hide nothing. */
const THIN = 2.5 * PIXELS_PER_POINT;
/** In pixels: half the width at which a line with none is drawn. */
const HAIRLINE = 0.25;
/** Those of a rectangle with round corners. */
export const MOST_SIDES = 9;
const FAINTEST_ALPHA = 0.05;
const NO_STROKE = null as never;
const LUMA = [0.3, 0.59, 0.11];

const scaleOf = ([a, b, c, d]: Matrix): number => Math.sqrt(Math.abs(a * d - b * c));
const isAligned = ([a, b, c, d]: Matrix): boolean => (b === 0 && c === 0) || (a === 0 && d === 0);
const densityOf = (image: Image, ctm: Matrix): number => Math.sqrt(image.getWidth() * image.getHeight()) / scaleOf(ctm);
const placeOf = (ctm: Matrix): Box => boxOfPdfRect(mupdf.Rect.transform([0, 0, 1, 1], ctm));

function lightnessOf(space: ColorSpace, colour: Color): number | undefined {
  const luma = (parts: number[]): number => LUMA.reduce((sum, weight, index) => sum + weight * parts[index], 0);
  if (space.isGray()) return colour[0];
  if (space.isRGB()) return luma(colour);
  return space.isCMYK() ? Math.max(0, 1 - luma(colour) - (colour[3] ?? 0)) : undefined;
}

function shapeOf(path: Path, ctm: Matrix): { outlines: number[]; rectangle: boolean } {
  const outlines: number[] = [];
  let square = isAligned(ctm);
  let [lastX, lastY] = [0, 0];
  path.walk({
    moveTo(x, y) {
      outlines.push(0);
      [lastX, lastY] = [x, y];
    },
    lineTo(x, y) {
      outlines[outlines.length - 1]++;
      square &&= x === lastX || y === lastY;
      [lastX, lastY] = [x, y];
    },
    curveTo() {
      outlines[outlines.length - 1]++;
      square = false;
    },
  });
  return { outlines, rectangle: square && outlines.length === 1 && outlines[0] >= 3 && outlines[0] <= 4 };
}

/** A bitmap font may have any nominal size, so the widest glyph counts too. */
function glyphsOf(text: Text, ctm: Matrix): { size: number; glyphs: DrawnGlyph[] } {
  const glyphs: DrawnGlyph[] = [];
  let [smallest, widest] = [Infinity, 1];
  text.walk({
    beginSpan: (_font, trm) => void (smallest = Math.min(smallest, scaleOf(trm))),
    showGlyph(font, [, , , , x, y], glyph, unicode) {
      glyphs.push({ x: x * ctm[0] + y * ctm[2] + ctm[4], y: x * ctm[1] + y * ctm[3] + ctm[5], unicode });
      if (glyph >= 0) widest = Math.max(widest, font.advanceGlyph(glyph));
    },
  });
  return { size: smallest * widest * scaleOf(ctm), glyphs };
}

export function surveyPage(drawing: Drawing, bounds: Box, withGlyphs: boolean): PagePaint {
  const survey: PagePaint = { paints: [], runs: [], rules: [], fills: [], curves: [], hasGraphics: false };
  /** `plain` is false under a shaped clip, a mask or a blend. What is painted into a mask is not on the page. */
  const scopes = [{ clip: bounds, plain: true, inMask: false, inTile: false, maskDensity: 0 }];
  const scope = (): (typeof scopes)[number] => scopes[scopes.length - 1];
  const enter = (box: Box, plain: boolean): void =>
    void scopes.push({
      ...scope(),
      clip: intersection(scope().clip, box),
      plain: plain && scope().plain,
    });
  const leave = (): void => void (scopes.length > 1 && scopes.pop());
  const order = (): number => survey.paints.length + survey.runs.length;

  function paint(box: Box, alpha: number, detail: Omit<Paint, 'box' | 'order'>): void {
    const { clip, plain, inMask, inTile } = scope();
    survey.hasGraphics = true;
    const covers = detail.covers && plain && alpha === 1;
    if (!inMask)
      survey.paints.push({ ...detail, order: order(), box: inTile ? clip : intersection(box, clip), covers });
  }

  /** A white line is a rule only where there is a fill for it to show on. */
  function keepLinework(boxes: () => Box[], lightness: number = 0.5): void {
    const { clip, inMask, inTile } = scope();
    if (inMask || inTile || survey.rules.length + survey.fills.length > MOST_LINEWORK) return;
    for (const box of boxes().map((whole) => intersection(whole, clip))) {
      const thickness = Math.min(box.width, box.height);
      if (thickness >= 2 * THIN) survey.fills.push({ box, lightness });
      else if (thickness > 0 && (lightness < 1 || survey.fills.length > 0)) survey.rules.push(box);
    }
  }

  function image(picture: Image, ctm: Matrix, alpha: number, opaque: boolean): void {
    // Scanners save space with a coarse image of the colours, seen through a fine mask of the letters.
    const density = Math.max(densityOf(picture, ctm), scope().maskDensity);
    paint(placeOf(ctm), alpha, { density, covers: opaque && isAligned(ctm) });
  }

  function write(text: Text, ctm: Matrix, style: TextRun['style'], lightness?: number, alpha: number = 1): void {
    const { clip, plain } = scope();
    survey.runs.push({
      ...(withGlyphs && glyphsOf(text, ctm)),
      order: order(),
      box: boxOfPdfRect(text.getBounds(NO_STROKE, ctm)),
      style: alpha < FAINTEST_ALPHA ? 'unpainted' : style,
      lightness: plain && alpha === 1 ? lightness : undefined,
      clip,
    });
  }

  function clipToText(text: Text, ctm: Matrix): void {
    write(text, ctm, 'outlined');
    enter(bounds, false);
  }

  withObjects((own) => {
    const device = own(
      deviceOf({
        fillPath(path, _evenOdd, ctm, space, colour, alpha) {
          survey.hasGraphics = true;
          const box = boxOfPdfRect(path.getBounds(NO_STROKE, ctm));
          const lightness = lightnessOf(space, colour);
          if (Math.min(box.width, box.height) < THIN) return keepLinework(() => [padded(box, HAIRLINE)], lightness);
          const { outlines, rectangle } = shapeOf(path, ctm);
          if (outlines.every((sides) => sides <= MOST_SIDES))
            keepLinework(() => straightPartsOf(path, ctm).blocks, lightness);
          paint(box, alpha, { outlines, covers: rectangle, lightness });
        },
        strokePath(path, stroke, ctm, space, colour, alpha) {
          survey.hasGraphics = true;
          const width = stroke.getLineWidth() * scaleOf(ctm);
          keepLinework(
            () => {
              const { sides } = straightPartsOf(path, ctm);
              if (sides.length === 0)
                survey.curves.push(intersection(boxOfPdfRect(path.getBounds(stroke, ctm)), scope().clip));
              return sides.map((side) => padded(side, Math.max(HAIRLINE, width / 2)));
            },
            lightnessOf(space, colour),
          );
          if (width >= THIN) paint(boxOfPdfRect(path.getBounds(stroke, ctm)), alpha, { covers: false });
        },
        fillShade: (_shade, _ctm, alpha) => paint(bounds, alpha, { covers: false }),
        fillImage: (picture, ctm, alpha) => image(picture, ctm, alpha, true),
        fillImageMask: (picture, ctm, _space, _colour, alpha) => image(picture, ctm, alpha, false),
        fillText: (text, ctm, space, colour, alpha) => write(text, ctm, 'filled', lightnessOf(space, colour), alpha),
        strokeText: (text, _stroke, ctm, space, colour, alpha) =>
          write(text, ctm, 'outlined', lightnessOf(space, colour), alpha),
        ignoreText: (text, ctm) => write(text, ctm, 'unpainted'),
        clipText: clipToText,
        clipStrokeText: (text, _stroke, ctm) => clipToText(text, ctm),
        clipPath: (path, _evenOdd, ctm) =>
          enter(boxOfPdfRect(path.getBounds(NO_STROKE, ctm)), shapeOf(path, ctm).rectangle),
        clipStrokePath: (path, stroke, ctm) => enter(boxOfPdfRect(path.getBounds(stroke, ctm)), false),
        clipImageMask(picture, ctm) {
          enter(placeOf(ctm), false);
          scope().maskDensity = densityOf(picture, ctm);
        },
        popClip: leave,
        beginMask: () => void scopes.push({ ...scope(), plain: false, inMask: true }),
        endMask: () => void (scope().inMask = false),
        beginGroup: (_area, _space, _isolated, _knockout, blend, alpha) =>
          enter(bounds, blend === 'Normal' && alpha === 1),
        endGroup: leave,
        beginTile() {
          scopes.push({ ...scope(), plain: false, inTile: true });
          return 0;
        },
        endTile: leave,
      }),
    );
    drawing.run(device, TO_PIXELS);
    device.close();
  });
  return survey;
}
