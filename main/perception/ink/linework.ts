/** Takes rules, frames, underlines and tree lines out of the ink, and keeps the letters that touch them. */
import { extend, heightOf, overlapX, overlapY, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import { sumOf } from '../../page/statistics.ts';
import { type Blob, fillOf, findBlobs, type Labelling } from './blobs.ts';

interface Stroke extends Rect {
  level: boolean;
  /** Start and end in the mask of each row or column of it. */
  stretches: number[];
  mass: number;
}

/** Lengths in typical glyph heights. */
const MIN_LEVEL_LENGTH = 3.2;
const MIN_UPRIGHT_LENGTH = 2.1;
const MIN_BRANCH_LENGTH = 1.3;
const MIN_ELBOW_HEIGHT = 1.5;
const MAX_BRANCH_THICKNESS = 0.3;
const MAX_THICKNESS = 0.45;
/** Letters, however large, fill more of their box than frames and grids do. */
const LETTER_FILL = 0.15;
/** In pixels: a dense blob this large both ways is a picture. */
const MIN_PICTURE_SIDE = 48;
/** In the mask. */
export const ERASED = 2;

const lengthOf = (stroke: Stroke): number => (stroke.level ? widthOf(stroke) : heightOf(stroke));
const thicknessOf = (stroke: Stroke): number => stroke.mass / lengthOf(stroke);
const touches = (a: Rect, b: Rect): boolean => overlapX(a, b) >= 0 && overlapY(a, b) >= 0;

function findStrokes(blob: Blob, labels: Int32Array, width: number, level: boolean, minLength: number): Stroke[] {
  const [step, lineStep] = level ? [1, width] : [width, 1];
  const [firstLine, endLine, from, to] = level
    ? [blob.top, blob.bottom, blob.left, blob.right]
    : [blob.left, blob.right, blob.top, blob.bottom];
  const stride = Math.max(1, Math.floor(minLength));
  const strokes: Stroke[] = [];
  let open: Stroke[] = [];
  for (let line = firstLine; line < endLine && to - from >= minLength; line++) {
    const continued: Stroke[] = [];
    const isOwn = (place: number): boolean => labels[line * lineStep + place * step] === blob.label;
    // A frame's box is nearly empty, and no stretch that is long enough fits between two probes.
    for (let probe = from + stride - 1; probe < to; probe += stride) {
      if (!isOwn(probe)) continue;
      let start = probe;
      while (start > from && isOwn(start - 1)) start--;
      while (probe < to && isOwn(probe)) probe++;
      const end = probe;
      if (end - start < minLength) continue;
      const rect = level
        ? { left: start, right: end, top: line, bottom: line + 1 }
        : { left: line, right: line + 1, top: start, bottom: end };
      let stroke = open.find((other) => touches(other, rect));
      if (stroke) extend(stroke, rect);
      else strokes.push((stroke = { ...rect, level, stretches: [], mass: 0 }));
      stroke.stretches.push(line * lineStep + start * step, line * lineStep + end * step);
      stroke.mass += end - start;
      continued.push(stroke);
    }
    open = continued;
  }
  return strokes;
}

/** A stem of a large heading has letters of its own size beside it. */
function lettersBeside(blob: Blob, index: RowIndex<Blob>): Blob[] {
  const height = heightOf(blob);
  return index
    .near(blob, 0.5 * height, 0)
    .filter(
      (other) =>
        overlapY(blob, other) > 0.6 * height &&
        heightOf(other) < 1.5 * height &&
        widthOf(other) > 0.3 * height &&
        widthOf(other) < 2 * height &&
        fillOf(other) > LETTER_FILL &&
        fillOf(other) < 0.8,
    );
}

/** Too small to look sparse, a branch of a tree is known by its thin straight strokes both ways. */
function isBranch(blob: Blob, labels: Int32Array, width: number, glyphHeight: number): boolean {
  const strokes = [true, false].flatMap((level) =>
    findStrokes(blob, labels, width, level, MIN_BRANCH_LENGTH * glyphHeight),
  );
  return (
    strokes.some(({ level }) => level) &&
    sumOf(strokes, ({ mass }) => mass) > 0.6 * blob.mass &&
    strokes.every((stroke) => thicknessOf(stroke) < MAX_BRANCH_THICKNESS * glyphHeight)
  );
}

/** The serifs of a blurred word join into a line too, but letters stand all along that one. */
function standsClear(stroke: Stroke, label: number, labels: Int32Array, width: number): boolean {
  let touched = 0;
  for (let x = stroke.left; x < stroke.right; x++) {
    if (labels[(stroke.top - 1) * width + x] === label || labels[stroke.bottom * width + x] === label) touched++;
  }
  return touched < 0.25 * widthOf(stroke);
}

/** The branches of a tree are too short to be rules, but leave a thin upright line to the right with nothing on them. */
function findBranches(blob: Blob, labels: Int32Array, width: number, glyphHeight: number): Stroke[] {
  const thin = (level: boolean, length: number): Stroke[] =>
    findStrokes(blob, labels, width, level, length * glyphHeight).filter(
      (stroke) => thicknessOf(stroke) < MAX_BRANCH_THICKNESS * glyphHeight,
    );
  const arms = thin(true, MIN_BRANCH_LENGTH).filter(
    (arm) => arm.top > blob.top + 0.5 * glyphHeight && standsClear(arm, blob.label, labels, width),
  );
  const leaves = (arm: Stroke, stem: Stroke): boolean => touches(arm, stem) && Math.abs(arm.left - stem.left) <= 2;
  const stems = arms.length ? thin(false, 0.5).filter((stem) => arms.some((arm) => leaves(arm, stem))) : [];
  return [...arms.filter((arm) => stems.some((stem) => leaves(arm, stem))), ...stems];
}

function rulesOf(blob: Blob, labels: Int32Array, width: number, glyphHeight: number): Stroke[] {
  if (Math.min(widthOf(blob), heightOf(blob)) >= MIN_PICTURE_SIDE && fillOf(blob) > 0.4) return [];
  const sparse = fillOf(blob) < LETTER_FILL || isBranch(blob, labels, width, glyphHeight);
  const levelLength = Math.max(MIN_LEVEL_LENGTH * glyphHeight, sparse ? 0 : 1.5 * heightOf(blob));
  const uprightLength = Math.max(MIN_UPRIGHT_LENGTH * glyphHeight, sparse ? 0 : 3 * widthOf(blob));
  const long = [
    ...findStrokes(blob, labels, width, true, levelLength).filter(
      (stroke) => sparse || standsClear(stroke, blob.label, labels, width),
    ),
    ...findStrokes(blob, labels, width, false, uprightLength),
  ].filter(
    (stroke) => thicknessOf(stroke) <= Math.max(3, Math.min(MAX_THICKNESS * glyphHeight, lengthOf(stroke) / 10)),
  );
  const branches =
    fillOf(blob) < 2 * LETTER_FILL && heightOf(blob) >= MIN_ELBOW_HEIGHT * glyphHeight
      ? findBranches(blob, labels, width, glyphHeight)
      : [];
  return [
    ...long,
    ...branches.filter((branch) => !long.some((stroke) => stroke.level === branch.level && touches(stroke, branch))),
  ];
}

function erase({ stretches, level }: Stroke, mask: Uint8Array, width: number): void {
  for (let index = 0; index < stretches.length; index += 2) {
    for (let at = stretches[index]; at < stretches[index + 1]; at += level ? 1 : width) mask[at] = ERASED;
  }
}

/** Puts back the pixels where a letter passes through a stroke, as a descender does through an underline. */
function mendCrossings(stroke: Stroke, mask: Uint8Array, width: number): void {
  const [step, across, depth] = stroke.level ? [1, width, heightOf(stroke)] : [width, 1, widthOf(stroke)];
  for (let along = 0; along < lengthOf(stroke); along++) {
    const at = stroke.top * width + stroke.left + along * step;
    if (mask[at - across] !== 1 || mask[at + depth * across] !== 1) continue;
    for (let offset = 0; offset < depth; offset++) if (mask[at + offset * across]) mask[at + offset * across] = 1;
  }
}

/** A tree line can run on from the stem of a p above it. Gives the stem back to the bowl, which meets it twice. */
function mendStem(stroke: Stroke, mask: Uint8Array, width: number, glyphHeight: number): void {
  const meets = (y: number): boolean => mask[y * width + stroke.left - 1] === 1 || mask[y * width + stroke.right] === 1;
  const rows = Array.from({ length: Math.round(glyphHeight) }, (_, row) => stroke.top + row);
  const met = rows.filter(meets);
  if (stroke.level || met.length < 2 || met[0] > stroke.top + 2 || met[met.length - 1] - met[0] < 0.5 * glyphHeight)
    return;
  for (const y of rows) for (let at = y * width + stroke.left; at < y * width + stroke.right; at++) mask[at] &&= 1;
}

/** A line that is not quite straight leaves slivers along its steps, and crumbs where it crosses another. */
function liesAlong(blob: Blob, strokes: Stroke[], labels: Int32Array, width: number): boolean {
  const touched = strokes.filter((stroke) => touches(stroke, blob));
  let along = 0;
  for (let y = blob.top; y < blob.bottom && touched.length > 0; y++) {
    for (let x = blob.left; x < blob.right; x++) {
      if (
        labels[y * width + x] === blob.label &&
        touched.some(({ left, top, right, bottom }) => x >= left - 1 && x <= right && y >= top - 1 && y <= bottom)
      )
        along++;
    }
  }
  return along > 0.85 * blob.mass;
}

/** What is left of a blob without its long strokes: letters, or corners, short branches and slivers of the strokes. */
function classifyRemnant(blob: Blob, strokes: Stroke[], mostlyStrokes: boolean): 'letter' | 'branch' | 'scrap' {
  const touched = strokes.filter((stroke) => touches(stroke, blob));
  if (touched.length === 0) return 'letter';
  const thickness = thicknessOf(touched[0]) + 1;
  const [width, height] = [widthOf(blob), heightOf(blob)];
  if (
    touched[0].level
      ? width <= thickness && height > 2 * thickness && mostlyStrokes
      : height <= thickness && width > 2 * thickness
  )
    return 'branch';
  if (touched[0].level ? height <= thickness : width <= thickness) return 'scrap';
  const isOneLine = blob.mass <= 1.5 * thickness * (width + height);
  const isAtEnd = (stroke: Stroke): boolean =>
    (stroke.level ? overlapX : overlapY)(stroke, blob) < 0.7 * (stroke.level ? width : height);
  return isOneLine &&
    touched.some(({ level }) => level) &&
    touched.some(isAtEnd) &&
    (touched.length > 1 || mostlyStrokes)
    ? 'scrap'
    : 'letter';
}

/** Changes the mask. The blobs that come back are the ink without its linework. */
export function removeLinework(
  mask: Uint8Array,
  width: number,
  { labels, blobs }: Labelling,
  glyphHeight: number,
): Labelling & { rules: Rect[] } {
  const index = new RowIndex(blobs);
  const isInHeading = (blob: Blob): boolean =>
    widthOf(blob) < 1.5 * heightOf(blob) &&
    lettersBeside(blob, index).some((other) => !isBranch(other, labels, width, glyphHeight));
  const ruled = new Map<number, { strokes: Stroke[]; mostlyStrokes: boolean }>();
  for (const blob of blobs) {
    if (widthOf(blob) < MIN_LEVEL_LENGTH * glyphHeight && heightOf(blob) < MIN_ELBOW_HEIGHT * glyphHeight) continue;
    const strokes = rulesOf(blob, labels, width, glyphHeight);
    if (strokes.length === 0 || isInHeading(blob)) continue;
    ruled.set(blob.label, { strokes, mostlyStrokes: sumOf(strokes, ({ mass }) => mass) > 0.65 * blob.mass });
    for (const stroke of strokes) erase(stroke, mask, width);
    for (const stroke of strokes) {
      mendCrossings(stroke, mask, width);
      mendStem(stroke, mask, width, glyphHeight);
    }
  }
  if (ruled.size === 0) return { labels, blobs, rules: [] };

  const rest = findBlobs(mask, width);
  const rules: Rect[] = [...ruled.values()].flatMap(({ strokes }) => strokes);
  const letters = rest.blobs.filter((blob) => {
    const parent = ruled.get(labels[rest.labels.indexOf(blob.label, blob.top * width + blob.left)]);
    const kind = parent ? classifyRemnant(blob, parent.strokes, parent.mostlyStrokes) : 'letter';
    if (kind === 'branch') rules.push(blob);
    return kind === 'letter' && !(parent && liesAlong(blob, parent.strokes, rest.labels, width));
  });
  return {
    labels: rest.labels,
    blobs: letters,
    rules: rules.map(({ left, top, right, bottom }) => ({ left, top, right, bottom })),
  };
}
