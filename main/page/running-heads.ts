/** Finds what a document repeats in the margins of its pages. */
import type { Element, Heading, Page, Text, TextRole } from './elements.ts';
import { isPageNumber } from './markers.ts';
import { groupBy } from './statistics.ts';
import { flatten } from './tree.ts';

/** The share of a page's height, at its top and at its foot. */
const MARGIN = 0.14;
const MOST_LINES = 3;
/** At each end of a page. */
const MOST_ELEMENTS = 2;

const isWritten = (element: Element): element is Text | Heading =>
  element.kind === 'text' || element.kind === 'heading';
const textOf = ({ lines }: Text | Heading): string => lines.map(({ text }) => text).join(' ');

function inMargins({ elements, height }: Page): (Text | Heading)[] {
  const brief = flatten(elements)
    .filter(isWritten)
    .filter(({ lines, box }) => lines.length <= MOST_LINES && box.height > 0)
    .sort((a, b) => a.box.y - b.box.y);
  return [
    ...brief.filter(({ box }) => box.y + box.height < MARGIN * height).slice(0, MOST_ELEMENTS),
    ...brief.filter(({ box }) => box.y > (1 - MARGIN) * height).slice(-MOST_ELEMENTS),
  ];
}

/** A page's number changes from page to page, but a heading's number makes it another heading. */
function keyOf(element: Text | Heading, { height }: Page): string {
  const text = textOf(element).toLowerCase();
  const words = element.kind === 'heading' ? text : text.replace(/\d+/g, '');
  return `${element.box.y < height / 2} ${words.replace(/[^\p{L}\p{N}]/gu, '')}`;
}

/** Whether the numbers in repeated text are the same on each page, or go up with the pages. Other numbers are content. */
function keepsStep(found: { element: Text | Heading; place: number }[]): boolean {
  const numbersOf = ({ element }: (typeof found)[number]): number[] =>
    (textOf(element).match(/\d+/g) ?? []).map(Number);
  const steady = found.slice(1).filter((one, index) => {
    const before = numbersOf(found[index]);
    const changes = numbersOf(one).filter((number) => !before.includes(number));
    return (
      changes.length === 0 ||
      (changes.length === 1 &&
        before.some((number) => changes[0] > number && changes[0] - number <= one.place - found[index].place))
    );
  });
  return steady.length >= 0.5 * (found.length - 1);
}

export function runningHeadsOf(pages: Page[]): Map<Element, TextRole> {
  const found = pages.flatMap((page, place) =>
    inMargins(page).map((element) => ({ element, place, key: keyOf(element, page) })),
  );
  const roles = new Map<Element, TextRole>();
  for (const alike of groupBy(found, ({ key }) => key).values()) {
    const count = new Set(alike.map(({ place }) => place)).size;
    const least = pages.length > 4 || alike[0].element.kind === 'heading' ? 3 : 2;
    const isRepeated = count >= least && keepsStep(alike);
    for (const { element } of alike) {
      if (isPageNumber(textOf(element)) && pages.length > 1) roles.set(element, 'page-number');
      else if (isRepeated && !(element.kind === 'text' && element.role)) roles.set(element, 'running-head');
    }
  }
  return roles;
}
