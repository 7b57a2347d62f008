/** A page as the things that are compared: labels, and the panels that hold them. */
import { areaOf, type Box } from '../../page/box.ts';
import type { Panel } from '../../page/design.ts';
import type { Page } from '../../page/elements.ts';
import { labelsOf } from '../../page/labels.ts';
import { holderOf } from '../../page/nesting.ts';
import { type Rect, toRect } from '../../page/rect.ts';
import type { Line } from '../../page/text.ts';
import { elementsOfKind, flatten, ownLines } from '../../page/tree.ts';
import type { Likeness, Shift } from '../../reading/likeness.ts';

export interface Label extends Line, Rect {
  /** Its text without spaces, which OCR may or may not see. */
  key: string;
  inTable: boolean;
}

export interface Screen {
  page: Page;
  labels: Label[];
  panels: Panel[];
  /** The panel that a label or a panel lies in. */
  holders: Map<Label | Panel, Panel | undefined>;
}

export interface Pair<Part> {
  before: Part;
  after: Part;
}

export interface Sides extends Pair<Screen> {
  /** Absent where the two are at different scales. */
  likeness?: Likeness;
  /** One of them is compressed or scaled, so small differences mean nothing. */
  grainy: boolean;
}

export const SIDE_NAMES = ['before', 'after'] as const;
export type SideName = (typeof SIDE_NAMES)[number];

export const squeezed = (text: string): string => text.replace(/\s/g, '');

export const shiftOf = ({ before, after }: Pair<{ box: Box }>): Shift => ({
  dx: after.box.x - before.box.x,
  dy: after.box.y - before.box.y,
});

export const shifted = (box: Box, { dx, dy }: Shift, sign: number = 1): Box => ({
  ...box,
  x: box.x + sign * dx,
  y: box.y + sign * dy,
});

export function screenOf(page: Page): Screen {
  const labels = flatten(page.elements).flatMap((element) =>
    ownLines(element)
      .flatMap(labelsOf)
      .filter(({ box }) => areaOf(box) > 0)
      .map((line): Label => ({
        ...line,
        ...toRect(line.box),
        key: squeezed(line.text),
        inTable: element.kind === 'table',
      })),
  );
  const panels: Panel[] = elementsOfKind(page.elements, 'panel');
  return {
    page,
    labels,
    panels,
    holders: new Map([...labels, ...panels].map((part) => [part, holderOf(part, panels)])),
  };
}

/** The innermost first. */
export function holdersOf(part: Label | Panel, screen: Screen): Panel[] {
  const holder = screen.holders.get(part);
  return holder ? [holder, ...holdersOf(holder, screen)] : [];
}

/** By the first text in it, or else by the nearest. */
export function nameOfPlace(box: Box, { labels }: Screen): string {
  const { left, top, right, bottom } = toRect(box);
  let [name, least] = ['', Infinity];
  for (const label of labels) {
    const across = Math.max(0, label.left - right, left - label.right);
    const distance = across + 4 * Math.max(0, label.top - bottom, top - label.bottom);
    if (distance < least) [name, least] = [label.text, distance];
  }
  return name;
}
