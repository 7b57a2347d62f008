/** Check boxes, radio buttons and switches. */
import { centreX, centreY, heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import { type Candidate, likelihoodIn, patchesOf, shareOfRole } from './evidence.ts';
import type { Texts } from './labels.ts';

const TOGGLES = ['checkbox', 'radio', 'switch'] as const;
/** In pixels. */
const SMALLEST = 8;
const SURE_ENOUGH = 0.7;
/** A patch so much taller than wide is several toggles of a tight list. */
const STACKED = 1.7;

function unstacked(patch: Rect, texts: Texts): Rect[] {
  const side = widthOf(patch);
  if (heightOf(patch) < STACKED * side) return [patch];
  return texts.beside(patch, 2 * side).map((label) => ({
    ...patch,
    top: centreY(label) - side / 2,
    bottom: centreY(label) + side / 2,
  }));
}

/** The network is least sure along a patch's rim. */
function middleOf(rect: Rect): Rect {
  const [x, y] = [Math.max(SMALLEST / 2, 0.3 * widthOf(rect)), Math.max(SMALLEST / 2, 0.3 * heightOf(rect))];
  return { left: centreX(rect) - x, top: centreY(rect) - y, right: centreX(rect) + x, bottom: centreY(rect) + y };
}

export function findToggles({ maps }: ReadScene, texts: Texts): Candidate[] {
  return patchesOf(maps, TOGGLES)
    .filter((patch) => Math.min(widthOf(patch), heightOf(patch)) >= SMALLEST)
    .flatMap((patch) => unstacked(patch, texts))
    .map((box): Candidate => {
      const middle = middleOf(box);
      return {
        ...box,
        role: bestOf(TOGGLES, (role) => shareOfRole(maps, middle, role)) ?? 'checkbox',
        confidence: likelihoodIn(maps.control, middle),
        likelihoods: { checked: likelihoodIn(maps.on, middle), disabled: likelihoodIn(maps.disabled, middle) },
      };
    })
    .filter(({ confidence }) => confidence >= SURE_ENOUGH);
}
