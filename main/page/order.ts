/** Puts what was laid out apart among the other elements of its page. */
import { type Box, union } from './box.ts';
import type { Element } from './elements.ts';
import { overlapX, toRect } from './rect.ts';

/** After the last element above it in its column, and after whatever stands to its left from there on. */
function placeOf(box: Box, elements: Element[]): number {
  const isAbove = (other: Element): boolean => other.box.y < box.y;
  const isInColumn = (other: Element): boolean => overlapX(toRect(other.box), toRect(box)) > 0;
  const isToLeft = ({ box: other }: Element): boolean => other.x + other.width <= box.x;
  let place = elements.findLastIndex((other) => isAbove(other) && isInColumn(other)) + 1;
  while (place < elements.length && !isInColumn(elements[place]) && isAbove(elements[place])) place++;
  const leftEnd = elements.findIndex((other, index) => index >= place && !isToLeft(other));
  const left = elements.slice(place, leftEnd < 0 ? undefined : leftEnd);
  const isBeside = (other: Element): boolean => other.box.y < box.y + box.height;
  return left.some(isBeside) ||
    (place > 0 && isToLeft(elements[place - 1]) && leftEnd >= 0 && elements[leftEnd].box.x >= box.x)
    ? place + left.length
    : place;
}

/** Each group stays together. */
export function withInserted(elements: Element[], groups: Element[][]): Element[] {
  const all = [...elements];
  for (const group of groups.toSorted(([a], [b]) => a.box.y - b.box.y || a.box.x - b.box.x))
    all.splice(placeOf(group.map(({ box }) => box).reduce(union), all), 0, ...group);
  return all;
}
