/** Puts a text layer in reading order, whichever way its text runs, with what OCR found in the pictures between. */
import type { LayerSpan, QuarterTurns, SourcePage } from '../documents/document.ts';
import { type Box, holdsCentreOf } from '../page/box.ts';
import type { Content, Element } from '../page/elements.ts';
import { withInserted } from '../page/order.ts';
import { spreadWords } from '../page/text.ts';
import { moved } from '../page/tree.ts';
import { layOutSpans } from '../perception/layout/spans.ts';

type Size = Pick<SourcePage, 'width' | 'height'>;

/** Where a box lies once its page is turned anticlockwise. */
function turnBack(box: Box, turns: number, { width, height }: Size): Box {
  if (turns === 0) return box;
  const turned = { x: box.y, y: width - box.x - box.width, width: box.height, height: box.width };
  return turnBack(turned, turns - 1, { width: height, height: width });
}

function layOutTurned(spans: LayerSpan[], turns: QuarterTurns, page: Size, lines: Box[] = []): Element[] {
  if (turns === 0) return layOutSpans(spans, lines);
  const upright = turns % 2 ? { width: page.height, height: page.width } : page;
  // Once the lines are turned back, only their words show which way they run.
  const turned = moved(spans, (box) => turnBack(box, turns, page)).map((span) => ({
    ...span,
    words: span.words ?? spreadWords({ ...span, confidence: 1 }),
  }));
  const turnedLines = lines.map((box) => turnBack(box, turns, page));
  return moved(layOutSpans(turned, turnedLines), (box) => turnBack(box, 4 - turns, upright));
}

export function characterCountOf(spans: { text: string }[]): number {
  return spans.reduce((sum, span) => sum + span.text.length, 0);
}

/** The main direction comes first, then margin notes and axis labels, then watermarks. */
export function layOutLayer(spans: LayerSpan[], page: Size, lines: Box[] = []): Content {
  const [main, ...others] = ([0, 1, 2, 3] as const)
    .map((turns) => spans.filter((span) => span.turns === turns && !span.slanted))
    .sort((a, b) => characterCountOf(b) - characterCountOf(a));
  const layOut = (group: LayerSpan[]): Element[] =>
    group.length > 0 ? layOutTurned(group, group[0].turns, page, lines) : [];
  const first = layOut(main);
  const tables = first.filter(({ kind }) => kind === 'table');
  const isInTable = (span: LayerSpan): boolean => tables.some(({ box }) => holdsCentreOf(box, span.box));
  const headings = others
    .flat()
    .filter(isInTable)
    .map((span): LayerSpan => ({ ...span, sideways: true }));
  const elements = [
    ...(headings.length > 0 ? layOut([...main, ...headings]) : first),
    ...others.flatMap((group) => layOut(group.filter((span) => !isInTable(span)))),
    ...spans.filter((span) => span.slanted).flatMap((span) => layOutTurned([span], span.turns, page)),
  ];
  return { elements, notices: [] };
}

export function withPictures(layer: Content, pictures: Content[]): Content {
  return {
    elements: withInserted(
      layer.elements,
      pictures.map(({ elements }) => elements),
    ),
    notices: [layer, ...pictures].flatMap((part) => part.notices),
  };
}
