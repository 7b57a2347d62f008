/** Puts read text in order: ruled tables, then panes, then columns, then other tables and lines. */
import type { Element } from '../../page/elements.ts';
import { withInserted } from '../../page/order.ts';
import { boundsOf, heightOf, overlapX, overlapY, type Rect } from '../../page/rect.ts';
import type { Furniture, Surface } from '../scene.ts';
import { outsideTypedBoxes, restoreBoxDrawing } from './box-drawing.ts';
import { splitAtGutter } from './columns.ts';
import { layOutFlow } from './flow.ts';
import { markRoles } from './roles.ts';
import { groupByPane } from './panes.ts';
import { type Ruling, rulingOf } from './ruling.ts';
import { commonPitch, type Segment, textSize, toRows } from './segment.ts';
import { layOutRows } from './tables/open.ts';
import { takeRuled } from './tables/ruled.ts';
import { layOutVertical } from './vertical.ts';

function arrangeColumns(segments: Segment[], ruling: Ruling): Element[] {
  if (segments.length === 0) return [];
  const size = textSize(segments);
  const parts = splitAtGutter(segments, size, ruling);
  return parts?.flatMap((part) => arrangeColumns(part, ruling)) ?? layOutRows(toRows(segments), size, ruling);
}

/** A dashed border, or what is left of a blurred one, reads as signs that keep to no grid of the text. */
function isBrokenRule({ text, cells }: Segment, pitch = 0): boolean {
  return (
    /^([-.·_ ─]{12,}\ufffd?|[ ─│]+)$/.test(text) &&
    (text.length > 2 || !pitch) &&
    Math.abs((cells?.pitch ?? Infinity) - pitch) > 0.05 * pitch
  );
}

function arrangePanes(segments: Segment[], panes: Surface[], furniture: Furniture): Element[] {
  return groupByPane(segments, panes).flatMap((pane) => {
    const [size, bounds] = [textSize(pane), boundsOf(pane)];
    const isNear = (rect: Rect): boolean => overlapX(rect, bounds) > -8 * size && overlapY(rect, bounds) > -2 * size;
    const pitch = commonPitch(pane.filter((segment) => !isBrokenRule(segment)));
    const borders = pane.filter((segment) => segment.surface && isBrokenRule(segment, pitch));
    const typed = restoreBoxDrawing(
      pane.filter((segment) => !borders.includes(segment)),
      furniture.rules.filter(isNear),
      size,
    );
    const own = { rules: [...typed.rules, ...borders], surfaces: furniture.surfaces.filter(isNear) };
    return arrangeColumns(typed.segments, rulingOf(own, size));
  });
}

/** Labels that run up or down the page come last. */
function arrangeRound(segments: Segment[], ruling: Ruling, arrangeLevel: (level: Segment[]) => Element[]): Element[] {
  const { found, rest } = takeRuled(segments, ruling);
  const vertical = layOutVertical(rest.filter((segment) => segment.vertical));
  const labels = rest.filter((one) => one.turned && !one.vertical).flatMap((label) => layOutFlow(toRows([label])));
  const level = arrangeLevel(rest.filter(({ turned }) => !turned));
  return markRoles([...withInserted(level, vertical.length > 0 ? [...found, vertical] : found), ...labels]);
}

export function arrange(segments: Segment[], furniture: Furniture): Element[] {
  const level = segments.filter(({ turned }) => !turned);
  const size = textSize(level);
  const surfaces = outsideTypedBoxes(level, furniture);
  const { rules } = restoreBoxDrawing(level, furniture.rules, size);
  // What is left of a background between its letters has edges too, but holds no text.
  const grounds = new Set(level.map(({ surface }) => surface));
  const ruling = rulingOf(
    { rules, surfaces: surfaces.filter((surface) => grounds.has(surface) || heightOf(surface) > 2.5 * size) },
    size,
  );
  return arrangeRound(segments, ruling, (rest) => arrangePanes(rest, surfaces, furniture));
}

/** A text layer has no panes, and none of its rules was typed. */
export function arrangeLayer(segments: Segment[], rules: Rect[]): Element[] {
  const ruling = rulingOf(
    { rules, surfaces: [] },
    rules.length > 0 ? textSize(segments.filter(({ turned }) => !turned)) : 0,
  );
  return arrangeRound(segments, ruling, (rest) => arrangeColumns(rest, ruling));
}
