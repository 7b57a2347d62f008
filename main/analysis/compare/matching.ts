/** Finds which label or panel of one picture is which of the other. */
import { areaOf, type Box, intersection } from '../../page/box.ts';
import type { Panel } from '../../page/design.ts';
import { centreX, centreY, type Rect, RowIndex, toRect } from '../../page/rect.ts';
import { bestOf, groupBy } from '../../page/statistics.ts';
import type { Shift } from '../../reading/likeness.ts';
import { holdersOf, type Label, type Pair, shifted, shiftOf, type SideName, type Sides } from './screen.ts';

/** In pixels: a text that comes several times is looked for this far from where its neighbours went. */
const REACH = 240;
/** What stands on the same row says more of where something went than what stands above it. */
const WEIGHT_OF_HEIGHT = 20;
/** Two panels are one if they share this much of their text, or without text, of their area. */
const SHARED = 0.5;

export interface Guess extends Shift {
  /** How far away the label is whose shift this is. */
  distance: number;
}

/** Where something is likely to have gone: with the nearest of the labels that are matched. */
export class Drift {
  readonly #indexes: Pair<RowIndex<Rect & Shift>>;

  constructor(pairs: Pair<Label>[]) {
    const indexOf = (side: SideName): RowIndex<Rect & Shift> =>
      new RowIndex(pairs.map((pair) => ({ ...toRect(pair[side].box), ...shiftOf(pair) })));
    this.#indexes = { before: indexOf('before'), after: indexOf('after') };
  }

  at(box: Box, side: SideName): Guess {
    const rect = toRect(box);
    const distanceTo = (other: Rect): number =>
      Math.abs(centreX(other) - centreX(rect)) + WEIGHT_OF_HEIGHT * Math.abs(centreY(other) - centreY(rect));
    const nearest = bestOf(this.#indexes[side].near(rect, Infinity, REACH), (other) => -distanceTo(other));
    return nearest ? { dx: nearest.dx, dy: nearest.dy, distance: distanceTo(nearest) } : { dx: 0, dy: 0, distance: 0 };
  }
}

/** The cheapest first, and each part once. */
function cheapest<Part>(candidates: (Pair<Part> & { cost: number })[]): Pair<Part>[] {
  const taken = new Set<Part>();
  return candidates
    .sort((a, b) => a.cost - b.cost)
    .flatMap(({ before, after }) => {
      if (taken.has(before) || taken.has(after)) return [];
      taken.add(before).add(after);
      return [{ before, after }];
    });
}

/** Those with the same text. One that comes once on each side is sure, and shows where the others went. */
export function matchLabels({ before, after }: Sides): Pair<Label>[] {
  const [earlier, later] = [before, after].map(({ labels }) => groupBy(labels, ({ key }) => key));
  const groups = [...earlier].map(([key, labels]) => ({ before: labels, after: later.get(key) ?? [] }));
  const isSure = (group: Pair<Label[]>): boolean => group.before.length === 1 && group.after.length === 1;
  const sure = groups.filter(isSure).map((group) => ({ before: group.before[0], after: group.after[0] }));
  const drift = new Drift(sure);
  const repeated = groups
    .filter((group) => !isSure(group) && group.after.length > 0)
    .flatMap((group) => {
      const index = new RowIndex(group.after);
      const candidates = group.before.flatMap((label) => {
        const guess = drift.at(label.box, 'before');
        const expected = shifted(label.box, guess);
        return index.near(toRect(expected), REACH, REACH).map((other) => {
          const missBy = ({ x, y }: Box): number => Math.abs(other.left - x) + 4 * Math.abs(other.top - y);
          const miss = Math.min(missBy(expected), missBy(label.box) + 8);
          return { before: label, after: other, cost: miss + guess.distance / REACH };
        });
      });
      return cheapest(candidates);
    });
  return [...sure, ...repeated];
}

function sharedArea(a: Box, b: Box): number {
  const shared = areaOf(intersection(a, b));
  return shared / (areaOf(a) + areaOf(b) - shared);
}

/** By the labels that they hold, and those that hold none by their place and look. */
export function matchPanels(sides: Sides, labels: Pair<Label>[], drift: Drift): Pair<Panel>[] {
  const held = new Map<Panel, number>();
  const together = new Map<Panel, Map<Panel, number>>(sides.before.panels.map((panel) => [panel, new Map()]));
  const count = (counts: Map<Panel, number> | undefined, panel: Panel): unknown =>
    counts?.set(panel, (counts.get(panel) ?? 0) + 1);
  for (const pair of labels) {
    const [earlier, later] = [holdersOf(pair.before, sides.before), holdersOf(pair.after, sides.after)];
    for (const panel of [...earlier, ...later]) count(held, panel);
    for (const panel of earlier) for (const other of later) count(together.get(panel), other);
  }
  const candidates = sides.before.panels.flatMap((before) => {
    const expected = shifted(before.box, drift.at(before.box, 'before'));
    return sides.after.panels.flatMap((after) => {
      const [first, second, both] = [
        held.get(before) ?? 0,
        held.get(after) ?? 0,
        together.get(before)?.get(after) ?? 0,
      ];
      const alikeInSize = sharedArea({ ...before.box, x: 0, y: 0 }, { ...after.box, x: 0, y: 0 });
      if (first + second > 0) {
        const share = both / (first + second - both);
        return share >= SHARED && alikeInSize > 0.2 ? [{ before, after, cost: -2 - share - alikeInSize / 10 }] : [];
      }
      const overlap = Math.max(sharedArea(expected, after.box), sharedArea(before.box, after.box));
      const isKin = before.fill === after.fill && (overlap > 0 || alikeInSize > 0.95);
      const { dx, dy } = shiftOf({ before, after });
      return overlap >= SHARED || isKin ? [{ before, after, cost: Math.hypot(dx, dy) / 1e4 - overlap }] : [];
    });
  });
  return cheapest(candidates);
}
