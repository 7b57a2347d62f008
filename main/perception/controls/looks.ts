/** States that are plain in the colours of a control, and are measured rather than learned. */
import { apart, channelsOf, chromaOf, colourNameOf, contrastRatio, hasHue, hueOf } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { shareOf } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';

export interface InkAndGround {
  ground: number;
  ink: number;
}

const WHITE = 0xffffff;
const MOST_SAMPLES = 3000;
/** Only so few pixels of thin type are wholly covered. */
const SOLID_INK = 0.015;
/** Contrast ratios below which a button is disabled: grey type, and type on or in a colour. */
const FAINT = { grey: 3.7, coloured: 2 };
/** Grey type is disabled only if its contrast is at most this share of the page's, as all is faint behind a dialog. */
const FAINTER = 0.45;
/** A disabled button of the page's accent colour has at most this share of its chroma, and this contrast. */
const WASHED_OUT = { chroma: 0.76, contrast: 3.2, hues: 12 };
/** A button with so much chroma is not faded, however badly white type shows on it. */
const VIVID = 190;
/** White type on a coloured button stays brighter than this unless the whole button is dimmed. */
const DIMMED_WHITE = 205;
/** In pixels from its face: a field's border lies this near, and a box that a person drew round it farther out. */
const BORDER = 2;

/** At most a few thousand, spread evenly. */
export function coloursIn(pixels: Pixels, rect: Rect): number[] {
  const [left, right] = [Math.max(0, Math.round(rect.left)), Math.min(pixels.width, Math.round(rect.right))];
  const [top, bottom] = [Math.max(0, Math.round(rect.top)), Math.min(pixels.height, Math.round(rect.bottom))];
  const step = Math.ceil(Math.sqrt((widthOf(rect) * heightOf(rect)) / MOST_SAMPLES)) || 1;
  const colours: number[] = [];
  for (let y = top; y < bottom; y += step) {
    for (let x = left; x < right; x += step) colours.push(colourAt(pixels, y * pixels.width + x));
  }
  return colours;
}

export function inkAndGroundOf(pixels: Pixels, text: Rect): InkAndGround {
  const colours = coloursIn(pixels, text);
  // Dense type covers half of its own box, so the ground is taken just above and below it.
  const above = coloursIn(pixels, { ...text, top: text.top - 2, bottom: text.top + 1 });
  const ground = medianColour([
    ...above,
    ...coloursIn(pixels, { ...text, top: text.bottom - 1, bottom: text.bottom + 2 }),
  ]);
  // By lightness, as subpixel type has strong colours that are not its own.
  const ratios = colours.map((colour) => contrastRatio(colour, ground));
  const count = Math.ceil(2 * SOLID_INK * colours.length);
  const least = new Float64Array(ratios).sort()[colours.length - count];
  const solid = [
    ...colours.filter((_, at) => ratios[at] > least),
    ...colours.filter((_, at) => ratios[at] === least),
  ].slice(0, count);
  return { ground, ink: medianColour(solid) };
}

export const contrastOf = ({ ink, ground }: InkAndGround): number => contrastRatio(ink, ground);

/** `usual` is the contrast of the page's text. */
const isGreyedOut = (look: InkAndGround, usual: number): boolean =>
  contrastOf(look) < (hasHue(look.ink) ? FAINT.coloured : Math.min(FAINT.grey, FAINTER * usual));

/** `accents` are the colours of the page's controls. */
export function isDisabledButton(look: InkAndGround, usual: number, accents: number[]): boolean {
  const { ground, ink } = look;
  if (!hasHue(ground)) return isGreyedOut(look, usual);
  if (chromaOf(ground) > VIVID) return false;
  const isStronger = (accent: number): boolean =>
    Math.abs(hueOf(accent) - hueOf(ground)) < WASHED_OUT.hues &&
    chromaOf(ground) < WASHED_OUT.chroma * chromaOf(accent);
  const isWhite = contrastRatio(WHITE, ink) < contrastRatio(WHITE, ground);
  // Thin white type never shows its own colour, so its contrast is reckoned.
  const contrast = isWhite ? contrastRatio(WHITE, ground) : contrastOf(look);
  const isDimmed = isWhite && !hasHue(ink) && Math.max(...channelsOf(ink)) < DIMMED_WHITE;
  return contrast < FAINT.coloured || ((isDimmed || contrast < WASHED_OUT.contrast) && accents.some(isStronger));
}

/** How strong the type in a field is beside that of its label: 1 if they are alike. */
export const strengthBeside = (look: InkAndGround, label: InkAndGround): number =>
  apart(look.ink, look.ground) / Math.max(1, apart(label.ink, label.ground));

export const isRed = (colour: number): boolean => hasHue(colour) && /red|pink/.test(colourNameOf(colour));

export function hasRedBorder(pixels: Pixels, face: Rect): boolean {
  const under = { ...face, top: face.bottom, bottom: face.bottom + BORDER };
  return shareOf(coloursIn(pixels, under), isRed) > 0.8 / BORDER;
}
