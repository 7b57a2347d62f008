/** Buttons, text boxes and drop-downs: the controls that hold their text in a box. */
import { joinWrapped } from '../../page/characters.ts';
import { areaOf, boundsOf, centreX, heightOf, type Rect, RowIndex, shareInside, widthOf } from '../../page/rect.ts';
import { bestOf, sumOf } from '../../page/statistics.ts';
import { type Segment, toRows } from '../layout/segment.ts';
import type { SceneMaps } from '../scene/maps.ts';
import { type Candidate, type ControlScene, likelihoodIn, patchesOf, shareOfRole } from './evidence.ts';
import { Faces } from './faces.ts';
import { emOf, type Texts } from './labels.ts';

const ROLES = ['button', 'textbox', 'combobox'] as const;
/** In pixels. */
const SMALLEST = { width: 20, height: 12 };
/** In its own heights: the network knows a field by its ends, as the middle of a long one is just two lines. */
const END = 3;
/** In ems: so far off centre, a button's label still leaves room for an icon. */
const OFF_CENTRE = 1;
/** In ems. */
const TALLEST_BUTTON = 4.2;
/** The share of its right end that marks a field as a drop-down. */
const OPENER = 0.4;
const SURE_ENOUGH = 0.5;
/** With no border to confirm it, the network must be surer. */
const SURE_ALONE = 0.8;

const isLargeEnough = (rect: Rect): boolean => widthOf(rect) >= SMALLEST.width && heightOf(rect) >= SMALLEST.height;
const leftEnd = (box: Rect): Rect => ({ ...box, right: Math.min(box.right, box.left + END * heightOf(box)) });
const rightEnd = (box: Rect, heights: number): Rect => ({
  ...box,
  left: Math.max(box.left, box.right - heights * heightOf(box)),
});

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
    found.filter((face) => isLargeEnough(face) && shareInside(patch, face) > 0.4),
    areaOf,
  );
}

function roleOf(maps: SceneMaps, box: Rect, inside: Segment[]): Candidate['role'] {
  const [button, textbox, combobox] = ROLES.map((role) => shareOfRole(maps, box, role));
  const opener = shareOfRole(maps, rightEnd(box, 1.5), 'combobox');
  if (opener > OPENER) return 'combobox';
  if (inside.length === 0) return button > textbox + combobox ? 'button' : 'textbox';
  const offCentre = (centreX(box) - centreX(boundsOf(inside))) / emOf(inside[0]);
  return offCentre < OFF_CENTRE && button > textbox + combobox ? 'button' : 'textbox';
}

function describe(maps: SceneMaps, box: Rect, texts: Texts): Candidate | undefined {
  const inside = texts.inside(box);
  const role = roleOf(maps, box, inside);
  const text = joinWrapped(toRows(inside).map(({ segments }) => segments.map((segment) => segment.text).join(' ')));
  const ends = [leftEnd(box), rightEnd(box, END)];
  const atEnds = (measure: (end: Rect) => number): number => sumOf(ends, measure) / ends.length;
  const confidence = atEnds((end) => likelihoodIn(maps.control, end));
  const disabled = likelihoodIn(maps.disabled, inside.length > 0 ? boundsOf(inside) : box);
  if (role === 'button') {
    if (!text || heightOf(box) > TALLEST_BUTTON * emOf(inside[0])) return undefined;
    return { ...box, role, confidence, label: text, likelihoods: { disabled } };
  }
  const hint = inside.length > 0 && likelihoodIn(maps.placeholder, boundsOf(inside)) > 0.5;
  const invalid = atEnds((end) => likelihoodIn(maps.invalid, end));
  const content = hint ? { value: '', placeholder: text } : { value: text };
  return { ...box, role, confidence, ...content, likelihoods: { disabled, invalid } };
}

export async function findBoxes({ pixels, maps, pause }: ControlScene, texts: Texts): Promise<Candidate[]> {
  const patches = patchesOf(maps, ROLES).filter((patch) => areaOf(patch) >= SMALLEST.height ** 2);
  if (patches.length === 0) return [];
  const faces = new Faces(pixels);
  const taken = new RowIndex<Rect>();
  const found: Candidate[] = [];
  for (const patch of patches.toSorted((a, b) => areaOf(b) - areaOf(a))) {
    await pause();
    const face = faceOf(patch, faces);
    const box = face ?? patch;
    if (!isLargeEnough(box) || taken.near(box, 0, 0).some((other) => shareInside(box, other) > 0.3)) continue;
    const candidate = describe(maps, box, texts);
    if (!candidate || candidate.confidence < (face ? SURE_ENOUGH : SURE_ALONE)) continue;
    taken.add(box);
    found.push(candidate);
  }
  return found;
}
