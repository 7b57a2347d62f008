/** Controls whose state has changed. */
import { padded } from '../../page/box.ts';
import { holds } from '../../page/nesting.ts';
import { elementsOfKind } from '../../page/tree.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Change } from '../../protocol/change.ts';
import type { Drift } from './matching.ts';
import { shifted, shiftOf, type Sides, squeezed } from './screen.ts';

/** A control in another state has other colours, and another tick or knob. */
export function comesWith(state: Change, { change, text, element, before, after }: Change): boolean {
  const [control, box] = [state.after, after ?? before];
  return (
    (change === 'colour' && text === state.text) || Boolean(element && control && box && holds(padded(control, 4), box))
  );
}

export function compareStates(sides: Sides, drift: Drift): Change[] {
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
