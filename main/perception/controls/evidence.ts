/** Reads the scene network's maps over an area. */
import type { Control, ControlRole, ControlState } from '../../page/control.ts';
import type { Rect } from '../../page/rect.ts';
import { BlobFinder } from '../ink/blobs.ts';
import { type Plane, SCENE_ROLES, type SceneMaps } from '../scene/maps.ts';

/** A control before it is given its label. */
export interface Candidate extends Rect, Pick<Control, 'role' | 'value' | 'placeholder'> {
  confidence: number;
  /** From 0 to 1, for each state that its role can have. */
  likelihoods: Partial<Record<ControlState, number>>;
  /** Where its own face names it. */
  label?: string;
}

/** The mean of `value` over the squares of a plane that a rectangle covers. */
function meanOf({ width, height, step }: Plane, rect: Rect, value: (index: number) => number): number {
  const [left, right] = [Math.max(0, Math.round(rect.left / step)), Math.min(width, Math.round(rect.right / step))];
  const [top, bottom] = [Math.max(0, Math.round(rect.top / step)), Math.min(height, Math.round(rect.bottom / step))];
  let sum = 0;
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sum += value(y * width + x);
  return sum / Math.max(1, (right - left) * (bottom - top));
}

/** From 0 to 1. */
export const likelihoodIn = (plane: Plane, rect: Rect): number =>
  meanOf(plane, rect, (index) => plane.data[index] / 255);

/** The share of a rectangle that has this role. */
export function shareOfRole({ role }: SceneMaps, rect: Rect, name: ControlRole): number {
  const wanted = SCENE_ROLES.indexOf(name);
  return meanOf(role, rect, (index) => Number(role.data[index] === wanted));
}

/** The connected areas that have any of these roles, and at least this likelihood of being a control. */
export function patchesOf({ role, control }: SceneMaps, names: readonly ControlRole[], least: number = 0): Rect[] {
  const wanted = Uint8Array.from(SCENE_ROLES, (name) => Number(names.includes(name as ControlRole)));
  const { step, width, height } = role;
  const finder = new BlobFinder();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const left = x;
      while (x < width && wanted[role.data[y * width + x]] && control.data[y * width + x] >= 255 * least) x++;
      if (x > left) finder.add(y, left, x);
    }
  }
  return finder.finish().map(({ left, top, right, bottom }) => ({
    left: left * step,
    top: top * step,
    right: right * step,
    bottom: bottom * step,
  }));
}
