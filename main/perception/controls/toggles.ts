/** Check boxes, radio buttons and switches. */
import { apart, chromaOf, contrastRatio } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { centreX, centreY, heightOf, overlapX, overlapY, type Rect, widthOf } from '../../page/rect.ts';
import { bestOf, shareOf } from '../../page/statistics.ts';
import { medianColour } from '../design/palette.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { SceneMaps } from '../scene/maps.ts';
import { type Candidate, likelihoodIn, patchesOf, shareOfRole } from './evidence.ts';
import type { Texts } from './labels.ts';
import { coloursIn } from './looks.ts';
import { holdsSquare } from './square.ts';

const TOGGLES = ['checkbox', 'radio', 'switch'] as const;
/** In pixels. */
const SMALLEST = 10;
/** The network is all but certain of a real toggle, and less so of an icon like one. */
const SURE_ENOUGH = 0.85;
/** More icons are round than square. */
const SURE_OF_RADIO = 0.95;
/** Empty squares and rings are also icons and fold marks. With nothing ticked on the page, it must be surer still. */
const SURE_ALONE = 0.98;
/** A patch so much taller than wide is several toggles of a tight list. */
const STACKED = 1.6;
/** The maps are coarse, so a square may come out this much wider than tall. */
const OBLONG = 1.26;
/** In its heights: the knob of a small switch looks like a box, but no box is this long. */
const SWITCH = { length: 1.5, share: 0.2 };
/** The middle of an empty box is as even as this, and as grey. */
const EMPTY = { levels: 30, share: 0.6, chroma: 30 };
/** A tick covers this share of the middle of its box, and differs so much from it. */
const SIGN = { share: 0.12, levels: 45 };
/** A switch that is on has this share of a colour so strong, or else is black on white. */
const LIT = { share: 0.15, chroma: 50, contrast: 9 };

function unstacked(patch: Rect, texts: Texts): Rect[] {
  if (heightOf(patch) < STACKED * widthOf(patch)) return [patch];
  const labels = texts.beside(patch, 2 * widthOf(patch));
  const side = Math.min(widthOf(patch), heightOf(patch) / labels.length);
  return labels.map((label) => ({
    ...patch,
    top: centreY(label) - side / 2,
    bottom: centreY(label) + side / 2,
  }));
}

/** This share of its width and of its height. */
function middleOf(rect: Rect, share: number): Rect {
  const [x, y] = [(share * widthOf(rect)) / 2, (share * heightOf(rect)) / 2];
  return { left: centreX(rect) - x, top: centreY(rect) - y, right: centreX(rect) + x, bottom: centreY(rect) + y };
}

/** The patch of a check box may run on over an icon beside it. */
function squared({ control }: SceneMaps, patch: Rect): Rect {
  const side = Math.min(widthOf(patch), heightOf(patch));
  const ends = [
    { ...patch, right: patch.left + side },
    { ...patch, left: patch.right - side },
  ];
  return widthOf(patch) > OBLONG * side ? (bestOf(ends, (end) => likelihoodIn(control, end)) ?? patch) : patch;
}

function isEmpty(pixels: Pixels, box: Rect): boolean {
  const colours = coloursIn(pixels, middleOf(box, 0.3));
  const usual = medianColour(colours);
  return (
    chromaOf(usual) < EMPTY.chroma && shareOf(colours, (colour) => apart(colour, usual) < EMPTY.levels) > EMPTY.share
  );
}

function hasSign(pixels: Pixels, box: Rect): boolean {
  const colours = coloursIn(pixels, middleOf(box, 0.4));
  const usual = medianColour(colours);
  return shareOf(colours, (colour) => apart(colour, usual) > SIGN.levels) > SIGN.share;
}

function isLit(pixels: Pixels, box: Rect): boolean {
  const colours = coloursIn(pixels, box);
  const isStrong = (colour: number): boolean =>
    chromaOf(colour) > LIT.chroma || contrastRatio(colour, colours[0]) > LIT.contrast;
  return shareOf(colours, isStrong) > LIT.share;
}

function roleOf(maps: SceneMaps, patch: Rect): Candidate['role'] {
  const isLong = widthOf(patch) >= SWITCH.length * heightOf(patch);
  if (isLong && shareOfRole(maps, patch, 'switch') > SWITCH.share) return 'switch';
  return bestOf(TOGGLES, (name) => shareOfRole(maps, patch, name)) ?? 'checkbox';
}

function isBorneOut(pixels: Pixels, box: Rect, role: Candidate['role'], checked: boolean): boolean {
  if (role === 'switch') return !checked || isLit(pixels, box);
  return checked ? role === 'radio' || hasSign(pixels, box) : isEmpty(pixels, box);
}

/** Nothing where the pixels contradict the network. */
function toToggle({ pixels, maps }: ReadScene, patch: Rect): Candidate | undefined {
  const role = roleOf(maps, patch);
  const box = role === 'switch' ? patch : squared(maps, patch);
  // The network is least sure along a patch's rim.
  const middle = middleOf(box, 0.6);
  const [confidence, checked, disabled] = [maps.control, maps.on, maps.disabled].map((map) =>
    likelihoodIn(map, middle),
  );
  return confidence >= (role === 'radio' ? SURE_OF_RADIO : SURE_ENOUGH) && isBorneOut(pixels, box, role, checked > 0.5)
    ? { ...box, role, confidence, likelihoods: { checked, disabled } }
    : undefined;
}

export function findToggles(scene: ReadScene, texts: Texts): Candidate[] {
  const found = patchesOf(scene.maps, TOGGLES, SURE_ENOUGH)
    .filter((patch) => Math.min(widthOf(patch), heightOf(patch)) >= SMALLEST)
    .flatMap((patch) => unstacked(patch, texts))
    .flatMap((box) => toToggle(scene, box) ?? []);
  const isChecked = ({ likelihoods: { checked = 0 } }: Candidate): boolean => checked > 0.5;
  const radios = found.filter(({ role }) => role === 'radio');
  const emptyBoxes = found.filter((toggle) => toggle.role === 'checkbox' && !isChecked(toggle));
  const linesUpWith = (others: Rect[], toggle: Rect): boolean =>
    others.some(
      (other) => other !== toggle && Math.max(overlapX(toggle, other), overlapY(toggle, other)) > widthOf(toggle) / 2,
    );
  // A round thing with no other in its row or its column is an icon, and so is a tick that is in no square.
  const toggles = found.filter((toggle) => {
    if (toggle.role === 'radio') return linesUpWith(radios, toggle);
    if (toggle.role === 'switch' || !isChecked(toggle)) return true;
    return linesUpWith(emptyBoxes, toggle) || holdsSquare(scene.pixels, toggle);
  });
  return toggles.some(isChecked) ? toggles : toggles.filter(({ confidence }) => confidence >= SURE_ALONE);
}
