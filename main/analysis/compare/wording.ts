/** Accounts for the labels that have no twin: misread, wrapped anew, reworded, added or removed. */
import { type Box, padded, union } from '../../page/box.ts';
import { joinWrapped } from '../../page/characters.ts';
import { heightOf, onSameRow, type Rect, RowIndex, toRect } from '../../page/rect.ts';
import type { Change } from '../../protocol/change.ts';
import type { Drift } from './matching.ts';
import { type Label, type Pair, shifted, shiftOf, SIDE_NAMES, type SideName, type Sides, squeezed } from './screen.ts';

/** In line heights: the space between the lines of a paragraph. */
const LEADING = 1.1;
/** This many characters on each side of a line break, found together on one line, show that the break has moved. */
const ROUND_A_BREAK = 3;

/** At its place in the second picture. */
interface Placed extends Rect {
  label: Label;
  side: SideName;
}

export interface Wording {
  changes: Change[];
  /** Labels in one place whose text differs: truly, or only as it was read. */
  reworded: Pair<Label>[];
  misread: Pair<Label>[];
  /** What one side alone has. */
  lone: Pair<Label[]>;
}

/** Groups of rectangles that reach one another, each in the order given. */
export function clustersOf<Item extends Rect>(
  items: Item[],
  joins: (a: Item, b: Item) => boolean,
  reachX: number,
): Item[][] {
  const index = new RowIndex(items);
  const order = new Map(items.map((item, place) => [item, place]));
  const left = new Set(items);
  const clusters: Item[][] = [];
  for (const start of left) {
    const members = [start];
    left.delete(start);
    for (const member of members) {
      for (const other of index.near(member, reachX, LEADING * heightOf(member)))
        if (left.has(other) && joins(member, other) && left.delete(other)) members.push(other);
    }
    clusters.push(members.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)));
  }
  return clusters;
}

export const boxOf = (labels: Label[]): Box => labels.map(({ box }) => box).reduce(union);
export const textOfLabels = (labels: Label[]): string => joinWrapped(labels.map(({ text }) => text));

function bySide(cluster: Placed[]): Pair<Label[]> {
  const [before, after] = SIDE_NAMES.map((name) =>
    cluster.filter(({ side }) => side === name).map(({ label }) => label),
  );
  return { before, after };
}

function movesABreak(lines: Label[], others: Label[]): boolean {
  return lines.slice(1).some((line, index) => {
    const seam = lines[index].key.slice(-ROUND_A_BREAK) + line.key.slice(0, ROUND_A_BREAK);
    return !onSameRow(line, lines[index]) && others.some(({ key }) => key.includes(seam));
  });
}

function toChange({ before, after }: Pair<Label[]>): Change {
  const [from, to] = [textOfLabels(before), textOfLabels(after)];
  const isDoubtful = [...before, ...after].some(({ words }) => words?.some(({ doubtful }) => doubtful));
  const place = { text: from, before: boxOf(before), after: boxOf(after) };
  return squeezed(from) === squeezed(to)
    ? {
        change: 'resized',
        ...place,
        differences: [{ property: 'wrapped width', from: place.before.width, to: place.after.width }],
      }
    : {
        change: 'text',
        ...place,
        differences: [{ property: 'text', from, to }],
        ...(isDoubtful && { doubtful: true }),
      };
}

export function compareWording(sides: Sides, matched: Pair<Label>[], drift: Drift): Wording {
  const wording: Wording = { changes: [], reworded: [], misread: [], lone: { before: [], after: [] } };
  const taken = new Set(matched.flatMap(({ before, after }) => [before, after]));
  const unmatched = (side: SideName): Label[] => sides[side].labels.filter((label) => !taken.has(label));
  const [takenBefore, takenAfter] = SIDE_NAMES.map((side) => new RowIndex(matched.map((pair) => pair[side])));
  /** Whether the other picture shows just this, though it was not read so. A twin that is another's does not count. */
  function isInBoth(label: Label, side: SideName): boolean {
    return [drift.at(label.box, side), { dx: 0, dy: 0 }].some((shift) => {
      const there = shifted(label.box, shift, side === 'before' ? 1 : -1);
      const twins = (side === 'before' ? takenAfter : takenBefore).near(toRect(there), 0, 0);
      if (twins.some(({ key }) => key === label.key)) return false;
      return sides.likeness?.isSame(padded(side === 'before' ? label.box : there, 1), shift);
    });
  }

  function settleRow({ before, after }: Pair<Label[]>): void {
    if (before.length === 0 || after.length === 0) {
      wording.lone.before.push(...before.filter((label) => !isInBoth(label, 'before')));
      wording.lone.after.push(...after.filter((label) => !isInBoth(label, 'after')));
      return;
    }
    const pair = { before: before[0], after: after[0] };
    const isMisread =
      squeezed(textOfLabels(before)) === squeezed(textOfLabels(after)) ||
      (before.every((label) => isInBoth(label, 'before')) && after.every((label) => isInBoth(label, 'after'))) ||
      sides.likeness?.isSame(union(boxOf(before), shifted(boxOf(after), shiftOf(pair), -1)), shiftOf(pair));
    if (!isMisread) wording.changes.push(toChange({ before, after }));
    if (!isMisread) wording.reworded.push(pair);
    else if (before.length === 1 && after.length === 1) wording.misread.push(pair);
  }

  const later = unmatched('after');
  const laterIndex = new RowIndex(later);
  const earlier = unmatched('before').map((label): Placed => {
    // It stayed in its place, if something new stands there and nothing where its neighbours went.
    const places = [shifted(label.box, drift.at(label.box, 'before')), label.box].map(toRect);
    const place = places.find((rect) => laterIndex.near(rect, 0, 0).some((other) => onSameRow(rect, other)));
    return { ...(place ?? places[0]), label, side: 'before' };
  });
  const all = [...earlier, ...later.map((label): Placed => ({ ...toRect(label.box), label, side: 'after' }))];
  for (const paragraph of clustersOf(all, () => true, 0)) {
    const { before, after } = bySide(paragraph);
    if (movesABreak(before, after) || movesABreak(after, before)) {
      wording.changes.push(toChange({ before, after }));
      wording.reworded.push({ before: before[0], after: after[0] });
    } else for (const row of clustersOf(paragraph, onSameRow, 0)) settleRow(bySide(row));
  }
  return wording;
}
