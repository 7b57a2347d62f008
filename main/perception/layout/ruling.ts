/** The lines that divide a page, each in one piece. */
import { byLeft, centreY, extend, heightOf, overlapX, type Rect, widthOf } from '../../page/rect.ts';
import type { Furniture } from '../scene.ts';

/** Rules and the edges of backgrounds. */
export interface Ruling {
  upright: Rect[];
  /** From the top down. */
  level: Rect[];
  /** The pieces of the upright rules alone. */
  drawn: Rect[];
}

export const NO_RULING: Ruling = { upright: [], level: [], drawn: [] };

/** In line heights: the gap that a rule may have, and how far the next piece may lie to one side. */
const BREAK = 0.35;
const DRIFT = 0.12;
/** In line heights. What is shorter is a tick or a piece of a letter. */
const SHORTEST = 0.7;

export const transposed = ({ left, top, right, bottom }: Rect): Rect => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
});

/** Programs draw a rule cell by cell, and a scan has it in pieces that drift. */
function joinLevel(pieces: Rect[], size: number): Rect[] {
  const drift = Math.max(1.5, DRIFT * size);
  const rules: Rect[] = [];
  const endingAt = new Map<number, Rect>();
  for (const piece of pieces.toSorted(byLeft)) {
    const track = Math.round(centreY(piece) / drift);
    let rule = [track, track - 1, track + 1]
      .map((near) => endingAt.get(near))
      .find((other) => other && piece.left - other.right <= BREAK * size);
    if (rule) extend(rule, piece);
    else rules.push((rule = { ...piece }));
    endingAt.set(track, rule);
  }
  return rules
    .filter((rule) => widthOf(rule) >= SHORTEST * size && widthOf(rule) > 2 * heightOf(rule))
    .sort((a, b) => centreY(a) - centreY(b));
}

export function rulingOf({ rules, surfaces }: Furniture, size: number): Ruling {
  const level = rules.filter((rule) => heightOf(rule) <= widthOf(rule));
  const drawn = rules.filter((rule) => heightOf(rule) > widthOf(rule));
  const upright = [...drawn];
  for (const { left, top, right, bottom, rectangular } of surfaces) {
    level.push({ left, right, top, bottom: top }, { left, right, top: bottom, bottom });
    if (rectangular) upright.push({ left, right: left, top, bottom }, { left: right, right, top, bottom });
  }
  return { drawn, level: joinLevel(level, size), upright: joinLevel(upright.map(transposed), size).map(transposed) };
}

/** The number of items, in rising order, whose place is before this one. */
export function countBefore<Item>(items: readonly Item[], place: number, placeOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (placeOf(items[middle]) < place) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The level rules between the middles of two things. */
export function rulesBetween(above: Rect, below: Rect, { level }: Ruling): Rect[] {
  return level.slice(countBefore(level, centreY(above), centreY), countBefore(level, centreY(below), centreY));
}

/** Whether rules between two things cover this share of a width. */
export function isRuledBetween(above: Rect, below: Rect, across: Rect, ruling: Ruling, share: number = 0.8): boolean {
  let [covered, reached] = [0, across.left];
  for (const rule of rulesBetween(above, below, ruling).sort(byLeft)) {
    covered += Math.max(0, overlapX(rule, { ...across, left: reached }));
    reached = Math.max(reached, rule.right);
  }
  return covered > 0 && covered >= share * widthOf(across);
}
