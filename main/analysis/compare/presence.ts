/** What only one of the pictures has. A panel with all in it, or a row with all its cells, is one change. */
import { padded } from '../../page/box.ts';
import type { Panel } from '../../page/design.ts';
import { onSameRow, overlapX } from '../../page/rect.ts';
import type { Change } from '../../protocol/change.ts';
import { hasSameOutline, isStripe } from './looks.ts';
import type { Drift } from './matching.ts';
import {
  holdersOf,
  type Label,
  nameOfPlace,
  type Pair,
  shifted,
  shiftOf,
  type SideName,
  type Sides,
} from './screen.ts';
import { boxOf, clustersOf, textOfLabels } from './wording.ts';

export interface Matched {
  labels: Pair<Label>[];
  panels: Pair<Panel>[];
  drift: Drift;
}

/** `lone` are that side's labels that have no counterpart. */
export function onlyIn(side: SideName, sides: Sides, lone: Label[], matched: Matched): Change[] {
  const screen = sides[side];
  const change = side === 'before' ? 'removed' : 'added';
  const paired = new Set(matched.panels.map((pair) => pair[side]));
  const kept = new Map(matched.labels.flatMap((pair) => holdersOf(pair[side], screen).map((panel) => [panel, pair])));
  /** The other picture may have it too, where it was not found. */
  const isReal = (panel: Panel): boolean => {
    const pair = kept.get(panel);
    return ![pair ? shiftOf(pair) : matched.drift.at(panel.box, side), { dx: 0, dy: 0 }].some((shift) =>
      hasSameOutline(sides, side === 'before' ? panel.box : shifted(panel.box, shift, -1), shift),
    );
  };
  const lonePanels = new Set(lone.flatMap((label) => holdersOf(label, screen)));
  const unpaired = screen.panels.filter((panel) => !paired.has(panel) && (lonePanels.has(panel) || isReal(panel)));
  const whole = new Set(unpaired.filter((panel) => !kept.has(panel) && (lonePanels.has(panel) || !sides.grainy)));
  const isOutermost = (part: Label | Panel): boolean => !holdersOf(part, screen).some((holder) => whole.has(holder));

  const loose = lone.filter(isOutermost);
  const belongTogether = (a: Label, b: Label): boolean =>
    screen.holders.get(a) === screen.holders.get(b) && (onSameRow(a, b) || (!a.inTable && overlapX(a, b) > 0));
  const rows = clustersOf(loose, belongTogether, Infinity).map((labels): Change => ({
    change,
    text: textOfLabels(labels),
    [side]: boxOf(labels),
  }));
  const isInRow = ({ box }: Panel): boolean =>
    loose.some((label) => label.inTable && label.top >= box.y && label.bottom <= box.y + box.height);
  const panels = [...whole]
    .filter((panel) => isOutermost(panel) && !isInRow(panel))
    .map(({ box }): Change => ({ change, text: nameOfPlace(padded(box, -1), screen), element: 'panel', [side]: box }));

  // Text that both have, with an outline round it in one. A fill behind it is told as its background.
  const outlined = unpaired.flatMap((panel): Change[] => {
    const pair = kept.get(panel);
    const [from = '', to = ''] = [pair?.before.colours?.background, pair?.after.colours?.background];
    if (
      !pair ||
      !panel.border ||
      panel.border.sides ||
      sides.grainy ||
      (from !== to && isStripe(from, to, shiftOf(pair)))
    )
      return [];
    const border = { before: 'none', after: 'none', [side]: panel.border.colour };
    const differences = [{ property: 'border', from: border.before, to: border.after }];
    return [
      { change: 'colour', text: nameOfPlace(panel.box, screen), element: 'panel', [side]: panel.box, differences },
    ];
  });
  return [...panels, ...rows, ...outlined];
}
