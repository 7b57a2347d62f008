/** The read text, as the words on nodes and edges. */
import { joinWrapped, lettersOf } from '../../page/characters.ts';
import {
  areaOf,
  boundsOf,
  byTop,
  centreX,
  grown,
  heightOf,
  onSameRow,
  overlapY,
  type Rect,
  RowIndex,
  shareInside,
  toBox,
  toRect,
  widthOf,
} from '../../page/rect.ts';
import { groupBy, splitWhere } from '../../page/statistics.ts';
import { charactersOf, textWithin, type Word, wordsOf } from '../../page/text.ts';
import { type Segment, toLine, toRows } from '../layout/segment.ts';
import { fillRect, Unions } from './masks.ts';
import type { Sheet } from './sheet.ts';

export interface Label extends Rect {
  text: string;
  /** With a sign such as a dash before it, which inside a shape is no piece of a line. */
  signed?: string;
}

/** What a piece of line or an arrowhead beside a word is read as. */
const STROKE = /[\s\-–—─│|_~=→←↑↓▶◀▲▼►◄·•…、丨\\\ufffd]/u;
/** What an arrowhead, a dash or a crow's foot is read as when it stands alone. */
const STROKE_ALONE = /^[vVyYAoO0QIil1jJLTtxX+47人入一二十个丫丨八大不中丰本木士干千工口\p{P}\p{S}]{1,2}$/u;
const LEAST_CONFIDENCE = 0.5;

/** Labels that stand this far apart belong to different nodes or edges, though they were read as one. */
const WIDEST_SPACE = 0.95;

/** The labels in a segment, without the strokes at their ends. */
export function diagramLabelsOf(segment: Segment): Label[] {
  if (segment.confidence < LEAST_CONFIDENCE || segment.turned) return [];
  // A dashed arrow is read as a row of dots, with a letter for its head.
  if (/[-.·]{3}/.test(segment.text) && /^[^\p{Script=Han}]?$/u.test(lettersOf(segment.text))) return [];
  const line = toLine([segment]);
  const isApart = (a: Word, b: Word): boolean => b.box.x - a.box.x - a.box.width > WIDEST_SPACE * heightOf(segment);
  return splitWhere(wordsOf(line), isApart).flatMap((words) => {
    const kept = words.flatMap(charactersOf).filter(({ text }) => !STROKE.test(text));
    if (kept.length === 0) return [];
    const rect = boundsOf(kept.map(({ box }) => toRect(box)));
    const text = textWithin(line, toBox(rect));
    // A long line can be read as a letter or two.
    if (!lettersOf(text) || widthOf(rect) > 2.5 * heightOf(rect) * text.length) return [];
    const left = text.length === line.text.length ? segment.left : Math.floor(rect.left);
    const right = text.length === line.text.length ? segment.right : Math.ceil(rect.right);
    const signed = /^[-_~]{1,2}$/.test(line.text.slice(0, line.text.indexOf(text)).trim()) ? line.text : text;
    return [{ left, right, top: segment.top, bottom: segment.bottom, text, signed }];
  });
}

/** Without a second reading of a label, whose box takes in the line beside it. */
export function distinct(labels: Label[]): Label[] {
  const index = new RowIndex(labels);
  const repeats = (label: Label, other: Label): boolean =>
    other.text === label.text && shareInside(other, label) > 0.7 && areaOf(other) < areaOf(label);
  return labels.filter((label) => !index.near(label, 0, 0).some((other) => repeats(label, other)));
}

export function inkShare({ ink, width }: Sheet, { left, top, right, bottom }: Rect): number {
  let count = 0;
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) if (ink[y * width + x]) count++;
  return count / Math.max(1, (right - left) * (bottom - top));
}

const SIDES = ['left', 'top', 'right', 'bottom'] as const;

/** The row or column of pixels just outside one side. */
function beyond(rect: Rect, side: (typeof SIDES)[number]): Rect {
  if (side === 'left') return { ...rect, left: rect.left - 1, right: rect.left };
  if (side === 'top') return { ...rect, top: rect.top - 1, bottom: rect.top };
  return side === 'right'
    ? { ...rect, left: rect.right, right: rect.right + 1 }
    : { ...rect, top: rect.bottom, bottom: rect.bottom + 1 };
}

/** Whether it is a piece of a line that was taken for a letter: a letter's ink ends with its box. */
export function isPieceOfLine(sheet: Sheet, label: Label): boolean {
  if (label.text === '一') return true;
  if (!STROKE_ALONE.test(label.text) || /[^\0-\x7f]{2}|no|ok/i.test(label.text)) return false;
  return SIDES.some((side) => [0, 1, 2].every((by) => inkShare(sheet, beyond(grown(label, by), side)) > 0));
}

/** The box of a label on a level line may take in the line, up to the back of its arrowhead. */
function withoutStubs(sheet: Sheet, label: Label): Rect {
  const { top, bottom } = label;
  const isLine = (x: number): boolean => {
    const rows = inkShare(sheet, { left: x, right: x + 1, top, bottom }) * (bottom - top);
    return rows > 0 && rows < 0.25 * sheet.size + 1;
  };
  const stub = (from: number, way: number): number => {
    const start = [0, 1, 2].find((at) => isLine(from + way * at)) ?? 0;
    let length = start;
    while (length < widthOf(label) / 2 && isLine(from + way * length)) length++;
    // The arm of a T or an L is shorter.
    return length - start > 0.55 * sheet.size ? length : 0;
  };
  return { top, bottom, left: label.left + stub(label.left, 1), right: label.right - stub(label.right - 1, -1) };
}

/** With the tinted plate that some programs lay under it. */
export function withPlate(sheet: Sheet, label: Label): Rect {
  const plate = grown(withoutStubs(sheet, label), 1);
  for (const side of SIDES) {
    const outward = side === 'left' || side === 'top' ? -1 : 1;
    let depth = 0;
    while (
      depth < sheet.size &&
      inkShare(sheet, beyond({ ...plate, [side]: plate[side] + outward * depth }, side)) > 0.7
    )
      depth++;
    // One or two full rows are a line that the label stands on.
    if (depth > 2 && depth < sheet.size) plate[side] += outward * depth;
  }
  return plate;
}

export function withoutLabels(sheet: Sheet, plane: Uint8Array, labels: Rect[]): Uint8Array {
  const rest = plane.slice();
  for (const label of labels) fillRect(rest, sheet.width, label, 0);
  return rest;
}

export const withSigns = (labels: Label[]): Label[] =>
  labels.map((label) => ({ ...label, text: label.signed ?? label.text }));

export function linesIn(labels: Label[]): string[] {
  return toRows(labels.map((label) => ({ ...label, confidence: 1 }))).map(({ segments }) =>
    segments.map(({ text }) => text).join(' '),
  );
}

export const merged = (labels: Label[]): Label => ({ ...boundsOf(labels), text: joinWrapped(linesIn(labels)) });

/** The lines of each wrapped label, from the top. */
export function wrappedTogether(
  labels: Label[],
  areParted: (upper: Label, lower: Label) => boolean = () => false,
): Label[][] {
  const sorted = labels.toSorted(byTop);
  const [index, unions, numbers] = [
    new RowIndex(sorted),
    new Unions(),
    new Map(sorted.map((label, at) => [label, at])),
  ];
  sorted.forEach((upper, at) => {
    for (const lower of index.near(upper, 0, heightOf(upper))) {
      const height = Math.max(heightOf(upper), heightOf(lower));
      if (lower.top <= upper.top || onSameRow(upper, lower) || -overlapY(upper, lower) > 0.8 * height) continue;
      const offset = Math.min(Math.abs(centreX(upper) - centreX(lower)), Math.abs(upper.left - lower.left));
      if (offset <= 0.5 * height && !areParted(upper, lower)) unions.join(at, numbers.get(lower) ?? at);
    }
  });
  return [...groupBy(sorted, (label) => unions.rootOf(numbers.get(label) ?? 0)).values()];
}

/** Joins the lines of wrapped labels, unless a drawn line runs between them. */
export function toBlocks(sheet: Sheet, labels: Label[]): Label[] {
  const areParted = (upper: Label, lower: Label): boolean => {
    for (let top = upper.bottom; top < lower.top; top++)
      if (inkShare(sheet, { ...upper, top, bottom: top + 1 }) > 0.4) return true;
    return false;
  };
  return wrappedTogether(labels, areParted).map(merged);
}
