/** The strokes that the scene network sees: whole where compression broke their colour, and free of ClearType's fringes. */
import { hasHue } from '../../page/colour.ts';
import { shareInside, wholeRectOf } from '../../page/rect.ts';
import {
  type ColourBlob,
  colourOfBlob,
  hueFamilyOf,
  joinStretches,
  type Labelled,
  vividBlobsOf,
} from '../findings/colour-blobs.ts';
import type { ReadScene } from '../findings/finder.ts';
import { inkOfKind } from '../findings/ink-kinds.ts';

const FEWEST_PIXELS = 40;
/** A stroke within this many times as much of its colour is the edge of a band, or a piece of a seal. */
const MUCH_LARGER = 2.5;

export async function seenStrokes(scene: ReadScene): Promise<ColourBlob[]> {
  const { pixels, maps, pause } = scene;
  if (pixels.channels === 1) return [];
  const whole = wholeRectOf(pixels);
  // The hue is known only once the stroke is whole.
  const rowAt = (y: number): Labelled[] =>
    inkOfKind(maps, { ...whole, top: y, bottom: y + 1 }, 'mark').map(({ left, right }) => ({
      y,
      left,
      right,
      hue: 'red',
      label: 0,
    }));
  const large = (await vividBlobsOf(scene)).filter(({ mass }) => mass >= FEWEST_PIXELS * MUCH_LARGER);
  const isPartOfMore = (blob: ColourBlob): boolean =>
    large.some(
      (other) => other.hue === blob.hue && other.mass >= MUCH_LARGER * blob.mass && shareInside(blob, other) > 0.5,
    );
  return (await joinStretches(whole, rowAt, pause))
    .filter(({ mass }) => mass >= FEWEST_PIXELS)
    .flatMap((blob) => {
      const colour = colourOfBlob(pixels, blob);
      return hasHue(colour) ? [{ ...blob, hue: hueFamilyOf(colour) }] : [];
    })
    .filter((blob) => !isPartOfMore(blob));
}
