/** Finds the shapes that hold text: areas of one fill, closed all round, that look drawn on purpose. */
import { apart } from '../../page/colour.ts';
import type { NodeShape } from '../../page/diagram.ts';
import {
  areaOf,
  boundsOf,
  centreX,
  centreY,
  grown,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, groupBy, median, quantile, shareOf, sumOf } from '../../page/statistics.ts';
import type { Stretch } from '../ink/stretches.ts';
import type { Label } from './labels.ts';
import { fillStretches, type Part, partsOf, Unions } from './masks.ts';
import { advanced, type Point } from './points.ts';
import { isSet, type Sheet } from './sheet.ts';

export interface Region extends Part {
  colour: number;
  labels: Label[];
}

export interface Shape extends Rect {
  kind: NodeShape;
  /** One for each row that it covers, outline and shadow included. */
  cover: Stretch[];
  labels: Label[];
  /** The labels under its first compartment, if it has several. */
  fields?: Label[];
}

/** Regions that make one shape, such as the cells of an entity, or a cylinder and its lid. */
interface Stack extends Rect {
  regions: Region[];
}

interface Candidate extends Stack {
  hull: Stretch[];
  labels: Label[];
  /** The colours outside it. */
  ground: number[];
  isFilled: boolean;
  /** 0 for a symmetric shape with its text in the middle. */
  misfit: number;
}

/** In levels of 255. */
const SAME_FILL = 10;
const THICKEST_OUTLINE = 0.9;
/** The space between edges has the paper's colour too, but is lopsided. */
const MOST_MISFIT = { unfilled: 0.075, filled: 0.35 };
const WAYS: Point[] = [
  { x: -1, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];

export const isSameFill = (a: number, b: number): boolean => apart(a, b) <= SAME_FILL;

/** The areas between borders, each with the labels that stand in it. */
export function regionsOf(sheet: Sheet, labels: Label[]): Region[] {
  const { width, size, colours } = sheet;
  const owners = new Int32Array(colours.length).fill(-1);
  const regions = partsOf(sheet.borders, width, 0)
    .filter((part) => part.area > 0.25 * size * size)
    .map((part, index): Region => {
      fillStretches(owners, width, part.stretches, index);
      const { y, left, right } = bestOf(part.stretches, (stretch) => stretch.right - stretch.left) as Stretch;
      return { ...part, colour: colours[y * width + ((left + right) >> 1)], labels: [] };
    });
  for (const label of labels) {
    const { left, top, right, bottom } = grown(label, 3);
    const votes = new Map<number, number>();
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x += 2) {
        const owner = owners[y * width + x];
        if (owner >= 0) votes.set(owner, (votes.get(owner) ?? 0) + 1);
      }
    }
    const holders = [...votes].filter(([owner]) => shareInside(label, grown(regions[owner], 2)) > 0.85);
    regions[bestOf(holders, ([, count]) => count)?.[0] ?? -1]?.labels.push(label);
  }
  return regions;
}

function stacked(stacks: Stack[], wall: number, belong: (a: Stack, b: Stack) => boolean): Stack[] {
  const [index, unions] = [new RowIndex(stacks), new Unions()];
  const numbers = new Map(stacks.map((stack, at) => [stack, at]));
  stacks.forEach((stack, at) => {
    for (const other of index.near(stack, wall, wall))
      if (belong(stack, other)) unions.join(at, numbers.get(other) ?? at);
  });
  return [...groupBy(stacks, (stack) => unions.rootOf(numbers.get(stack) ?? 0)).values()].map((group) => ({
    ...boundsOf(group),
    regions: group.flatMap(({ regions }) => regions),
  }));
}

const labelsIn = ({ regions }: Stack): Label[] => regions.flatMap(({ labels }) => labels);

function stacksOf({ size, paper }: Sheet, regions: Region[]): Stack[] {
  const wall = 0.3 * size + 4;
  const isEqual = (a: number, b: number): boolean => Math.abs(a - b) <= 0.2 * size + 1;
  const single = regions.map((region) => ({ ...boundsOf([region]), regions: [region] }));
  const rows = stacked(
    single,
    wall,
    (a, b) => overlapX(a, b) <= 0 && isEqual(a.top, b.top) && isEqual(a.bottom, b.bottom),
  );
  return stacked(rows, wall, (a, b) => {
    if (overlapY(a, b) <= 0 && isEqual(a.left, b.left) && isEqual(a.right, b.right)) return true;
    // A lid, or the side of a cube.
    if (labelsIn(a).length === 0 || labelsIn(b).length > 0 || areaOf(b) > areaOf(a) || shareInside(b, a) > 0.9)
      return false;
    const [fill, other] = [a.regions[0].colour, b.regions[0].colour];
    const [along, down] = [overlapX(a, b) / widthOf(a), overlapY(a, b) / heightOf(a)];
    if (!isSameFill(other, paper) && apart(fill, other) < 5 * SAME_FILL)
      return (
        Math.max(along, down) > 0.65 &&
        Math.min(widthOf(b), heightOf(b)) < 2.5 * size &&
        shareInside(b, grown(a, 2.5 * size)) === 1 &&
        areaOf(a) < 150 * size * size
      );
    return (
      b.top < a.top &&
      isEqual(centreX(a), centreX(b)) &&
      along > 0.65 &&
      widthOf(b) <= widthOf(a) + 2 &&
      heightOf(b) < 0.5 * widthOf(a) &&
      overlapY(a, b) > -3
    );
  });
}

/** Each row from its first pixel to its last, with the walls between compartments closed. */
function hullOf({ top, bottom, regions }: Stack): Stretch[] {
  const hull = Array.from({ length: bottom - top }, (_, at) => ({ y: top + at, left: Infinity, right: -Infinity }));
  for (const { stretches } of regions) {
    for (const { y, left, right } of stretches) {
      const row = hull[y - top];
      [row.left, row.right] = [Math.min(row.left, left), Math.max(row.right, right)];
    }
  }
  // Text that touches the outline must not notch it.
  const outermost = (rows: Stretch[]): Stretch[] => {
    let [left, right] = [Infinity, -Infinity];
    return rows.map((row) => ({
      y: row.y,
      left: (left = Math.min(left, row.left)),
      right: (right = Math.max(right, row.right)),
    }));
  };
  const [down, up] = [outermost(hull), outermost(hull.toReversed()).reverse()];
  return down.map(({ y, left, right }, at) => ({
    y,
    left: Math.max(left, up[at].left),
    right: Math.min(right, up[at].right),
  }));
}

const hullArea = (hull: Stretch[]): number => sumOf(hull, ({ left, right }) => right - left);

/** Some places on the side of a hull that faces this way. */
function sideOf(hull: Stretch[], way: Point): Point[] {
  const bounds = {
    left: Math.min(...hull.map(({ left }) => left)),
    right: Math.max(...hull.map(({ right }) => right)),
  };
  return [0.15, 0.25, 0.35, 0.42, 0.58, 0.65, 0.75, 0.85].map((share) => {
    const row = hull[Math.floor(share * hull.length)];
    if (way.x) return { x: way.x < 0 ? row.left : row.right - 1, y: row.y };
    const x = Math.floor(bounds.left + share * (bounds.right - bounds.left));
    const covers = ({ left, right }: Stretch): boolean => left <= x && x < right;
    return { x, y: ((way.y < 0 ? hull.find(covers) : hull.findLast(covers)) ?? row).y };
  });
}

/** In pixels, from a region's edge to the end of its outline and shadow. */
function outlineDepth(sheet: Sheet, from: Point, way: Point): number {
  let depth = 1;
  let isPastInk = false;
  for (let at = 1; at <= THICKEST_OUTLINE * sheet.size && at <= depth + 2; at++) {
    const isInk = isSet(sheet, sheet.ink, advanced(from, way, at));
    isPastInk ||= isInk;
    // Blur lies between the fill and the outline.
    if (isInk || (!isPastInk && isSet(sheet, sheet.borders, advanced(from, way, at + 1)))) depth = at;
  }
  return depth;
}

function toCandidate(sheet: Sheet, stack: Stack): Candidate {
  const [hull, labels] = [hullOf(stack), labelsIn(stack)];
  const main = bestOf(stack.regions, ({ area }) => area) as Region;
  const ground = WAYS.flatMap((way) =>
    sideOf(hull, way).map((from) => {
      const { x, y } = advanced(from, way, outlineDepth(sheet, from, way) + 3);
      return sheet.colours[y * sheet.width + x];
    }),
  );
  const middles = hull.map(({ left, right }) => (left + right) / 2 - centreX(stack));
  const mirrored = sumOf(middles, Math.abs);
  const rotated = sumOf(
    middles.map((middle, at) => (middle + middles[middles.length - 1 - at]) / 2),
    Math.abs,
  );
  const text = labels.length > 0 ? boundsOf(labels) : stack;
  const offCentre =
    Math.abs(centreX(text) - centreX(stack)) / widthOf(stack) +
    Math.abs(centreY(text) - centreY(stack)) / heightOf(stack) / 2;
  const unexplained =
    1 - (sumOf(stack.regions, ({ area }) => area) + sumOf(labels, (label) => areaOf(grown(label, 3)))) / hullArea(hull);
  const isWhole = stack.regions.length === 1;
  const misfit =
    (2 * Math.min(mirrored, rotated)) / hullArea(hull) +
    (isWhole ? 0.25 * offCentre + 0.5 * Math.max(0, unexplained) : 0);
  const isFilled =
    !isSameFill(main.colour, sheet.paper) && shareOf(ground, (colour) => isSameFill(colour, main.colour)) < 0.12;
  return { ...stack, hull, labels, ground, isFilled, misfit };
}

function kindOf({ hull, regions, ...rect }: Candidate): NodeShape {
  const share = hullArea(hull) / areaOf(rect);
  const widthAt = (at: number): number => (hull[at].right - hull[at].left) / widthOf(rect);
  const hasLid = regions.some((region) => region.top === rect.top && region.labels.length === 0) && regions.length > 1;
  if (hasLid && widthAt(hull.length - 1) < 0.7 && widthAt(hull.length >> 1) > 0.95) return 'cylinder';
  if (share < 0.64) return 'diamond';
  if (share < 0.83) return 'ellipse';
  return widthOf(rect) * (1 - widthAt(0)) > 5 ? 'round' : 'box';
}

function coverOf(sheet: Sheet, hull: Stretch[]): Stretch[] {
  const [left, right, up, down] = WAYS.map(
    (way) =>
      1 +
      quantile(
        sideOf(hull, way).map((from) => outlineDepth(sheet, from, way)),
        0.6,
      ),
  );
  return Array.from({ length: up + hull.length + down }, (_, at) => {
    const row = { y: hull[0].y - up + at, left: Infinity, right: -Infinity };
    for (let offset = -up; offset <= down; offset++) {
      const source = hull[at - up - offset];
      if (!source) continue;
      const reach = Math.sqrt(1 - (offset / (1 + (offset < 0 ? up : down))) ** 2);
      row.left = Math.min(row.left, source.left - Math.round(left * reach));
      row.right = Math.max(row.right, source.right + Math.round(right * reach));
    }
    return row;
  });
}

function toShape(sheet: Sheet, candidate: Candidate): Shape {
  const cover = coverOf(sheet, candidate.hull);
  const rect = boundsOf(cover.map(({ y, left, right }) => ({ left, right, top: y, bottom: y + 1 })));
  const shape = { ...rect, kind: kindOf(candidate), cover, labels: candidate.labels };
  const first = bestOf(
    candidate.regions.filter(({ labels }) => labels.length > 0),
    ({ top }) => -top,
  );
  if (!first || shape.kind === 'cylinder' || widthOf(first) < 0.9 * widthOf(candidate)) return shape;
  // A class may have empty compartments, but a shadow is none.
  const isCompartment = ({ top, labels, colour }: Region): boolean =>
    top >= first.bottom && (labels.length > 0 || apart(colour, first.colour) < 3);
  if (!candidate.regions.some(isCompartment)) return shape;
  const isField = (label: Label): boolean => centreY(label) > first.bottom;
  return { ...shape, labels: shape.labels.filter((label) => !isField(label)), fields: shape.labels.filter(isField) };
}

/** Whether nothing but an outline lies between the two along a side. */
function abuts({ size }: Sheet, a: Candidate, b: Candidate): boolean {
  const wall = 0.3 * size + 4;
  if (overlapX(a, b) < -wall || overlapY(a, b) < -wall) return false;
  const isNear = ({ x, y }: Point): boolean => b.hull[y - b.top]?.left <= x && x < b.hull[y - b.top].right;
  return WAYS.some((way) => sideOf(a.hull, way).some((from) => isNear(advanced(from, way, Math.round(wall)))));
}

/** Also gives the colours that the shapes stand on. */
export function findShapes(sheet: Sheet, regions: Region[]): { shapes: Shape[]; grounds: number[] } {
  const { size, width, height } = sheet;
  const closed = regions.filter((region) => region.left > 0 && areaOf(region) < 0.4 * width * height);
  const candidates = stacksOf(sheet, closed)
    .filter((stack) => Math.min(widthOf(stack), heightOf(stack)) > (labelsIn(stack).length > 0 ? 0.8 : 1.6) * size)
    .map((stack) => toCandidate(sheet, stack))
    .filter(
      ({ misfit, isFilled, labels }) =>
        misfit < (labels.length > 0 ? MOST_MISFIT[isFilled ? 'filled' : 'unfilled'] : 0.03),
    );
  const holdsAnother = (outer: Candidate): boolean =>
    candidates.some(
      (inner) => inner !== outer && inner.labels.some(({ text }) => text.length > 1) && shareInside(inner, outer) > 0.9,
    );
  const rank = ({ labels, isFilled, misfit }: Candidate): number =>
    (labels.length > 0 ? 0 : 2) + (isFilled ? 0 : 1) + misfit;
  const kept: Candidate[] = [];
  for (const candidate of candidates.filter((one) => !holdsAnother(one)).sort((a, b) => rank(a) - rank(b))) {
    const isSure = candidate.isFilled && candidate.labels.length > 0;
    const clashes = (other: Candidate): boolean =>
      shareInside(candidate, other) > 0.9 ||
      (!isSure && (abuts(sheet, candidate, other) || abuts(sheet, other, candidate)));
    if (!kept.some(clashes)) kept.push(candidate);
  }
  return {
    shapes: kept.map((candidate) => toShape(sheet, candidate)),
    grounds: [sheet.paper, ...kept.map(({ ground }) => median(ground))],
  };
}
