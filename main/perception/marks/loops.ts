/** Finds the boxes and ellipses in a stroke, whether a tool closed them or a hand left them open. */
import { boundsOf, centreX, centreY, heightOf, type Rect, rectAt, shift, widthOf } from '../../page/rect.ts';
import { median, shareOf, sumOf } from '../../page/statistics.ts';
import { findBlobs } from '../ink/blobs.ts';
import type { Point, Stroke } from './stroke.ts';

export interface Loop extends Rect {
  shape: 'box' | 'ellipse';
  /** Its inner edge, all the way round. The rectangle is that of this edge. */
  outline: Point[];
  thickness: number;
  /** No tool would have drawn it so. */
  freehand: boolean;
}

const RAYS = 64;
/** The share of the way round that must be drawn. */
const NEARLY_CLOSED = 0.84;
/** How far into the corners of its bounds a shape reaches: a diamond 0.5, an ellipse 0.71, a box 1. */
const CORNERS = { ellipse: 0.63, box: 0.825 };
/** In text heights. */
const SMALLEST = 0.85;
/** A stroke with more holes is a grid. */
const MOST_HOLES = 5;
/** In pixels, on average, from the exact shape. */
const WOBBLE = 1.2;

function holesOf({ mask, width, blob }: Stroke): Rect[] {
  const { blobs } = findBlobs(
    mask.map((value) => 1 - value),
    width,
  );
  const holes = blobs.filter(
    (hole) => hole.left > 0 && hole.top > 0 && hole.right < width && hole.bottom < heightOf(blob),
  );
  for (const hole of holes) shift(hole, blob.left, blob.top);
  return holes;
}

/** Where rays from the middle first meet the stroke. They fan out evenly once the bounds are made square. */
function castRays(stroke: Stroke, bounds: Rect): Point[] {
  return Array.from({ length: RAYS }, (_, ray): Point[] => {
    const angle = (2 * Math.PI * ray) / RAYS;
    const [across, down] = [(Math.cos(angle) * widthOf(bounds)) / 2, (Math.sin(angle) * heightOf(bounds)) / 2];
    const step = 0.5 / Math.hypot(across, down);
    for (let share = 0; share < 1.6; share += step) {
      const [x, y] = [Math.floor(centreX(bounds) + share * across), Math.floor(centreY(bounds) + share * down)];
      // A letter of the same colour that touches the stroke is not its edge.
      if (share > 0.6 && stroke.has(x, y)) return [{ x, y }];
    }
    return [];
  }).flat();
}

/** From -1 to 1 each way. */
function normalised({ x, y }: Point, bounds: Rect): Point {
  const [across, down] = [x + 0.5 - centreX(bounds), y + 0.5 - centreY(bounds)];
  return { x: (2 * across) / widthOf(bounds), y: (2 * down) / heightOf(bounds) };
}

function cornerReach(places: Point[]): number {
  const reach = (across: number, down: number): number => Math.max(...places.map(({ x, y }) => across * x + down * y));
  return (reach(1, 1) + reach(1, -1) + reach(-1, 1) + reach(-1, -1)) / 8;
}

function offEdge({ x, y }: Point, { left, top, right, bottom }: Rect): number {
  return Math.min(x - left, right - 1 - x, y - top, bottom - 1 - y);
}

function traceLoop(stroke: Stroke, around: Rect): Loop | undefined {
  const outline = castRays(stroke, around);
  if (outline.length < NEARLY_CLOSED * RAYS) return undefined;
  const bounds = boundsOf(outline.map(rectAt));
  const side = Math.min(widthOf(bounds), heightOf(bounds));
  const thicknesses = outline.map((point) => stroke.thicknessAt(point));
  const thickness = median(thicknesses);
  if (thickness > 0.4 * side || shareOf(thicknesses, (own) => own <= 2 * thickness + 1) < 0.8) return undefined;
  const places = outline.map((point) => normalised(point, bounds));
  const corners = cornerReach(places);
  if (corners < CORNERS.ellipse || shareOf(places, ({ x, y }) => Math.hypot(x, y) > 0.72) < 0.85) return undefined;
  const isRuled = shareOf(outline, (point) => offEdge(point, bounds) < 1) > 0.55;
  const shape = corners >= CORNERS.box || (isRuled && corners > 0.76) ? 'box' : 'ellipse';
  const wobble =
    shape === 'box'
      ? median(outline.map((point) => offEdge(point, bounds)))
      : (sumOf(places, ({ x, y }) => Math.abs(Math.hypot(x, y) - 1)) / places.length) * (side / 2);
  return { ...bounds, shape, outline, thickness, freehand: !isRuled && wobble >= Math.max(WOBBLE, 0.012 * side) };
}

export function loopsIn(stroke: Stroke, textHeight: number): Loop[] {
  const isRoomy = (rect: Rect): boolean => Math.min(widthOf(rect), heightOf(rect)) >= SMALLEST * textHeight;
  if (!isRoomy(stroke.blob)) return [];
  const holes = holesOf(stroke).filter(isRoomy);
  if (holes.length > MOST_HOLES) return [];
  const closed = holes.flatMap((hole) => traceLoop(stroke, hole) ?? []);
  const open = closed.length === 0 && traceLoop(stroke, stroke.blob);
  return open && isRoomy(open) ? [open] : closed;
}

export function encloses({ outline }: Loop, { x, y }: Point): boolean {
  const crossed = outline.filter((a, index) => {
    const b = outline[(index + 1) % outline.length];
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossed.length % 2 === 1;
}

/** Whether a point of the stroke is part of the loop or lies within it, and not of an arrow that touches it. */
export function isOfLoop(loop: Loop, point: Point): boolean {
  const margin = loop.thickness + 1.5;
  if (loop.shape === 'box') return offEdge(point, loop) > -margin;
  const [across, down] = [point.x - centreX(loop), point.y - centreY(loop)];
  const inwards = Math.max(0, 1 - (1.5 * margin) / Math.hypot(across, down));
  return encloses(loop, { x: centreX(loop) + across * inwards, y: centreY(loop) + down * inwards });
}
