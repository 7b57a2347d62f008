/** The boxes that buttons, text boxes and drop-downs hold their text in. */
import { areaOf, boundsOf, centreX, heightOf, type Rect, RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { Segment } from '../layout/segment.ts';
import type { SceneMaps } from '../scene/maps.ts';
import { likelihoodIn, patchesOf, shareOfRole } from './evidence.ts';
import { Faces } from './faces.ts';
import { emOf, type Texts } from './labels.ts';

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
/** With no border to confirm it, the network must be surer. A field has its label to confirm it too. */
const SURE_ENOUGH = { field: 0.3, button: 0.6, borderless: 0.85 };

const isLargeEnough = (rect: Rect): boolean => widthOf(rect) >= SMALLEST.width && heightOf(rect) >= SMALLEST.height;

function endsOf(box: Rect, heights: number): Rect[] {
  const length = Math.min(widthOf(box), heights * heightOf(box));
  return [
    { ...box, right: box.left + length },
    { ...box, left: box.right - length },
  ];
}

/** Tries points all over the patch, as some will fall on its text. */
function faceOf(patch: Rect, faces: Faces): Rect | undefined {
  const found = [0.5, 0.25, 0.75].flatMap((down) =>
    [0.1, 0.3, 0.5, 0.7, 0.9].flatMap(
      (across) =>
        faces.at(Math.floor(patch.left + across * widthOf(patch)), Math.floor(patch.top + down * heightOf(patch))) ??
        [],
    ),
  );
  return bestOf(
    found.filter((face) => isLargeEnough(face) && shareInside(patch, face) > 0.25),
    areaOf,
  );
}

function roleOf(maps: SceneMaps, box: Rect, inside: Segment[]): ControlBox['role'] {
  const [button, textbox, combobox] = ROLES.map((role) => shareOfRole(maps, box, role));
  if (shareOfRole(maps, endsOf(box, 1.5)[1], 'combobox') > OPENER) return 'combobox';
  const offCentre = inside.length > 0 ? (centreX(box) - centreX(boundsOf(inside))) / emOf(inside[0]) : 0;
  return offCentre < OFF_CENTRE && button > textbox + combobox ? 'button' : 'textbox';
}

function isPlausible(box: ControlBox, hasBorder: boolean): boolean {
  const { role, inside, confidence } = box;
  const sort = role === 'button' ? 'button' : 'field';
  if (confidence < SURE_ENOUGH[hasBorder ? sort : 'borderless']) return false;
  return inside.length > 0 ? heightOf(box) < TALLEST[sort] * emOf(inside[0]) : sort === 'field';
}

export async function findBoxes({ pixels, maps, pause }: ReadScene, texts: Texts): Promise<ControlBox[]> {
  const patches = patchesOf(maps, ROLES).filter((patch) => areaOf(patch) >= SMALLEST.height ** 2);
  if (patches.length === 0) return [];
  const faces = new Faces(pixels);
  const taken = new RowIndex<Rect>();
  const found: ControlBox[] = [];
  for (const patch of patches.toSorted((a, b) => areaOf(b) - areaOf(a))) {
    await pause();
    const face = faceOf(patch, faces);
    const rect = face ?? patch;
    if (!isLargeEnough(rect) || taken.near(rect, 0, 0).some((other) => shareInside(rect, other) > 0.3)) continue;
    const inside = texts.inside(rect);
    const confidence = Math.max(...endsOf(rect, END).map((end) => likelihoodIn(maps.control, end)));
    const box = { ...rect, role: roleOf(maps, rect, inside), confidence, inside };
    if (!isPlausible(box, face !== undefined)) continue;
    taken.add(box);
    found.push(box);
  }
  return found;
}
