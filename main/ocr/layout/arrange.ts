/** Puts read text in order: panes, then columns, then tables and lines. */
import type { Block } from '../../protocol/reading.ts';
import { boundsOf, overlapX, overlapY, type Rect } from '../geometry.ts';
import type { Furniture } from '../scene.ts';
import { restoreBoxDrawing } from './box-drawing.ts';
import { splitAtGutter } from './columns.ts';
import { groupByPane } from './panes.ts';
import { type Segment, textSize, toRows } from './segment.ts';
import { writeRows } from './tables.ts';

function arrangeColumns(segments: Segment[], furniture: Furniture): Block[] {
  if (segments.length === 0) return [];
  const size = textSize(segments);
  const parts = splitAtGutter(segments, size, furniture);
  return parts?.flatMap((part) => arrangeColumns(part, furniture)) ?? writeRows(toRows(segments), size, furniture);
}

export function arrange(segments: Segment[], furniture: Furniture): Block[] {
  return groupByPane(segments, furniture.surfaces).flatMap((pane) => {
    const [size, bounds] = [textSize(pane), boundsOf(pane)];
    const isNear = (rect: Rect): boolean => overlapX(rect, bounds) > -8 * size && overlapY(rect, bounds) > -2 * size;
    const typed = restoreBoxDrawing(pane, furniture.rules.filter(isNear), size);
    return arrangeColumns(typed.segments, { rules: typed.rules, surfaces: furniture.surfaces.filter(isNear) });
  });
}
