/** What only shows once pages are seen together: running heads, the levels of headings, and tables that carry on. */
import { asContinuation } from './continued-tables.ts';
import type { Element, Page } from './elements.ts';
import { levelsOf } from './heading-levels.ts';
import { runningHeadsOf } from './running-heads.ts';
import { elementsOfKind, flatten, ownLines } from './tree.ts';

export interface NumberedPage extends Page {
  number: number;
}

const SAYS_CONTINUED = /\bcont(?:inued|'?d)?\b|续/i;

/** It is part of the run of the text, which goes round what is in the margins and at the foot. */
export function isInFlow(element: Element): boolean {
  if (element.kind === 'text' && element.role) return element.role === 'caption';
  return ownLines(element).length > 0;
}

function replaced(elements: Element[], changes: Map<Element, Element>): Element[] {
  return elements.map((element) => {
    const changed = changes.get(element) ?? element;
    return element.children ? { ...changed, children: replaced(element.children, changes) } : changed;
  });
}

/** Changes no page. One that needs no change is given back as it is. */
export function asOneDocument<Read extends NumberedPage>(pages: Read[]): Read[] {
  if (pages.length < 2) return pages;
  const changes = new Map<Element, Element>();
  const latest = (element: Element): Element => changes.get(element) ?? element;
  for (const [element, role] of runningHeadsOf(pages))
    changes.set(element, { kind: 'text', box: element.box, lines: ownLines(element), role });

  const headings = pages.flatMap(({ elements }) => elementsOfKind(elements, 'heading'));
  // A heading with no place was given its level by its file.
  for (const [heading, level] of levelsOf(headings.filter((one) => one.box.height > 0 && !changes.has(one))))
    changes.set(heading, { ...heading, level });

  const flows = pages.map(({ elements }) => flatten(elements).filter((element) => isInFlow(latest(element))));
  const isNote = (element: Element): boolean =>
    element.kind !== 'table' &&
    ownLines(element).length <= 3 &&
    ownLines(element).some(({ text }) => SAYS_CONTINUED.test(text));
  for (let place = 1; place < pages.length; place++) {
    const last = flows[place - 1].findLast((element) => !isNote(element));
    const [earlier, later] = [last && latest(last), flows[place].find((element) => !isNote(element))];
    if (earlier?.kind !== 'table' || later?.kind !== 'table' || pages[place].number !== pages[place - 1].number + 1)
      continue;
    const continuation = later.box.height > 0 && asContinuation(earlier, later);
    if (continuation) changes.set(later, continuation);
  }
  return pages.map((page) =>
    flatten(page.elements).some((element) => changes.has(element))
      ? { ...page, elements: replaced(page.elements, changes) }
      : page,
  );
}
