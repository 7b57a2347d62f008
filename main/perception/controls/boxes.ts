/** The boxes that buttons, text boxes and drop-downs hold their text in. */
import { areaOf, boundsOf, centreX, heightOf, type Rect, RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import { shareOf } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { Segment } from '../layout/segment.ts';
import { likelihoodIn, patchesOf, shareOfRole } from './evidence.ts';
import { Faces } from './faces.ts';
import { emOf, type Texts } from './labels.ts';
import { coloursIn, isRed } from './looks.ts';

const ROLES = ['button', 'textbox', 'combobox'] as const;

export interface ControlBox extends Rect {
  role: (typeof ROLES)[number];
  confidence: number;
  inside: Segment[];
}

/** In pixels. */
const SMALLEST = { width: 20, height: 12 };
/** In its own heights: the network knows a field by its ends, as the middle of a long one is just two lines. */
const END = 2;
/** In ems: so far left of centre, a button's label still leaves room for an arrow. */
const OFF_CENTRE = 1;
/** In ems. */
const TALLEST = { button: 4.2, field: 14 };
/** The share of its right end that marks a field as a drop-down. */
const OPENER = 0.4;
/** So much red there is the sign of an error, and no arrow. */
const ERROR_SIGN = 0.015;
/** With no border to confirm it, the network must be surer. */
const SURE_ENOUGH = { bordered: 0.79, borderless: 0.9 };

const isLargeEnough = (rect: Rect): boolean => widthOf(rect) >= SMALLEST.width && heightOf(rect) >= SMALLEST.height;

function endsOf(box: Rect, heights: number): Rect[] {
  const length = Math.min(widthOf(box), heights * heightOf(box));
  return [
    { ...box, right: box.left + length },
    { ...box, left: box.right - length },
  ];
}

/** A patch may be a part of one face, or cover several. Points are tried all over it, as some fall on its text. */
function facesOf(patch: Rect, faces: Faces, texts: Texts): Rect[] {
  for (const down of [0.5, 0.25, 0.75]) {
    for (const across of [0.1, 0.3, 0.5, 0.7, 0.9]) {
      faces.fillFrom(Math.floor(patch.left + across * widthOf(patch)), Math.floor(patch.top + down * heightOf(patch)));
    }
  }
  // A glossy button has two halves, and its label lies across both.
  const cutsText = (face: Rect): boolean =>
    texts.near(face, 0, 0).some((text) => Math.abs(shareInside(text, face) - 0.5) < 0.25);
  const fits = (face: Rect): boolean => shareInside(face, patch) > 0.5 || shareInside(patch, face) > 0.25;
  return faces.found
    .near(patch, 0, 0)
    .filter((face) => isLargeEnough(face) && fits(face) && !cutsText(face))
    .sort((a, b) => areaOf(b) - areaOf(a));
}

function roleOf({ pixels, maps }: ReadScene, box: Rect, inside: Segment[]): ControlBox['role'] {
  const [button, textbox, combobox] = ROLES.map((role) => shareOfRole(maps, box, role));
  const [, end] = endsOf(box, 1.5);
  if (shareOfRole(maps, end, 'combobox') > OPENER && shareOf(coloursIn(pixels, end), isRed) < ERROR_SIGN)
    return 'combobox';
  const offCentre = inside.length > 0 ? (centreX(box) - centreX(boundsOf(inside))) / emOf(inside[0]) : 0;
  return offCentre < OFF_CENTRE && button > textbox + combobox ? 'button' : 'textbox';
}

function isPlausible(box: ControlBox, hasBorder: boolean): boolean {
  const { role, inside, confidence } = box;
  const sort = role === 'button' ? 'button' : 'field';
  if (confidence < SURE_ENOUGH[hasBorder ? 'bordered' : 'borderless']) return false;
  // A bare number in a box is a badge.
  if (sort === 'button' && !inside.some(({ text }) => /\p{L}/u.test(text))) return false;
  return inside.length === 0 || heightOf(box) < TALLEST[sort] * emOf(inside[0]);
}

export async function findBoxes(scene: ReadScene, texts: Texts): Promise<ControlBox[]> {
  const { pixels, maps, pause } = scene;
  const patches = patchesOf(maps, ROLES).filter((patch) => areaOf(patch) >= SMALLEST.height ** 2);
  if (patches.length === 0) return [];
  const faces = new Faces(pixels);
  const taken = new RowIndex<Rect>();
  const found: ControlBox[] = [];
  for (const patch of patches.toSorted((a, b) => areaOf(b) - areaOf(a))) {
    await pause();
    const bordered = facesOf(patch, faces, texts);
    for (const rect of [...bordered, patch]) {
      const isTaken = taken.near(rect, 0, 0).some((other) => shareInside(rect, other) > 0.3);
      if (isTaken || !isLargeEnough(rect)) continue;
      const inside = texts.inside(rect);
      const confidence = Math.max(...endsOf(rect, END).map((end) => likelihoodIn(maps.control, end)));
      const box = { ...rect, role: roleOf(scene, rect, inside), confidence, inside };
      if (!isPlausible(box, rect !== patch)) continue;
      taken.add(box);
      found.push(box);
    }
  }
  return found;
}
