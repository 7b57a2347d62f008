/** Gives back the tree lines and boxes of a terminal, which join up across rows and so were taken out as rules. */
import {
  boundsOf,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, shareOf, splitWhere } from '../../page/statistics.ts';
import type { Furniture, Surface } from '../scene.ts';
import { cellsOf, commonPitch, linePitch, type Segment, textSize, toRows } from './segment.ts';

/** Indexed by the arms of a cell: 1 left, 2 right, 4 up, 8 down. */
const CHARACTERS = ' ───│┘└┴│┐┌┬│┤├┼';
/** In cells and rows: how far from the middle of its cell a typed line may lie. */
const OFF_CENTRE = 0.24;
const OFF_MIDDLE = 0.3;

const isLevel = (rule: Rect): boolean => widthOf(rule) > heightOf(rule);
const offWhole = (value: number): number => Math.abs(value - Math.round(value));

/** Rules that meet, or nearly do round a curved corner or over a gap between rows. */
function toFigures(all: Furniture['rules'], reach: number): Rect[][] {
  const rules = all.filter(({ inexact }) => !inexact);
  const index = new RowIndex(rules);
  const unvisited = new Set(rules);
  const figures: Rect[][] = [];
  for (const first of unvisited) {
    const figure = [first];
    unvisited.delete(first);
    for (const rule of figure)
      figure.push(...index.near(rule, reach, reach).filter((other) => unvisited.delete(other)));
    figures.push(figure);
  }
  return figures;
}

function characterAt(x: number, y: number, figure: Rect[], pitch: number, step: number): string {
  const levels = figure.filter(
    (rule) => isLevel(rule) && Math.abs(centreY(rule) - y) < 0.4 * step && rule.left < x && rule.right > x,
  );
  if (levels.some((rule) => rule.top > levels[0].bottom || rule.bottom < levels[0].top)) return '=';
  let arms = 0;
  for (const rule of figure) {
    if (isLevel(rule) && Math.abs(centreY(rule) - y) < 0.4 * step) {
      if (rule.left < x - 0.35 * pitch && rule.right > x - 0.45 * pitch) arms |= 1;
      if (rule.right > x + 0.35 * pitch && rule.left < x + 0.45 * pitch) arms |= 2;
    } else if (!isLevel(rule) && Math.abs(centreX(rule) - x) < 0.4 * pitch) {
      if (rule.top < y - 0.3 * step && rule.bottom > y - 0.35 * step) arms |= 4;
      if (rule.bottom > y + 0.3 * step && rule.top < y + 0.35 * step) arms |= 8;
    }
  }
  return CHARACTERS[arms];
}

/** The figure as text, or nothing if it does not keep to the grid of the text round it. */
function typeFigure(figure: Rect[], segments: Segment[], size: number): Segment[] | undefined {
  const bounds = boundsOf(figure);
  const levels = figure.filter(isLevel);
  const beside = segments.filter(
    (segment) => overlapY(segment, bounds) > -2 * size && overlapX(segment, bounds) > -8 * size,
  );
  const pitch = commonPitch(beside);
  // Upright lines alone are guides or borders, unless they carry on from a branch that was read as a character.
  const meetsBranch = beside.some((segment) => /[├└┌┬]/.test(segment.text) && overlapX(segment, bounds) > 0);
  if (!pitch || (levels.length === 0 && !meetsBranch)) return undefined;
  const rows = toRows(beside);
  const step = linePitch(rows);
  const anchor = bestOf(
    beside.filter(({ cells }) => cells),
    (segment) => -Math.abs(segment.left - bounds.left),
  ) as Segment;
  const columnOf = (x: number): number => (x - cellsOf(anchor, pitch).left) / pitch - 0.5;
  const rowsAway = (y: number): number => Math.min(...rows.map((row) => Math.abs(centreY(row) - y))) / step;
  const uprights = figure.filter((rule) => !isLevel(rule));
  const underlines = levels.some((rule) =>
    beside.some(
      (segment) =>
        overlapX(segment, rule) > pitch &&
        overlapY(segment, rule) > -0.2 * step &&
        Math.abs(centreY(rule) - centreY(segment)) < 0.72 * step,
    ),
  );
  const keepsToCells =
    uprights.length > 0
      ? uprights.every((rule) => offWhole(columnOf(centreX(rule))) <= OFF_CENTRE)
      : overlapX(boundsOf(beside), bounds) > 0 &&
        [bounds.left, bounds.right].every((x) => offWhole(columnOf(x) + 0.5) <= OFF_CENTRE);
  if (underlines || !keepsToCells || shareOf(levels, (rule) => offWhole(rowsAway(centreY(rule))) > OFF_MIDDLE) > 0.2)
    return undefined;

  const heights = [...levels, ...rows.filter((row) => overlapY(row, bounds) > 0.5 * heightOf(row))]
    .map(centreY)
    .sort((a, b) => a - b);
  const first = Math.round(columnOf(bounds.left + 0.25 * pitch));
  const count = Math.round(columnOf(bounds.right - 0.25 * pitch)) - first + 1;
  const leftOf = (column: number): number => cellsOf(anchor, pitch).left + (first + column) * pitch;
  return splitWhere(heights, (a, b) => b - a > 0.5 * step).flatMap((same) => {
    const y = levels.map(centreY).find((level) => same.includes(level)) ?? same[0];
    const nearby = figure.filter((rule) => rule.top < y + step && rule.bottom > y - step);
    // A stem can run on from the tail of a y or a q, in whose cell it is no character.
    const isTaken = (x: number): boolean =>
      beside.some(({ left, top, right, bottom }) => left < x && x < right && top < y && y < bottom);
    const typed = Array.from({ length: count }, (_, column) => leftOf(column + 0.5))
      .map((x) => (isTaken(x) ? ' ' : characterAt(x, y, nearby, pitch, step)))
      .join('');
    return [...typed.matchAll(/\S+/g)].map(({ 0: text, index }): Segment => {
      const cells = { left: leftOf(index), right: leftOf(index + text.length), pitch };
      const { left, right } = cells;
      return {
        left,
        right,
        top: y - size / 2,
        bottom: y + size / 2,
        text,
        confidence: 1,
        cells,
        surface: anchor.surface,
      };
    });
  });
}

/** The backgrounds that are more than the inside of a box typed in a terminal. */
export function outsideTypedBoxes(segments: Segment[], { rules, surfaces }: Furniture): Surface[] {
  if (surfaces.length < 2 || !segments.some(({ cells }) => cells)) return surfaces;
  const size = textSize(segments);
  const boxes = toFigures(rules, 0.5 * size)
    .filter((figure) => figure.length > 4 && typeFigure(figure, segments, size))
    .map(boundsOf);
  return surfaces.filter((surface) => !boxes.some((box) => shareInside(surface, box) > 0.95));
}

/** Turns the rules that were typed as characters into segments; the others stay rules. */
export function restoreBoxDrawing(
  segments: Segment[],
  rules: Furniture['rules'],
  size: number,
): { segments: Segment[]; rules: Rect[] } {
  if (!segments.some(({ cells }) => cells)) return { segments, rules };
  const figures = toFigures(rules, 0.5 * size).map((figure) => ({ figure, typed: typeFigure(figure, segments, size) }));
  return {
    segments: [...segments, ...figures.flatMap(({ typed }) => typed ?? [])],
    rules: [
      ...figures.flatMap(({ figure, typed }) => (typed ? [] : figure)),
      ...rules.filter(({ inexact }) => inexact),
    ],
  };
}
