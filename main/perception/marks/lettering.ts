/** Tells a stroke from text of the same colour. */
import { apart } from '../../page/colour.ts';
import { areaOf, heightOf, type Rect, shareInside, widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import { type ColourBlob, hueFamilyOf } from '../findings/colour-blobs.ts';
import { textIndexOf } from '../findings/tokens.ts';
import { colouredInkOf, type Pen } from './pen.ts';
import { gapBetween, textNear } from './targets.ts';

/** The same ink, allowing for thin letters that never quite reach it. */
const SAME_INK = 45;

export const isOther = (blob: ColourBlob, own: ColourBlob): boolean => shareInside(own, blob) < 0.5;

/** Letters too large or ornate to be read still stand close together, and fill more of their room than a ring does. */
export function isOneOfARow({ stroke: { blob: own }, blobs }: Pen): boolean {
  if (own.mass < 0.28 * areaOf(own) || widthOf(own) > 1.6 * heightOf(own)) return false;
  const near = blobs.filter(
    (blob) => blob.hue === own.hue && isOther(blob, own) && gapBetween(blob, own) < 0.4 * heightOf(own),
  );
  return sumOf(near, ({ mass }) => mass) >= 0.7 * own.mass;
}

export function isInPenColour({ scene, colour }: Pen, text: Rect): boolean {
  const ink = colouredInkOf(scene.pixels, text);
  return ink !== undefined && hueFamilyOf(ink) === hueFamilyOf(colour) && apart(ink, colour) <= SAME_INK;
}

/** Large or outlined letters have loops and barbs of their own. */
export function isAmongLetters({ scene, stroke, blobs }: Pen, place: Rect): boolean {
  return textNear(textIndexOf(scene), place).some((segment) => {
    const letters = blobs.filter(
      (blob) => blob.hue === stroke.blob.hue && isOther(blob, stroke.blob) && shareInside(blob, segment) > 0.7,
    );
    const isColoured = shareInside(place, segment) > 0.8 && colouredInkOf(scene.pixels, segment) !== undefined;
    return isColoured && sumOf(letters, ({ mass }) => mass) > 0.08 * areaOf(segment);
  });
}
