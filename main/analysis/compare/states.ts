/** Controls whose state has changed. */
import { padded } from '../../page/box.ts';
import { holds } from '../../page/nesting.ts';
import { elementsOfKind } from '../../page/tree.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Change } from '../../protocol/change.ts';
import type { Drift } from './matching.ts';
import { shifted, shiftOf, SIDE_NAMES, type SideName, type Sides, squeezed } from './screen.ts';

/** A control in another state has other colours, and another tick or knob. */
export function comesWith(state: Change, { change, text, element, before, after }: Change): boolean {
  const [control, box] = [state.after, after ?? before];
  return (
    (change === 'colour' && text === state.text) || Boolean(element && control && box && holds(padded(control, 4), box))
  );
}

/** An empty box is easily missed. A checked one beside the same label in the other picture still shows a change. */
function checkedOnlyIn(side: SideName, sides: Sides, drift: Drift): Change[] {
  const [own, other] = side === 'before' ? [sides.before, sides.after] : [sides.after, sides.before];
  const known = new Set(elementsOfKind(other.page.elements, 'control').map(({ label }) => squeezed(label)));
  return elementsOfKind(own.page.elements, 'control').flatMap(({ label, states, box }): Change[] => {
    const key = squeezed(label);
    if (!states.includes('checked') || known.has(key)) return [];
    const shift = drift.at(box, side);
    const there = shifted(box, shift, side === 'before' ? 1 : -1);
    const [before, after] = side === 'before' ? [box, there] : [there, box];
    const hasLabel = other.labels.some((one) => one.key === key && Math.abs(one.top - there.y) < there.height);
    if (!hasLabel || sides.likeness?.isSame(before, shift) !== false) return [];
    const [from, to] = SIDE_NAMES.map((name) => (name === side ? 'checked' : 'not recognised'));
    return [
      {
        change: 'state',
        text: label,
        element: 'control',
        before,
        after,
        differences: [{ property: 'states', from, to }],
      },
    ];
  });
}

export const compareStates = (sides: Sides, drift: Drift): Change[] => [
  ...inBoth(sides, drift),
  ...SIDE_NAMES.flatMap((side) => checkedOnlyIn(side, sides, drift)),
];

function inBoth(sides: Sides, drift: Drift): Change[] {
  const [earlier, later] = [sides.before, sides.after].map(({ page }) => elementsOfKind(page.elements, 'control'));
  return earlier.flatMap((before): Change[] => {
    const guess = drift.at(before.box, 'before');
    const { x, y, height } = shifted(before.box, guess);
    const twins = later.filter(
      ({ role, label, box }) =>
        role === before.role && squeezed(label) === squeezed(before.label) && Math.abs(box.y - y) < height,
    );
    const after = bestOf(twins, ({ box }) => -Math.hypot(box.x - x, box.y - y));
    if (!after) return [];
    const [from, to] = [before, after].map(({ states }) => states.toSorted().join(', ') || 'none');
    const shifts = [guess, shiftOf({ before, after }), { dx: 0, dy: 0 }];
    if (from === to || shifts.some((shift) => sides.likeness?.isSame(padded(before.box, 2), shift))) return [];
    const differences = [{ property: 'states', from, to }];
    return [
      { change: 'state', text: before.label, element: 'control', before: before.box, after: after.box, differences },
    ];
  });
}
