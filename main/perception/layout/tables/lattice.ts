/** Finds the grids that rules make where they meet, and the faces that they enclose. */
import { boundsOf, byTop, centreX, centreY, type Rect, RowIndex, widthOf } from '../../../page/rect.ts';
import { bestOf, groupBy, median, splitWhere, sumOf } from '../../../page/statistics.ts';
import { countBefore, type Ruling, transposed } from '../ruling.ts';
import type { Place } from './cells.ts';

type Figure = Pick<Ruling, 'level' | 'upright'>;

export interface Face extends Place, Rect {
  /** Rules or the lattice's bounds go all round it. Otherwise it is a piece of an area that is no rectangle. */
  isClosed: boolean;
}

export interface Lattice extends Rect {
  /** The places of its upright and level lines, with the outer ones. */
  xs: number[];
  ys: number[];
  /** Row by row. */
  faces: Face[];
  faceAt(row: number, column: number): Face;
}

/** In line heights: how far short of another a rule may stop. */
const REACH = 0.4;
/** In line heights: no text fits between lines this close, so they are one double line. */
const DOUBLE_LINE = 0.5;
/** In line heights: how far off a line a piece of it may lie. */
const ON_LINE = 0.25;
/** The share of a cell's side that its pieces must cover. */
const LEAST_DRAWN = 0.15;
/** Graph paper has more. */
const MOST_SLOTS = 200_000;

/** The sets of rules that meet. */
function figuresOf({ level, upright }: Figure, reach: number): Figure[] {
  const [levels, uprights] = [new RowIndex(level), new RowIndex(upright)];
  const seen = new Set<Rect>();
  const figures: Figure[] = [];
  for (const first of upright) {
    if (seen.has(first)) continue;
    const figure: Figure = { level: [], upright: [] };
    const waiting: [Rect, keyof Figure][] = [];
    const take = (rule: Rect, way: keyof Figure): void => {
      seen.add(rule);
      (way === 'level' ? levels : uprights).delete(rule);
      figure[way].push(rule);
      waiting.push([rule, way]);
    };
    take(first, 'upright');
    for (const [rule, way] of waiting) {
      if (way === 'level') for (const other of uprights.near(rule, reach, reach)) take(other, 'upright');
      else for (const other of levels.near(rule, reach, reach)) take(other, 'level');
    }
    if (figure.level.length > 1) figures.push(figure);
  }
  return figures;
}

/** Cuts level rules back to the outermost lines that they meet. A loose end or an underline encloses nothing. */
function withoutLooseEnds(level: Rect[], upright: Rect[], bounds: Rect, reach: number): Rect[] {
  const sides = [bounds.left, bounds.right].map((x) => ({ ...bounds, left: x, right: x }));
  const index = new RowIndex([...upright, ...sides]);
  return level.flatMap((rule) => {
    const met = index.near(rule, reach, reach).map(centreX);
    const [left, right] = [Math.min(...met), Math.max(...met)];
    return right - left > 2 * reach ? [{ ...rule, left, right }] : [];
  });
}

/** The dividers of a header often stand on its lower rule, with none above. Gives the rule that is left undrawn. */
function capsOf({ level, upright }: Figure, size: number): Rect[] {
  const tops = splitWhere(upright.toSorted(byTop), (a, b) => b.top - a.top > (DOUBLE_LINE * size) / 2);
  const index = new RowIndex(level);
  return tops.flatMap((alike) => {
    if (alike.length < 3) return [];
    const { left, top, right } = boundsOf(alike);
    const below = index.near({ left, right, top: top - REACH * size, bottom: top + 3 * size }, 0, 0);
    const first = bestOf(
      below.filter((rule) => rule.left < left && rule.right > right),
      (rule) => -rule.top,
    );
    return first && first.top - top > DOUBLE_LINE * size ? [{ ...first, top, bottom: top }] : [];
  });
}

/** The places of lines that are broken in every cell, but whose pieces cover most of the figure's width. */
function brokenLinesOf(level: Rect[], bounds: Rect, size: number): number[] {
  const rising = level.toSorted((a, b) => centreY(a) - centreY(b));
  return splitWhere(rising, (a, b) => centreY(b) - centreY(a) > ON_LINE * size)
    .filter((pieces) => pieces.length > 1 && sumOf(pieces, widthOf) > 0.6 * widthOf(bounds))
    .map(([piece]) => centreY(piece));
}

function linesAt(places: number[], size: number): number[] {
  const rising = places.toSorted((a, b) => a - b);
  return splitWhere(rising, (a, b) => b - a > DOUBLE_LINE * size).map(median);
}

/** Which stretch between lines holds a place. What lies outside counts to the first or the last. */
export const slotOf = (lines: number[], place: number): number =>
  Math.max(0, Math.min(lines.length - 2, countBefore(lines, place, Number) - 1));

function nearest(lines: number[], place: number): number {
  const after = Math.min(lines.length - 1, countBefore(lines, place, Number));
  return after > 0 && place - lines[after - 1] < lines[after] - place ? after - 1 : after;
}

/** For each level line, which of the columns it is drawn over. Where letters touch a rule, only pieces of it are found. */
function wallsOf(whole: Rect[], pieces: Rect[], xs: number[], ys: number[], size: number): Uint8Array[] {
  const walls = ys.map(() => new Uint8Array(xs.length));
  for (const rule of whole) walls[nearest(ys, centreY(rule))].fill(1, nearest(xs, rule.left), nearest(xs, rule.right));
  const onLines = pieces.filter((piece) => Math.abs(ys[nearest(ys, centreY(piece))] - centreY(piece)) < ON_LINE * size);
  for (const [line, own] of groupBy(onLines, (piece) => nearest(ys, centreY(piece)))) {
    const covered = new Float32Array(xs.length);
    for (const { left, right } of own) {
      for (let column = slotOf(xs, left); column <= slotOf(xs, right); column++) {
        covered[column] += Math.max(0, Math.min(right, xs[column + 1]) - Math.max(left, xs[column]));
        if (covered[column] > Math.max(DOUBLE_LINE * size, LEAST_DRAWN * (xs[column + 1] - xs[column])))
          walls[line][column] = 1;
      }
    }
  }
  return walls;
}

function toLattice(figure: Figure, all: Record<keyof Figure, RowIndex<Rect>>, size: number): Lattice | undefined {
  const bounds = boundsOf([...figure.level, ...figure.upright]);
  const level = withoutLooseEnds([...figure.level, ...capsOf(figure, size)], figure.upright, bounds, REACH * size);
  const turned = withoutLooseEnds(
    figure.upright.map(transposed),
    level.map(transposed),
    transposed(bounds),
    REACH * size,
  );
  const xs = linesAt([bounds.left, bounds.right, ...turned.map(centreY)], size);
  const broken = brokenLinesOf(figure.level, bounds, size);
  const ys = linesAt([bounds.top, bounds.bottom, ...level.map(centreY), ...broken], size);
  const [rows, columns] = [ys.length - 1, xs.length - 1];
  if (rows < 1 || columns < 2 || rows * columns > MOST_SLOTS) return undefined;

  const [floors, walls] = [
    wallsOf(level, all.level.near(bounds, 0, 0), xs, ys, size),
    wallsOf(turned, all.upright.near(bounds, 0, 0).map(transposed), ys, xs, size),
  ];
  const slots = Array.from({ length: rows }, () => Array<Face>(columns));
  const faces: Face[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (slots[row][column]) continue;
      let [rowEnd, columnEnd] = [row + 1, column + 1];
      while (columnEnd < columns && !walls[columnEnd][row] && !slots[row][columnEnd]) columnEnd++;
      const isOpen = (below: number): boolean =>
        !floors[below].subarray(column, columnEnd).includes(1) &&
        walls.slice(column + 1, columnEnd).every((wall) => !wall[below]);
      while (rowEnd < rows && isOpen(rowEnd)) rowEnd++;
      const edges = { left: xs[column], right: xs[columnEnd], top: ys[row], bottom: ys[rowEnd] };
      const isClosed =
        [row, rowEnd].every((line) => line % rows === 0 || !floors[line].subarray(column, columnEnd).includes(0)) &&
        [column, columnEnd].every((line) => line % columns === 0 || !walls[line].subarray(row, rowEnd).includes(0));
      const face = { row, column, rowEnd, columnEnd, ...edges, isClosed };
      for (let inside = row; inside < rowEnd; inside++) slots[inside].fill(face, column, columnEnd);
      faces.push(face);
    }
  }
  return { ...bounds, xs, ys, faces, faceAt: (row, column) => slots[row][column] };
}

export function findLattices(ruling: Figure, size: number): Lattice[] {
  const all = { level: new RowIndex(ruling.level), upright: new RowIndex(ruling.upright) };
  return figuresOf(ruling, REACH * size).flatMap((figure) => toLattice(figure, all, size) ?? []);
}
