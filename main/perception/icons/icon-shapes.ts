/** Tells a small sign by where its ink lies within its square. */
import type { IconShape } from '../../page/emphasis.ts';
import { areaOf, boundsOf, centreX, centreY, heightOf, type Rect, rectAt, widthOf } from '../../page/rect.ts';
import { shareOf, sumOf } from '../../page/statistics.ts';
import type { ColourBlob } from '../findings/colour-blobs.ts';
import { type Point, Stroke } from '../marks/stroke.ts';

type Line = [Point, Point];

const line = (x: number, y: number, toX: number, toY: number): Line => [
  { x, y },
  { x: toX, y: toY },
];

/** In a square from -1 to 1. */
const SIGNS: [IconShape, Line[]][] = [
  ['cross', [line(-0.85, -0.85, 0.85, 0.85), line(-0.85, 0.85, 0.85, -0.85)]],
  ['tick', [line(-0.85, 0.1, -0.3, 0.8), line(-0.3, 0.8, 0.85, -0.8)]],
];
/** The share of the ink that must lie along a sign's lines. */
const ON_THE_LINES = 0.86;
const NEAR_A_LINE = 0.34;

function inSquare(points: Point[], bounds: Rect): Point[] {
  return points.map(({ x, y }) => ({
    x: (2 * (x + 0.5 - centreX(bounds))) / widthOf(bounds),
    y: (2 * (y + 0.5 - centreY(bounds))) / heightOf(bounds),
  }));
}

function distanceTo([a, b]: Line, { x, y }: Point): number {
  const [across, down] = [b.x - a.x, b.y - a.y];
  const share = Math.min(1, Math.max(0, ((x - a.x) * across + (y - a.y) * down) / (across ** 2 + down ** 2)));
  return Math.hypot(x - a.x - share * across, y - a.y - share * down);
}

function signOf(points: Point[]): IconShape | undefined {
  if (points.length < 5) return undefined;
  const bounds = boundsOf(points.map(rectAt));
  if (heightOf(bounds) >= 2.2 * widthOf(bounds)) return 'exclamation mark';
  if (widthOf(bounds) >= 2 * heightOf(bounds)) return undefined;
  const places = inSquare(points, bounds);
  const isDrawn = ([a, b]: Line): boolean =>
    [a, b, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }].every((end) =>
      places.some(({ x, y }) => Math.hypot(x - end.x, y - end.y) < NEAR_A_LINE),
    );
  return SIGNS.find(
    ([, lines]) =>
      lines.every(isDrawn) &&
      shareOf(places, (place) => lines.some((own) => distanceTo(own, place) <= NEAR_A_LINE)) >= ON_THE_LINES,
  )?.[0];
}

/** The outline, row by row, from 0 to 1 of the width. */
function widthsOf(blob: ColourBlob): { from: number; to: number }[] {
  const rows = Array.from({ length: heightOf(blob) }, () => ({ from: Infinity, to: -Infinity }));
  for (const { y, left, right } of blob.stretches) {
    const row = rows[y - blob.top];
    [row.from, row.to] = [Math.min(row.from, left), Math.max(row.to, right)];
  }
  return rows;
}

/** `within` are the blobs of its hue that lie inside it. */
export function shapeOfIcon(blob: ColourBlob, within: ColourBlob[]): IconShape | undefined {
  const stroke = new Stroke(blob);
  const rows = widthsOf(blob);
  const widthAt = (share: number): number => {
    const { from, to } = rows[Math.floor(share * rows.length)];
    return (to - from) / widthOf(blob);
  };
  const hull = sumOf(rows, ({ from, to }) => to - from) / areaOf(blob);
  const isCentred = rows.every(
    ({ from, to }) => Math.abs((from + to) / 2 - centreX(blob)) <= 0.1 * widthOf(blob) + 0.5,
  );
  if (isCentred && widthAt(0.15) < 0.45 && widthAt(0.5) > 0.4 && widthAt(0.5) < 0.78 && widthAt(0.85) > 0.8)
    return 'triangle';
  const isDisc =
    isCentred &&
    hull > 0.7 &&
    hull < 0.9 &&
    widthAt(0.5) > 0.9 &&
    Math.abs(widthOf(blob) - heightOf(blob)) <= 0.15 * widthOf(blob) + 1;
  if (!isDisc)
    return blob.mass < 0.75 * areaOf(blob) && heightOf(blob) < 2 * widthOf(blob) ? signOf(stroke.points) : undefined;
  const middle: Point[] = [];
  for (let y = blob.top; y < blob.bottom; y++) for (let x = blob.left; x < blob.right; x++) middle.push({ x, y });
  const places = inSquare(middle, blob);
  const core = middle.filter((_, index) => Math.hypot(places[index].x, places[index].y) < 0.7);
  const cutOut = core.filter(({ x, y }) => !stroke.has(x, y));
  if (cutOut.length < 0.03 * core.length) return 'dot';
  const isRing = blob.mass < 0.55 * areaOf(blob) && cutOut.length > 0.5 * core.length;
  const drawnInside = [
    ...core.filter(({ x, y }) => stroke.has(x, y)),
    ...within.flatMap((other) => new Stroke(other).points),
  ];
  return (isRing ? signOf(drawnInside) : undefined) ?? signOf(cutOut);
}
