/** What has changed in the look of a label or a panel that both pictures have. Pixels must bear each change out. */
import { between, type Box, padded } from '../../page/box.ts';
import { apart, fromHex } from '../../page/colour.ts';
import type { Panel } from '../../page/design.ts';
import { toRect } from '../../page/rect.ts';
import type { Change, Difference } from '../../protocol/change.ts';
import type { Shift } from '../../reading/likeness.ts';
import { type Label, type Pair, shiftOf, type Sides } from './screen.ts';

/** The least change that is not an error of measuring. A fill is measured exactly, and the ink of thin type is not. */
const LEAST = {
  clean: { fill: 2, ink: 20, drift: 1, radius: 2, typeWidth: 0.03 },
  grainy: { fill: 12, ink: 56, drift: 3, radius: 6, typeWidth: 0.05 },
};
/** The stripes of a table swap when a row is put in. They differ by less than this. */
const STRIPE = 20;
/** In pixels, on each side of a panel's edge. */
const OUTLINE = 2;

export type Restyling = Pick<Change, 'change'> & Difference;

const distance = (a: string, b: string): number => apart(fromHex(a), fromHex(b));
const leastOf = ({ grainy }: Sides): (typeof LEAST)['clean'] => LEAST[grainy ? 'grainy' : 'clean'];

export const isStripe = (from: string, to: string, { dy }: Shift): boolean =>
  Math.abs(dy) > OUTLINE && distance(from, to) < STRIPE;

/** The box is in the first picture. What lies inside it may have changed. */
export function hasSameOutline({ likeness }: Sides, box: Box, shift: Shift): boolean {
  const { left, top, right, bottom } = toRect(box);
  return [
    between(left, top, right, top),
    between(left, bottom, right, bottom),
    between(left, top, left, bottom),
    between(right, top, right, bottom),
  ].every((side) => likeness?.isSame(padded(side, OUTLINE), shift));
}

export function restylingOfPanel(sides: Sides, { before, after }: Pair<Panel>): Restyling[] {
  const [least, shift] = [leastOf(sides), shiftOf({ before, after })];
  const found: Restyling[] = [];
  if (distance(before.fill, after.fill) >= least.fill && !isStripe(before.fill, after.fill, shift))
    found.push({ change: 'colour', property: 'fill', from: before.fill, to: after.fill });
  if (hasSameOutline(sides, before.box, shift) || hasSameOutline(sides, before.box, { dx: 0, dy: 0 })) return found;
  const [from = 0, to = 0] = [before.radius, after.radius];
  const isPill = ({ radius = 0, box }: Panel): boolean => 2 * radius >= Math.min(box.width, box.height) - 2 * OUTLINE;
  if (Math.abs(from - to) >= Math.max(least.radius, 0.15 * from) && !(isPill(before) && isPill(after)))
    found.push({ change: 'resized', property: 'corner radius', from, to });
  // A border on some sides only may be a neighbour's, and compression both makes and hides a thin one.
  const [was, is] = [before.border, after.border];
  if (was && is && distance(was.colour, is.colour) >= (sides.grainy ? least.ink : least.fill * 4))
    found.push({ change: 'colour', property: 'border', from: was.colour, to: is.colour });
  if (sides.grainy) return found;
  if (was && is && was.thickness !== is.thickness)
    found.push({ change: 'resized', property: 'border width', from: was.thickness, to: is.thickness });
  if (Boolean(was) !== Boolean(is) && !(was ?? is)?.sides)
    found.push({ change: 'colour', property: 'border', from: was?.colour ?? 'none', to: is?.colour ?? 'none' });
  if (before.shadow !== after.shadow && shift.dx === 0 && shift.dy === 0)
    found.push({
      change: 'colour',
      property: 'shadow',
      from: before.shadow ? 'yes' : 'none',
      to: after.shadow ? 'yes' : 'none',
    });
  return found;
}

export function restylingOfLabel(sides: Sides, { before, after }: Pair<Label>, isOnOwnGround: boolean): Restyling[] {
  const [least, shift] = [leastOf(sides), shiftOf({ before, after })];
  const area = padded(before.box, OUTLINE);
  if (sides.likeness?.isSame(area, shift) || sides.likeness?.isSame(area)) return [];
  const found: Restyling[] = [];
  const [wider, higher] = [after.box.width - before.box.width, after.box.height - before.box.height];
  const isWider = Math.abs(wider) >= Math.max(OUTLINE + 1, least.typeWidth * before.box.width);
  const isLarger =
    isWider && wider * higher > 0 && Math.abs(higher / before.box.height) > Math.abs(wider / before.box.width) / 3;
  const drift = sides.likeness?.drift(area, shift) ?? Infinity;
  if (before.bold !== after.bold && !(isLarger && Math.abs(higher) > 1) && (isWider || drift > 2 * least.drift)) {
    const [from, to] = [before, after].map(({ bold }) => (bold ? 'bold' : 'regular'));
    found.push({ change: 'resized', property: 'font weight', from, to });
  } else if (isLarger && before.size) {
    const to = Math.round((before.size * after.box.width) / before.box.width);
    found.push({ change: 'resized', property: 'font size', from: Math.round(before.size), to });
  } else if (isWider) found.push({ change: 'resized', property: 'width', from: before.box.width, to: after.box.width });

  const [was, is] = [before.colours, after.colours];
  if (!was || !is || drift < least.drift) return found;
  const isRepainted = distance(was.background, is.background) >= 2 * least.fill;
  // Ink is measured against its background, and thin type fainter than thick.
  const isUnsteady = isRepainted || found.length > 0;
  if (distance(was.ink, is.ink) >= least.ink * (isUnsteady ? 2.5 : 1))
    found.push({ change: 'colour', property: 'text colour', from: was.ink, to: is.ink });
  if (isRepainted && isOnOwnGround && !isStripe(was.background, is.background, shift))
    found.push({ change: 'colour', property: 'background', from: was.background, to: is.background });
  return found;
}
