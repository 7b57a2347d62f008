/** Puts a text layer in reading order, whichever way its text runs, with what OCR found in the pictures between. */
import { overlaps } from '../page/box.ts';
import type { LayerSpan, Page, QuarterTurns } from '../documents/document.ts';
import { layOutSpans } from '../perception/layout/spans.ts';
import type { Block, Box } from '../protocol/reading.ts';
import { contentOf, moveBoxes, type Content } from './page-parts.ts';

type Size = Pick<Page, 'width' | 'height'>;

/** Where a box lies once its page is turned anticlockwise. */
function turnBack(box: Box, turns: number, { width, height }: Size): Box {
  if (turns === 0) return box;
  const turned = { x: box.y, y: width - box.x - box.width, width: box.height, height: box.width };
  return turnBack(turned, turns - 1, { width: height, height: width });
}

function layOutTurned(spans: LayerSpan[], turns: QuarterTurns, page: Size): Content {
  if (turns === 0) return layOutSpans(spans, page.width, page.height);
  const upright = turns % 2 ? { width: page.height, height: page.width } : page;
  const turned = spans.map((span) => ({ ...span, box: turnBack(span.box, turns, page) }));
  const { text, blocks, notices } = layOutSpans(turned, upright.width, upright.height);
  return { text, notices, blocks: moveBoxes(blocks, (box) => turnBack(box, 4 - turns, upright)) };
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
  const parts = groups.filter((group) => group.length > 0).map((group) => layOutTurned(group, group[0].turns, page));
  return { ...contentOf(parts.flatMap((part) => part.blocks)), text: parts.map((part) => part.text).join('\n\n') };
}

/** A picture follows the nearest text above it in its column or, at the top of a column, comes before the text below. */
function placeOf(picture: Box, blocks: Block[]): number {
  const column = blocks.filter(({ box }) => overlaps(box, { ...picture, y: box.y }));
  const above = column.findLast(({ box }) => box.y < picture.y);
  if (above) return blocks.indexOf(above) + 1;
  return column.length > 0 ? blocks.indexOf(column[0]) : blocks.findLastIndex(({ box }) => box.y < picture.y) + 1;
}

export function withPictures(layer: Content, pictures: Content[]): Content {
  const blocks = [...layer.blocks];
  for (const picture of pictures.toSorted((a, b) => a.blocks[0].box.y - b.blocks[0].box.y)) {
    blocks.splice(placeOf(picture.blocks[0].box, blocks), 0, ...picture.blocks);
  }
  return contentOf(
    blocks,
    [layer, ...pictures].flatMap((part) => part.notices),
  );
}
