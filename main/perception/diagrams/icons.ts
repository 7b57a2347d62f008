/** Finds the nodes that are no plain shape: icons with a caption, hatched boxes, and the dots that start and end a flow. */
import {
  boundsOf,
  centreX,
  grown,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Label } from './labels.ts';
import { fillRect, fillStretches, opened, partsOf } from './masks.ts';
import { isSameFill, type Region, type Shape } from './shapes.ts';
import type { Sheet } from './sheet.ts';

/** No square of this side fits into an arrowhead. */
const LEAST_BODY = 1.15;
const HIGHEST_BODY = 14;
/** A stick figure's head is this far above its caption. */
const FARTHEST_CAPTION = { under: 3.6, over: 0.8 };

export function rectangular(rect: Rect, kind: Shape['kind'], labels: Label[]): Shape {
  const [left, top, right, bottom] = [rect.left, rect.top, rect.right, rect.bottom].map(Math.round);
  const cover = Array.from({ length: bottom - top }, (_, at) => ({ y: top + at, left, right }));
  return { left, top, right, bottom, cover, kind, labels };
}

/** Whatever is broad and is not the ground. */
function bodiesOf(sheet: Sheet, regions: Region[], grounds: number[], shapes: Shape[], labels: Label[]): Rect[] {
  const { width, size } = sheet;
  const solid = new Uint8Array(sheet.ink.length).fill(255);
  for (const { area, colour, stretches, left } of regions) {
    const isGround =
      left === 0 ||
      area > 150 * size * size ||
      (area > 4 * size * size && grounds.some((ground) => isSameFill(ground, colour)));
    if (isGround) fillStretches(solid, width, stretches, 0);
  }
  for (const { cover } of shapes) fillStretches(solid, width, cover, 0);
  for (const label of labels) fillRect(solid, width, grown(label, 0.25 * size), 0);
  return partsOf(opened(solid, width, Math.ceil((LEAST_BODY * size) / 2) + 1), width, 255).filter(
    (part) => heightOf(part) < HIGHEST_BODY * size,
  );
}

/** Infinite if the label cannot be its caption. */
function captionGap(sheet: Sheet, body: Rect, caption: Label): number {
  if (Math.abs(centreX(body) - centreX(caption)) > 0.5 * sheet.size + 0.1 * widthOf(body)) return Infinity;
  const gap = -overlapY(body, caption) / sheet.size;
  const isUnder = caption.top > body.top;
  if (gap > FARTHEST_CAPTION[isUnder ? 'under' : 'over']) return Infinity;
  return isUnder ? gap : gap + 1;
}

/** The shapes, with captions given to those that have no text, and the icons. `free` are the labels in no shape. */
export function withIcons(sheet: Sheet, regions: Region[], grounds: number[], shapes: Shape[], free: Label[]): Shape[] {
  const { size } = sheet;
  const named = shapes.filter(({ labels }) => labels.length > 0);
  const blank = shapes.filter(({ labels }) => labels.length === 0);
  const areRecords = named.filter(({ fields }) => fields).length > named.length / 2;
  // Between records, what is broad is a crow's foot or a sign of UML.
  const bodies = areRecords ? [] : bodiesOf(sheet, regions, grounds, shapes, free);
  const left = new Set(free);
  const icons: Shape[] = [];
  for (const body of [...blank, ...bodies].sort((a, b) => b.bottom - a.bottom)) {
    const owner = icons.find((icon) => overlapX(icon, body) > 0 && overlapY(icon, body) > -0.4 * size);
    if (owner) {
      Object.assign(owner, rectangular(boundsOf([owner, body]), owner.kind, owner.labels));
      continue;
    }
    const inside = [...left].filter((label) => shareInside(label, body) > 0.7);
    const near = [...left].filter((label) => captionGap(sheet, body, label) < Infinity);
    const caption = bestOf(near, (label) => -captionGap(sheet, body, label));
    const own = blank.find((shape) => shape === body);
    const touchesNode = named.some((shape) => overlapX(shape, body) > -2 && overlapY(shape, body) > -2);
    const [short, long] = [widthOf(body), heightOf(body)].sort((a, b) => a - b);
    let icon: Shape | undefined;
    if (inside.length > 0) icon = rectangular(grown(body, 1), 'box', inside);
    else if (touchesNode) continue;
    else if (caption && (!own || long < 7 * size)) {
      const column = {
        ...grown(body, 2),
        top: Math.min(body.top - 2, caption.bottom),
        bottom: Math.max(body.bottom + 2, caption.top),
      };
      icon = rectangular(column, 'icon', [caption]);
    } else if (own) icon = own;
    else if (short > 1.5 * size && long < 1.5 * short) icon = rectangular(grown(body, 2), 'icon', []);
    for (const label of icon?.labels ?? []) left.delete(label);
    if (icon) icons.push(icon);
  }
  return [...named, ...icons];
}
