/** Reads a sequence diagram: the level arrows between lifelines, in their order, and the frames round them. */
import { type Diagram, type Edge, type Frame, FRAME_KINDS, type UnsureEdge } from '../../page/diagram.ts';
import {
  boundsOf,
  byLeft,
  byTop,
  centreX,
  centreY,
  grown,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  shareInside,
  toBox,
  widthOf,
} from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { inkShare, type Label, merged, toBlocks, withoutLabels } from './labels.ts';
import { BAR, type Lifeline, rowsOfLifelines } from './lifelines.ts';
import { headAt } from './markers.ts';
import { fillRect, partsOf } from './masks.ts';
import { isSet, type Sheet } from './sheet.ts';
import { type Straight, straightsOf } from './straight.ts';

interface Level extends Straight {
  /** At its left and its right end. */
  heads: boolean[];
}

interface Message extends Rect {
  from?: Lifeline;
  to?: Lifeline;
  isDashed: boolean;
  isTwoWay?: boolean;
}

/** Nested activation bars keep an arrow this far from its lifeline. */
const REACH = 2.2;
const DASHED_BELOW = 0.85;
const LOOP = { narrowest: 1, highest: 5 };
const ROWS_TRIED = 3;
const FRAME_TAB = new RegExp(`^(${FRAME_KINDS.join('|')})\\b\\W*?(\\[.*)?$`, 'i');

/** The gaps of a dashed line are bridged, and so are those to the lifelines and frames that stand just past its ends. */
function withoutUprights(sheet: Sheet, line: Straight): Straight {
  const inkIn = (x: number, top: number, bottom: number): number =>
    inkShare(sheet, { left: x, right: x + 1, top, bottom });
  // Past the width of an arrowhead.
  const [near, far] = [0.6, 2].map((steps) => Math.round(steps * sheet.size));
  const isOwn = (x: number): boolean =>
    inkIn(x, line.top, line.bottom) > 0 &&
    Math.max(inkIn(x, line.top - far, line.top - near), inkIn(x, line.bottom + near, line.bottom + far)) < 0.3;
  let { left, right } = line;
  while (left < right && !isOwn(left)) left++;
  while (right > left && !isOwn(right - 1)) right--;
  return { ...line, left, right };
}

function levelsOf(sheet: Sheet, ink: Uint8Array, labels: Label[]): Level[] {
  const { size } = sheet;
  const joined: Straight[] = [];
  const lines = straightsOf(sheet, ink, 1.6 * size)
    .map((line) => withoutUprights({ ...sheet, ink }, line))
    .filter((line) => heightOf(line) < 0.8 * size && widthOf(line) > size);
  // The side of an arrowhead lies along its own line.
  const isBarb = (line: Straight): boolean =>
    widthOf(line) < 3 * size &&
    lines.some(
      (other) => widthOf(other) > widthOf(line) && overlapX(other, line) > 0 && overlapY(other, line) > -0.35 * size,
    );
  for (const line of lines.filter((one) => !isBarb(one)).sort(byLeft)) {
    const isCutByLabel = (before: Straight): boolean =>
      Math.abs(centreY(before) - centreY(line)) < 2.5 &&
      labels.some(
        (label) =>
          Math.abs(centreY(label) - centreY(line)) < heightOf(label) / 2 + 3 &&
          Math.abs(label.left - before.right) < 2 * size &&
          Math.abs(line.left - label.right) < 2 * size,
      );
    const before = joined.find(isCutByLabel);
    if (before) before.right = line.right;
    else joined.push(line);
  }
  const work = { sheet, ink: sheet.ink, hollows: new Uint8Array(ink.length) };
  return joined.sort(byTop).map((line) => {
    const [y, half] = [centreY(line) - 0.5, heightOf(line) / 2];
    const heads = [-1, 1].map(
      (x) =>
        headAt(work, { point: { x: x < 0 ? line.left : line.right - 1, y }, way: { x, y: 0 }, half }, widthOf(line)) !==
        undefined,
    );
    return { ...line, heads };
  });
}

function arrowsBetween(sheet: Sheet, lifelines: Lifeline[], levels: Level[]): Message[] {
  const { size } = sheet;
  const at = (x: number, y: number): Lifeline | undefined =>
    bestOf(
      lifelines.filter((line) => Math.abs(line.x - x) < REACH * size && y > line.top && y < line.bottom + size),
      (line) => -Math.abs(line.x - x),
    );
  return levels.flatMap(({ heads, drawn, ...rect }): Message[] => {
    const ends = [at(rect.left, rect.top), at(rect.right, rect.top)];
    const rises = (up: number): boolean =>
      [-2, -1, 0, 1, 2, 3].some((back) => isSet(sheet, sheet.ink, { x: rect.right - back, y: rect.top - up * size }));
    // The lower arm of a loop. A label may hide its upper arm, or cut its side.
    const upper = levels.findLast(
      (line) =>
        !line.heads.includes(true) &&
        line.bottom < rect.top &&
        rect.top - line.top < LOOP.highest * size &&
        Math.abs(line.left - rect.left) < 1.5 * size &&
        Math.abs(line.right - rect.right) < size,
    );
    if (heads[0] && ends[0] && (ends[1] ?? ends[0]) === ends[0] && (upper ?? [0.2, 0.35, 0.5].every(rises)))
      return [
        { ...rect, top: upper?.top ?? rect.top - size, from: ends[0], to: ends[0], isDashed: drawn < DASHED_BELOW },
      ];
    if (!heads.includes(true) || ends[0] === ends[1]) return [];
    const [from, to] = heads[1] ? ends : ends.toReversed();
    return [{ ...rect, from, to, isDashed: drawn < DASHED_BELOW, isTwoWay: heads[0] && heads[1] }];
  });
}

/** A message to oneself leaves its lifeline to the right, and comes back just below. */
function loopsOn(sheet: Sheet, ink: Uint8Array, lifelines: Lifeline[], taken: Rect[], labels: Label[]): Message[] {
  const { size, width } = sheet;
  const rest = ink.slice();
  for (const rect of taken) fillRect(rest, width, grown(rect, 1), 0);
  for (const { x, top, bottom } of lifelines)
    fillRect(rest, width, { left: x - BAR * size, right: x + BAR * size, top, bottom }, 0);
  return partsOf(rest, width, 255).flatMap((part) => {
    const line = lifelines.find(
      ({ x, top, bottom }) =>
        part.left > x && part.left < x + REACH * size && part.top > top + size && part.bottom < bottom,
    );
    if (
      !line ||
      widthOf(part) < LOOP.narrowest * size ||
      heightOf(part) < 0.6 * size ||
      heightOf(part) > LOOP.highest * size
    )
      return [];
    // Its two arms reach the lifeline, and nothing closes it there, as a note or a name's box would be.
    const arms = part.stretches.filter(({ left }) => left < part.left + 0.3 * size).map(({ y }) => y);
    const isOpen =
      arms[0] < part.top + 0.4 * heightOf(part) &&
      arms[arms.length - 1] > part.bottom - 0.4 * heightOf(part) &&
      new Set(arms).size < 0.92 * heightOf(part);
    const goesOnLeft = [-1, 0, 1].some((by) => ink[(arms[0] + by) * width + Math.round(line.x - 1.3 * size)]);
    const holdsText = labels.some((label) => shareInside(label, { ...part, left: part.left - 2 * BAR * size }) > 0.6);
    return isOpen && !goesOnLeft && !holdsText ? [{ ...boundsOf([part]), from: line, to: line, isDashed: false }] : [];
  });
}

/** On the arrow or just over it. That of a loop may stand beside it. */
function labelFor(message: Message, labels: Set<Label>, size: number): Label | undefined {
  const cost = (label: Label): number => {
    const gap = (message.top - label.bottom) / size;
    const overlap = overlapX(label, message) / size;
    if (overlap > 0 && gap < 1.6 && centreY(label) < message.bottom + 0.3 * size)
      return Math.max(0, gap) - Math.min(1, overlapX(label, message) / widthOf(label));
    const isBeside = message.from === message.to && overlap > -2.5 && gap < 1 && label.top < message.bottom;
    return isBeside ? 2 - overlap : Infinity;
  };
  const label = bestOf(labels, (one) => -cost(one));
  if (label) labels.delete(label);
  return label;
}

interface Framed extends Rect {
  kind: Frame['kind'];
  sections: { guard: string; top: number }[];
}

/** Takes the frames' own words out of `labels`. */
function framesOf(levels: Level[], labels: Set<Label>, size: number): Framed[] {
  const plain = levels.filter((line) => !line.heads.includes(true) && widthOf(line) > 5 * size);
  return [...labels].sort(byTop).flatMap((tab) => {
    const [, kind, own = ''] = FRAME_TAB.exec(tab.text) ?? [];
    const top = plain.findLast(
      (line) =>
        line.top < tab.top &&
        tab.top - line.top < 1.6 * size &&
        tab.left > line.left - 2 &&
        tab.left - line.left < 3 * size,
    );
    if (!kind || !top) return [];
    const alike = plain.filter(
      (line) =>
        line.top > tab.bottom &&
        Math.abs(line.left - top.left) < 0.6 * size &&
        Math.abs(line.right - top.right) < 0.6 * size,
    );
    // The next frame of the same width begins at its own tab.
    const next = alike.findIndex((line) =>
      [...labels].some(
        (label) =>
          FRAME_TAB.test(label.text) &&
          label.top > line.top &&
          label.top - line.top < 1.6 * size &&
          label.left - line.left < 3 * size,
      ),
    );
    const dividers = next < 0 ? alike : alike.slice(0, next);
    const bottom = dividers.pop();
    if (!bottom) return [];
    labels.delete(tab);
    const sections = [top, ...dividers].map((line) => {
      const under = [...labels].filter(
        (label) =>
          centreY(label) > line.top &&
          label.top - line.top < 1.7 * size &&
          centreX(label) > line.left &&
          centreX(label) < line.right,
      );
      const words = under.filter(({ text }) => line === top || /[[\]【】]/.test(text));
      for (const label of words) labels.delete(label);
      const guard = (line === top ? own : '') + (words.length > 0 ? merged(words).text : '');
      return { guard: guard.replace(/^[[【]\s*|\s*[\]】]$/g, ''), top: line.top };
    });
    return [{ ...boundsOf([top, bottom]), kind: kind.toLowerCase() as Frame['kind'], sections }];
  });
}

function toDiagram(
  sheet: Sheet,
  ink: Uint8Array,
  lifelines: Lifeline[],
  levels: Level[],
  blocks: Label[],
): Diagram | undefined {
  const { size } = sheet;
  const arrows = arrowsBetween(sheet, lifelines, levels);
  const whole = arrows.filter(({ from, to }) => from && to);
  // In a flow chart, arrows end at the sides of boxes, and so at no lifeline.
  if (!whole.some((arrow) => !arrow.isTwoWay && widthOf(arrow) > 3 * size)) return undefined;
  const labels = new Set(blocks.filter((block) => !lifelines.some(({ name }) => name === block)));
  const framed = framesOf(levels, labels, size);
  const sides = framed.flatMap((frame) => [
    { ...frame, right: frame.left + 3 },
    { ...frame, left: frame.right - 3 },
  ]);
  const spans = levels.filter(
    (line) => lifelines.filter(({ x }) => x > line.left - size && x < line.right + size).length > 1,
  );
  const loops = loopsOn(sheet, ink, lifelines, [...whole, ...sides, ...spans], blocks).filter(
    (loop) =>
      !whole.some((arrow) => arrow.from === arrow.to && overlapX(arrow, loop) > 0 && overlapY(arrow, loop) > -size),
  );
  const broken = arrows.filter(
    (arrow) => !whole.includes(arrow) && !loops.some((loop) => shareInside(arrow, grown(loop, 2 * size)) > 0.5),
  );
  if (
    whole.length + loops.length < 2 ||
    broken.length > whole.length ||
    new Set(lifelines.map(({ name }) => name.text)).size < lifelines.length
  )
    return undefined;
  const idOf = (line: Lifeline): string => `n${lifelines.indexOf(line) + 1}`;
  const [edges, unsure, tops]: [Edge[], UnsureEdge[], number[]] = [[], [], []];
  for (const message of [...whole, ...loops, ...broken].sort(byTop)) {
    const { from, to, isDashed, isTwoWay } = message;
    const text = labelFor(message, labels, size)?.text;
    const label = text ? { label: text } : {};
    if (from && to) {
      tops.push(message.top);
      edges.push({
        from: from.name.text,
        to: to.name.text,
        fromId: idOf(from),
        toId: idOf(to),
        ...label,
        ...(isDashed && { dashed: true }),
        ...(isTwoWay && { start: 'arrow' }),
        end: 'arrow',
      });
    } else unsure.push({ nodes: [(from ?? (to as Lifeline)).name.text], ...label, box: toBox(message) });
  }
  const firstAfter = (y: number): number => tops.filter((top) => top < y).length;
  return {
    kind: 'diagram',
    type: 'sequence',
    box: toBox(boundsOf([...lifelines.map(({ name, bottom }) => ({ ...name, bottom })), ...framed, ...loops])),
    nodes: lifelines.map((line) => ({ id: idOf(line), text: line.name.text, box: toBox(line.name), shape: 'box' })),
    groups: [],
    edges,
    frames: framed.map(({ kind, sections, bottom }) => ({
      kind,
      sections: sections.map(({ guard, top }) => ({ guard, first: firstAfter(top) })),
      end: firstAfter(bottom),
    })),
    unsure,
  };
}

export async function readSequence(sheet: Sheet, labels: Label[], pause: Pause): Promise<Diagram | undefined> {
  const blocks = toBlocks(sheet, labels);
  const rows = rowsOfLifelines(sheet, blocks).slice(0, ROWS_TRIED);
  if (rows.length === 0) return undefined;
  await pause();
  const ink = withoutLabels(sheet, sheet.ink, labels);
  const levels = levelsOf(sheet, ink, blocks);
  for (const lifelines of rows) {
    await pause();
    const diagram = toDiagram(sheet, ink, lifelines, levels, blocks);
    if (diagram) return diagram;
  }
  return undefined;
}
