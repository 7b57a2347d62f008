/** Tells the frames round several nodes from dashed nodes, and finds their titles. */
import { areaOf, boundsOf, centreX, grown, type Rect, shareInside, widthOf } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { rectangular } from './icons.ts';
import type { Label } from './labels.ts';
import { fillRect, fillStretches } from './masks.ts';
import { isSameFill, type Shape } from './shapes.ts';
import type { Sheet } from './sheet.ts';
import { HIDDEN, type Outline, outlinesOf } from './straight.ts';

/** How far a title stands from the top or the bottom of its frame. */
const TITLE_REACH = { inside: 1.8, outside: 1 };

/** The borders that are drawn, or lie between two fills. The others are noise, which would pass for dashes. */
function linesAndSteps({ ink, borders, colours, width }: Sheet): Uint8Array {
  const kept = ink.slice();
  for (let at = borders.indexOf(255); at >= 0; at = borders.indexOf(255, at + 1)) {
    const isStep = (stride: number): boolean =>
      !isSameFill(colours[at - 3 * stride], colours[at + 3 * stride]) && !ink[at - 3 * stride] && !ink[at + 3 * stride];
    if (isStep(1) || isStep(width)) kept[at] = 255;
  }
  return kept;
}

export function outlinesAround(sheet: Sheet, shapes: Shape[], labels: Label[]): Outline[] {
  const borders = linesAndSteps(sheet);
  for (const label of labels) fillRect(borders, sheet.width, grown(label, 1), HIDDEN);
  for (const shape of shapes)
    fillStretches(
      borders,
      sheet.width,
      shape.cover.map(({ y, left, right }) => ({ y, left: left - 1, right: right + 1 })),
      0,
    );
  return outlinesOf(sheet, borders).filter(
    (outline) => !shapes.some((shape) => shareInside(outline, grown(shape, sheet.size)) === 1),
  );
}

export const framesRect = (outer: Rect, inner: Rect): boolean =>
  outer !== inner && shareInside(inner, outer) > 0.9 && areaOf(inner) < areaOf(outer);

function titleOf(frame: Rect, labels: Label[], size: number): Label | undefined {
  const cost = (label: Label): number => {
    if (centreX(label) < frame.left || centreX(label) > frame.right) return Infinity;
    const isPlaced =
      Math.min(Math.abs(centreX(label) - centreX(frame)), label.left - frame.left, frame.right - label.right) <
      3 * size;
    const [down, up, over] = [label.top - frame.top, frame.bottom - label.bottom, frame.top - label.bottom].map(
      (gap) => gap / size,
    );
    if (down > -1 && down < TITLE_REACH.inside) return down + (isPlaced ? 0 : 3);
    if (!isPlaced) return Infinity;
    if (over >= 0 && over < TITLE_REACH.outside) return 2 + over;
    return up >= 0 && up < TITLE_REACH.outside ? 3 + up : Infinity;
  };
  return bestOf(labels, (label) => -cost(label));
}

/** Each outline as a group, or as a node if it holds text and no other node. */
export function framedBy(
  outlines: Outline[],
  shapes: Shape[],
  free: Label[],
  size: number,
): { groups: Shape[]; nodes: Shape[]; outlines: Outline[] } {
  const left = new Set(free);
  const used: Outline[] = [];
  const [groups, nodes]: Shape[][] = [[], []];
  for (const outline of outlines.toSorted((a, b) => areaOf(a) - areaOf(b))) {
    const isGroup = [...shapes, ...nodes].some((shape) => framesRect(outline, shape));
    const title = isGroup ? titleOf(outline, [...left], size) : undefined;
    const labels = isGroup ? [title ?? []].flat() : [...left].filter((label) => framesRect(outline, label));
    const isNode =
      labels.length > 0 &&
      Math.abs(centreX(boundsOf(labels)) - centreX(outline)) < 0.25 * widthOf(outline) &&
      ![...shapes, ...nodes].some((shape) => shareInside(shape, outline) > 0.1);
    if (!isGroup && !isNode) continue;
    used.push(outline);
    for (const label of labels) left.delete(label);
    (isGroup ? groups : nodes).push(rectangular(outline, 'box', labels));
  }
  return { groups, nodes, outlines: used };
}
