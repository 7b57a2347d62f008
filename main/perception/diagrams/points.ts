/** Places and directions in the plane. */
import type { Rect } from '../../page/rect.ts';

export interface Point {
  x: number;
  y: number;
}

/** Sixteen headings. Every fourth is level or upright. */
export const COMPASS = Array.from({ length: 16 }, (_, at) => ({
  x: Math.cos((at * Math.PI) / 8),
  y: Math.sin((at * Math.PI) / 8),
}));

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const reversed = ({ x, y }: Point): Point => ({ x: -x, y: -y });

/** Of length 1, or 0 between equal points. */
export function heading(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** In degrees, between two headings. */
export function turn(a: Point, b: Point): number {
  return (Math.acos(Math.max(-1, Math.min(1, a.x * b.x + a.y * b.y))) * 180) / Math.PI;
}

export function advanced({ x, y }: Point, way: Point, ahead: number, aside = 0): Point {
  return { x: x + ahead * way.x - aside * way.y, y: y + ahead * way.y + aside * way.x };
}

/** 0 inside it. */
export function distanceTo({ left, top, right, bottom }: Rect, point: Point): number {
  return distance(point, { x: Math.max(left, Math.min(right, point.x)), y: Math.max(top, Math.min(bottom, point.y)) });
}
