/** Puts what lies in a panel among that panel's children. */
import { areaOf, type Box, intersection } from './box.ts';
import type { Placed } from './placed.ts';

/** Text that spills a little over the edge of its button still belongs to it. */
const HELD_SHARE = 0.75;

export type Nested<Item> = Item & { children?: Nested<Item>[] };

export function holds(outer: Box, inner: Box): boolean {
  return areaOf(inner) > 0 && areaOf(intersection(outer, inner)) >= HELD_SHARE * areaOf(inner);
}

/** The smallest of the holders that an item lies in. */
export function holderOf<Holder extends Placed>(item: Placed, holders: Holder[]): Holder | undefined {
  let best: Holder | undefined;
  for (const holder of holders) {
    const area = areaOf(holder.box);
    if (best && area >= areaOf(best.box)) continue;
    if (holds(holder.box, item.box) && (area > areaOf(item.box) || !holders.includes(item as Holder))) best = holder;
  }
  return best;
}

const isBefore = (a: Box, b: Box): boolean => a.y + a.height <= b.y || (a.y < b.y + b.height && a.x < b.x);

/**
 * A panel stands where its first item does, and an empty one by its place on the page. With `keepOrder`, an item stays
 * outside its panel if going back into it would change the order of the items.
 */
export function nest<Item extends Placed>(items: Item[], panels: Item[], keepOrder: boolean): Nested<Item>[] {
  const top: Nested<Item>[] = [];
  const parents = new Map(panels.map((panel) => [panel, holderOf(panel, panels)]));
  const contents = new Map<Item, Nested<Item>[]>();
  const pathTo = (panel?: Item): Item[] => (panel ? [...pathTo(parents.get(panel)), panel] : []);
  function contentsOf(panel: Item | undefined, byPlace: boolean): Nested<Item>[] {
    if (!panel) return top;
    const known = contents.get(panel);
    if (known) return known;
    const siblings = contentsOf(parents.get(panel), byPlace);
    const children: Nested<Item>[] = [];
    const place = byPlace ? siblings.findLastIndex(({ box }) => isBefore(box, panel.box)) + 1 : siblings.length;
    siblings.splice(place, 0, { ...panel, children });
    contents.set(panel, children);
    return children;
  }

  let open: Item[] = [];
  for (const item of items) {
    const path = pathTo(holderOf(item, panels));
    const closed = keepOrder ? path.findIndex((panel) => contents.has(panel) && !open.includes(panel)) : -1;
    open = closed < 0 ? path : path.slice(0, closed);
    contentsOf(open.at(-1), false).push(item);
  }
  for (const panel of panels) contentsOf(panel, true);
  return top;
}
