/** Puts read text in order: panes, then columns, then tables and lines. */
import type { Element } from '../../page/elements.ts';
import { boundsOf, overlapX, overlapY, type Rect } from '../../page/rect.ts';
import type { Furniture } from '../scene.ts';
import { outsideTypedBoxes, restoreBoxDrawing } from './box-drawing.ts';
import { splitAtGutter } from './columns.ts';
import { layOutFlow } from './flow.ts';
import { markHeadings } from './headings.ts';
import { groupByPane } from './panes.ts';
import { commonPitch, type Segment, textSize, toRows } from './segment.ts';
import { layOutRows } from './tables.ts';

function arrangeColumns(segments: Segment[], furniture: Furniture): Element[] {
  if (segments.length === 0) return [];
  const size = textSize(segments);
  const parts = splitAtGutter(segments, size, furniture);
  return parts?.flatMap((part) => arrangeColumns(part, furniture)) ?? layOutRows(toRows(segments), size, furniture);
}

/** A dashed border, or what is left of a blurred one, reads as signs that keep to no grid of the text. */
function isBrokenRule({ text, cells }: Segment, pitch = 0): boolean {
  return (
    /^([-.·_ ─]{12,}\ufffd?|[ ─│]+)$/.test(text) &&
    (text.length > 2 || !pitch) &&
    Math.abs((cells?.pitch ?? Infinity) - pitch) > 0.05 * pitch
  );
}

function arrangePanes(segments: Segment[], furniture: Furniture): Element[] {
  return groupByPane(segments, outsideTypedBoxes(segments, furniture)).flatMap((pane) => {
    const [size, bounds] = [textSize(pane), boundsOf(pane)];
    const isNear = (rect: Rect): boolean => overlapX(rect, bounds) > -8 * size && overlapY(rect, bounds) > -2 * size;
    const pitch = commonPitch(pane.filter((segment) => !isBrokenRule(segment)));
    const borders = pane.filter((segment) => segment.surface && isBrokenRule(segment, pitch));
    const typed = restoreBoxDrawing(
      pane.filter((segment) => !borders.includes(segment)),
      furniture.rules.filter(isNear),
      size,
    );
    return arrangeColumns(typed.segments, {
      rules: [...typed.rules, ...borders],
      surfaces: furniture.surfaces.filter(isNear),
    });
  });
}

/** Labels that run up or down the page come last. */
export function arrange(segments: Segment[], furniture: Furniture): Element[] {
  const labels = segments.filter(({ turned }) => turned).flatMap((label) => layOutFlow(toRows([label])));
  return markHeadings([
    ...arrangePanes(
      segments.filter(({ turned }) => !turned),
      furniture,
    ),
    ...labels,
  ]);
}
