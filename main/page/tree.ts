/** Walks and moves the elements of a page. */
import type { Box } from './box.ts';
import type { Content, Element, ElementKind, ElementOf } from './elements.ts';
import type { Line } from './text.ts';

/** Every element in reading order, each before its children. */
export function flatten<Node extends { children?: Node[] }>(elements: Node[], into: Node[] = []): Node[] {
  for (const element of elements) {
    into.push(element);
    if (element.children) flatten(element.children, into);
  }
  return into;
}

export function elementsOfKind<Kind extends ElementKind>(elements: Element[], kind: Kind): ElementOf<Kind>[] {
  return flatten(elements).filter((element): element is ElementOf<Kind> => element.kind === kind);
}

/** Without those of its children. */
export function ownLines(element: Element): Line[] {
  if (element.kind === 'table') return element.cells.flatMap((cell) => cell.lines);
  return 'lines' in element ? element.lines : [];
}

export const linesOf = ({ elements }: Pick<Content, 'elements'>): Line[] => flatten(elements).flatMap(ownLines);

/** The characters alone, a line each, for searching and comparing. */
export function plainTextOf(content: Pick<Content, 'elements'>): string {
  return linesOf(content)
    .map(({ text }) => text)
    .join('\n');
}

/** The keys of the model whose numbers are distances on the page. */
const LENGTHS = new Set(['size', 'radius', 'thickness']);

/** A copy of any part of the model, with every `box` in it moved, and every distance scaled. */
export function moved<Part>(part: Part, move: (box: Box) => Box, scale: number = 1): Part {
  if (typeof part !== 'object' || part === null) return part;
  if (Array.isArray(part)) return part.map((item: unknown) => moved(item, move, scale)) as Part;
  const copy: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(part)) {
    if (key === 'box' && value) copy[key] = move(value);
    else copy[key] = LENGTHS.has(key) && typeof value === 'number' ? value * scale : moved(value, move, scale);
  }
  return copy as Part;
}
