/** What a chart and its axes are called. */
import {
  centreX,
  centreY,
  grown,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Segment } from '../layout/segment.ts';
import type { Label } from './labels.ts';

/** In heights of the chart's text. */
const FARTHEST = { title: 9, axisTitle: 3.5 };

/** The labels that no part of the chart has taken. */
export const freeOf = (labels: Label[], taken: Rect[]): Label[] =>
  labels.filter(
    (label) =>
      !label.amount && label.text.length > 1 && !taken.some((rect) => shareInside(label, grown(rect, 2)) > 0.3),
  );

/** The largest text close above the chart. It may start so far to the left of it. */
export function titleOver(body: Rect, free: Label[], size: number, leeway: number): Label | undefined {
  const above = free.filter(
    (label) =>
      centreY(label) < body.top &&
      body.top - label.bottom < FARTHEST.title * size &&
      overlapX(label, { ...body, left: body.left - leeway }) > 0.6 * widthOf(label),
  );
  return bestOf(above, (label) => label.size - (body.top - label.bottom + Math.max(0, -overlapX(label, body))) / 4);
}

export function titleUnder(body: Rect, free: Label[], size: number): Label | undefined {
  const isCentred = (label: Label): boolean => Math.abs(centreX(label) - centreX(body)) < 0.12 * widthOf(body);
  return free.find(
    (label) => label.top >= body.bottom && label.top - body.bottom < FARTHEST.axisTitle * size && isCentred(label),
  );
}

/** Text that runs up the page, beside the chart. */
export function titleBeside(
  body: Rect,
  segments: Segment[],
  size: number,
  side: 'left' | 'right',
): Segment | undefined {
  const gapOf = (segment: Segment): number =>
    side === 'left' ? body.left - centreX(segment) : centreX(segment) - body.right;
  return segments.find(
    (segment) =>
      segment.turned &&
      Math.abs(gapOf(segment)) < 1.5 * FARTHEST.axisTitle * size &&
      overlapY(segment, body) > 0.8 * heightOf(segment),
  );
}
