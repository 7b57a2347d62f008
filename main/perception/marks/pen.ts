/** The colour of a stroke: how much it speaks for a person's pen, and which text is written in it. */
import { channelsOf, chromaOf } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import type { Rect } from '../../page/rect.ts';
import { quantile } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';
import { type ColourBlob, type Hue, hueFamilyOf } from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { Stroke } from './stroke.ts';

export interface Pen {
  scene: ReadScene;
  stroke: Stroke;
  colour: number;
  /** Every coloured blob of the page. */
  blobs: ColourBlob[];
}

/** Most people mark in red, and most programs frame what has the focus in blue. */
const WEIGHT_OF_HUE: Record<Hue, number> = { red: 2, yellow: 0, green: 0, purple: 0, blue: -1 };
/** Designers soften their colours, and the palettes of drawing tools do not. */
const PURE = { brightest: 222, darkest: 62 };
const LOUD = 225;
/** Each step counts against it. The rim of a tinted patch in a JPEG is below all of them. */
const DULL = [130, 115, 105];
/** In text heights. A program's border is one pixel of a font of about fourteen. */
const THICK = [
  { share: 0.125, pixels: 2 },
  { share: 0.19, pixels: 3 },
];

export function weightOfPen(colour: number, thickness: number, textHeight: number): number {
  const channels = channelsOf(colour);
  const isPure = Math.max(...channels) >= PURE.brightest && Math.min(...channels) <= PURE.darkest;
  const thick = THICK.filter(({ share, pixels }) => thickness >= Math.max(pixels, share * textHeight)).length;
  const dullness = DULL.filter((chroma) => chromaOf(colour) < chroma).length;
  // A style sheet may say `1px solid red`, but hardly makes such a line thick.
  const isLoud = thick > 0 && chromaOf(colour) >= LOUD;
  return WEIGHT_OF_HUE[hueFamilyOf(colour)] + Number(isPure) + Number(isLoud) - dullness + thick;
}

/** The most colourful ink of a piece of text, or nothing if it is mostly grey. */
export function colouredInkOf(pixels: Pixels, { left, top, right, bottom }: Rect): number | undefined {
  const colours: number[] = [];
  const step = Math.ceil(((right - left) * (bottom - top)) / 4000);
  for (let y = Math.max(0, Math.ceil(top)); y < Math.min(bottom, pixels.height); y++) {
    for (let x = Math.max(0, Math.ceil(left)) + (y % step); x < Math.min(right, pixels.width); x += step)
      colours.push(colourAt(pixels, y * pixels.width + x));
  }
  const strong = quantile(colours.map(chromaOf), 0.96);
  const coloured = colours.filter((colour) => chromaOf(colour) >= 0.5 * strong);
  const ink = medianColour(colours.filter((colour) => chromaOf(colour) >= strong));
  // The fringes of ClearType are colourful too, but of opposite hues.
  const isOneHue =
    coloured.filter((colour) => hueFamilyOf(colour) === hueFamilyOf(ink)).length >= 0.8 * coloured.length;
  return strong >= 90 && isOneHue ? ink : undefined;
}
