/** The numbers along a chart's axes are not its data, and beside its values they would be taken for some. */
import { type Box, holdsCentreOf } from '../../page/box.ts';
import type { Element } from '../../page/elements.ts';
import { elementsOfKind } from '../../page/tree.ts';
import type { ReadPage } from '../../protocol/page-result.ts';

const ONLY_NUMBERS = /^[-−\d\s.,:%\p{Sc}kKM万亿]+$/u;

function pruned(elements: Element[], charts: Box[]): Element[] {
  return elements.flatMap((element): Element[] => {
    if (element.children) return [{ ...element, children: pruned(element.children, charts) }];
    if (element.kind !== 'text' && element.kind !== 'code') return [element];
    const lines = element.lines.filter(
      ({ text, box }) => !(ONLY_NUMBERS.test(text) && charts.some((chart) => holdsCentreOf(chart, box))),
    );
    return lines.length > 0 ? [{ ...element, lines }] : [];
  });
}

/** A chart that gave no values keeps its numbers. */
export function withoutTicks(page: ReadPage): ReadPage {
  const charts = elementsOfKind(page.elements, 'chart').filter(({ series }) => series.every(({ ranking }) => !ranking));
  const boxes = charts.map(({ box }) => box);
  return boxes.length > 0 ? { ...page, elements: pruned(page.elements, boxes) } : page;
}
