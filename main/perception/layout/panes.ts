/** Finds the panes of a desktop among its backgrounds, and puts them in reading order with the text between them. */
import {
  areaOf,
  boundsOf,
  byTop,
  centreX,
  centreY,
  extend,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, groupBy, shareOf } from '../../page/statistics.ts';
import type { Surface } from '../scene.ts';
import { countsUp } from './code.ts';
import { splitAtGutter } from './columns.ts';
import { NO_RULING } from './ruling.ts';
import { type Segment, textSize, toRows } from './segment.ts';

interface Pane extends Rect {
  surfaces: Surface[];
  segments: Segment[];
  panes: Pane[];
}

/** In pixels: the width of a border. */
const BORDER = 4;
/** Distances in line heights. */
const TALL = 9;
const PADDING = 0.7;

const alike = (a: number, b: number): boolean => Math.abs(a - b) <= BORDER;

/** A highlighted row cuts a pane's background in two, so backgrounds of one width are taken together. */
function stackSurfaces(surfaces: Surface[], size: number): Pane[] {
  const stacks: Pane[] = [];
  // The stripes of a table are as high as the gaps between them.
  const widestCut = (...sides: Rect[]): number => {
    const height = Math.max(...sides.map(heightOf));
    return height > 4 * size ? Math.min(3 * size, 0.5 * height) : BORDER;
  };
  for (const surface of surfaces.toSorted(byTop)) {
    const stack = stacks.findLast(
      (other) =>
        alike(other.left, surface.left) &&
        alike(other.right, surface.right) &&
        surface.top >= other.bottom - BORDER &&
        surface.top - other.bottom <=
          (other.surfaces[0].colour === surface.colour ? widestCut(other, surface) : BORDER),
    );
    if (stack) {
      extend(stack, surface);
      stack.surfaces.push(surface);
    } else stacks.push({ ...boundsOf([surface]), surfaces: [surface], segments: [], panes: [] });
  }
  return stacks;
}

function isTableColumn(stack: Pane, surfaces: Surface[]): boolean {
  const hasTwin = (cell: Surface): boolean =>
    surfaces.some(
      (other) =>
        alike(other.top, cell.top) &&
        alike(other.bottom, cell.bottom) &&
        other !== cell &&
        overlapX(other, cell) >= -3 * BORDER,
    );
  return (
    stack.surfaces.length >= 3 &&
    shareOf(stack.surfaces, hasTwin) >= 0.5 &&
    stack.surfaces.every((cell) => heightOf(cell) < 0.6 * heightOf(stack))
  );
}

/** A popup's lines are not level with those of the text that it lies over. A highlight's are. */
function isOffBeat(stack: Pane, inside: Segment[], all: Segment[]): boolean {
  const rows = toRows(inside);
  const beside = all.filter(
    (segment) => overlapY(segment, stack) >= heightOf(segment) && overlapX(segment, stack) <= BORDER,
  );
  const isLevel = (segment: Segment): boolean =>
    rows.some((row) => Math.abs(centreY(row) - centreY(segment)) < 0.2 * heightOf(segment));
  return rows.length > 2 && beside.length > 1 && shareOf(beside, isLevel) < 0.5;
}

/** Selections and highlights hug their text, or have it run across their sides; panes leave a margin. */
function holdsItsText(stack: Pane, own: Segment[], all: Segment[], size: number): boolean {
  const inside = all.filter((segment) => shareInside(segment, stack) > 0.5);
  if (own.length === 0 || toRows(inside).length < 2) return false;
  if (shareOf(own, (segment) => shareInside(segment, stack) > 0.9) < 0.9) return false;
  const bounds = boundsOf(inside);
  const margins = [bounds.top - stack.top, stack.bottom - bounds.bottom];
  const isPadded = Math.min(...margins) >= PADDING * size || Math.max(...margins) > 3 * size;
  const isFullHeight = heightOf(stack) >= 0.95 * heightOf(boundsOf(all)) && heightOf(stack) >= TALL * size;
  return (
    isPadded ||
    isFullHeight ||
    (heightOf(stack) >= TALL * size && stack.surfaces.length > 1) ||
    isOffBeat(stack, inside, all)
  );
}

function findPanes(segments: Segment[], surfaces: Surface[]): Pane[] {
  const size = textSize(segments);
  const bySurface = groupBy(segments, ({ surface }) => surface);
  const ownText = (stack: Pane): Segment[] => stack.surfaces.flatMap((surface) => bySurface.get(surface) ?? []);
  const candidates = stackSurfaces(surfaces, size).filter(
    (stack) =>
      heightOf(stack) > 2.5 * size &&
      holdsItsText(stack, ownText(stack), segments, size) &&
      !isTableColumn(stack, surfaces),
  );

  // Line numbers on a background of their own belong with the code to their right.
  return candidates.filter((pane) => {
    const code = candidates.find(
      (other) => alike(other.left, pane.right) && overlapY(other, pane) > 0.7 * heightOf(pane),
    );
    const isGutter = widthOf(pane) < TALL * size && countsUp(ownText(pane).toSorted(byTop));
    if (isGutter && code) code.left = pane.left;
    return !isGutter;
  });
}

const smallestRound = (rect: Rect, panes: Pane[]): Pane | undefined =>
  bestOf(
    panes.filter((pane) => shareInside(rect, pane) > 0.9),
    (pane) => -areaOf(pane),
  );

/** A dialog or menu lies across other panes, or in the way of the text of the one behind it. */
function isOnTop(pane: Pane, parent: Pane): boolean {
  const crossed = parent.panes.filter(
    (other) => other !== pane && Math.min(overlapX(other, pane), overlapY(other, pane)) > BORDER,
  );
  const isWhole = (one: Pane): boolean => one.surfaces.every(({ rectangular }) => rectangular);
  if (crossed.some((other) => (isWhole(pane) === isWhole(other) ? areaOf(pane) < areaOf(other) : isWhole(pane))))
    return true;
  const behind = parent.segments.filter(({ surface }) => surface && parent.surfaces.includes(surface));
  const inLine = behind.filter((segment) => overlapX(segment, pane) > 0);
  return (
    heightOf(pane) < 0.85 * heightOf(parent) &&
    behind.some((segment) => overlapY(segment, pane) > 0 && inLine.some((other) => overlapX(other, segment) > 0))
  );
}

/** Cuts down a gutter of the loose text, so that a pane set in a column is read with that column. */
function cutAtGutter(panes: Pane[], loose: Segment[]): Segment[][] | undefined {
  if (loose.length < 4 || panes.some((pane) => heightOf(pane) > 0.7 * heightOf(boundsOf(loose)))) return undefined;
  const standIns = new Map(panes.map((pane) => [{ ...boundsOf([pane]), text: '', confidence: 1 } as Segment, pane]));
  return splitAtGutter([...loose, ...standIns.keys()], textSize(loose), NO_RULING)?.flatMap((part) =>
    cutAround(
      part.flatMap((segment) => standIns.get(segment) ?? []),
      part.filter((segment) => !standIns.has(segment)),
    ),
  );
}

/** Cuts along an edge of a pane that nothing lies across: level cuts first, then upright ones. */
function cutAround(panes: Pane[], loose: Segment[]): Segment[][] {
  if (panes.length === 0) return [loose];
  const columns = cutAtGutter(panes, loose);
  if (columns) return columns;
  const everything: Rect[] = [...panes, ...loose];
  for (const [start, end, centreOf] of [
    ['top', 'bottom', centreY],
    ['left', 'right', centreX],
  ] as const) {
    for (const cut of panes.flatMap((pane) => [pane[start], pane[end]]).sort((a, b) => a - b)) {
      const isBefore = (rect: Rect): boolean => centreOf(rect) < cut;
      const isAfter = (rect: Rect): boolean => !isBefore(rect);
      if (!everything.some(isBefore) || !everything.some(isAfter)) continue;
      if (everything.some((rect) => rect[start] < cut - BORDER && rect[end] > cut + BORDER)) continue;
      return [isBefore, isAfter].flatMap((side) => cutAround(panes.filter(side), loose.filter(side)));
    }
  }
  return [loose, ...panes.toSorted(byTop).flatMap(orderPane)];
}

function orderPane(pane: Pane): Segment[][] {
  const onTop = pane.panes.filter((child) => isOnTop(child, pane));
  const tiled = pane.panes.filter((child) => !onTop.includes(child));
  return [...cutAround(tiled, pane.segments), ...onTop.sort(byTop).flatMap(orderPane)];
}

/** A highlighted row of the sidebar's colour runs into the sidebar, but its text belongs to the pane that it cuts in two. */
function paneCutBy(segment: Segment, panes: Pane[]): Pane | undefined {
  if (segment.surface?.rectangular !== false) return undefined;
  return panes.findLast(
    (pane) => shareInside(segment, pane) > 0.9 && pane.surfaces.every((surface) => overlapY(surface, segment) <= 0),
  );
}

/** The text of each pane, and of each stretch between panes, in reading order. */
export function groupByPane(segments: Segment[], surfaces: Surface[]): Segment[][] {
  if (surfaces.length < 2) return [segments];
  const panes = findPanes(segments, surfaces).sort((a, b) => areaOf(b) - areaOf(a));
  const inPane = new Map(panes.flatMap((pane) => pane.surfaces.map((surface) => [surface, pane])));
  const page: Pane = { ...boundsOf(surfaces), surfaces: [], segments: [], panes: [] };
  panes.forEach((pane, index) => (smallestRound(pane, panes.slice(0, index)) ?? page).panes.push(pane));
  for (const segment of segments) {
    const { surface = segment } = segment;
    const ground = heightOf(surface) > 3 * heightOf(segment) ? surface : segment;
    (paneCutBy(segment, panes) ?? inPane.get(surface as Surface) ?? smallestRound(ground, panes) ?? page).segments.push(
      segment,
    );
  }
  return orderPane(page).filter((group) => group.length > 0);
}
