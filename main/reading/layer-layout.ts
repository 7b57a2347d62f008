/** Puts a text layer in reading order, whichever way its text runs, with what OCR found in the pictures between. */
import type { LayerSpan, QuarterTurns, SourcePage } from '../documents/document.ts';
import { type Box, overlaps } from '../page/box.ts';
import type { Content, Element } from '../page/elements.ts';
import { moved } from '../page/tree.ts';
import { layOutSpans } from '../perception/layout/spans.ts';

type Size = Pick<SourcePage, 'width' | 'height'>;

/** Where a box lies once its page is turned anticlockwise. */
function turnBack(box: Box, turns: number, { width, height }: Size): Box {
  if (turns === 0) return box;
  const turned = { x: box.y, y: width - box.x - box.width, width: box.height, height: box.width };
  return turnBack(turned, turns - 1, { width: height, height: width });
}

function layOutTurned(spans: LayerSpan[], turns: QuarterTurns, page: Size): Element[] {
  if (turns === 0) return layOutSpans(spans);
  const upright = turns % 2 ? { width: page.height, height: page.width } : page;
  const turned = moved(spans, (box) => turnBack(box, turns, page));
  return moved(layOutSpans(turned), (box) => turnBack(box, 4 - turns, upright));
}

export function lengthOf(spans: { text: string }[]): number {
  return spans.reduce((sum, span) => sum + span.text.length, 0);
}

/** The main direction comes first, then margin notes and axis labels, then watermarks. */
export function layOutLayer(spans: LayerSpan[], page: Size): Content {
  const level = ([0, 1, 2, 3] as const).map((turns) => spans.filter((span) => span.turns === turns && !span.slanted));
  const groups = [
    ...level.sort((a, b) => lengthOf(b) - lengthOf(a)),
    ...spans.filter((span) => span.slanted).map((span) => [span]),
  ];
  const elements = groups
    .filter((group) => group.length > 0)
    .flatMap((group) => layOutTurned(group, group[0].turns, page));
  return { elements, notices: [] };
}

/** A picture follows the nearest text above it in its column or, at the top of a column, comes before the text below. */
function placeOf(picture: Box, elements: Element[]): number {
  const column = elements.filter(({ box }) => overlaps(box, { ...picture, y: box.y }));
  const above = column.findLast(({ box }) => box.y < picture.y);
  if (above) return elements.indexOf(above) + 1;
  return column.length > 0 ? elements.indexOf(column[0]) : elements.findLastIndex(({ box }) => box.y < picture.y) + 1;
}

export function withPictures(layer: Content, pictures: Content[]): Content {
  const elements = [...layer.elements];
  for (const picture of pictures.toSorted((a, b) => a.elements[0].box.y - b.elements[0].box.y)) {
    elements.splice(placeOf(picture.elements[0].box, elements), 0, ...picture.elements);
  }
  return { elements, notices: [layer, ...pictures].flatMap((part) => part.notices) };
}
