/** Cuts a disc into its slices by going round it. */
import { apart } from '../../page/colour.ts';
import { shareOf, splitWhere, sumOf } from '../../page/statistics.ts';
import { type Disc, spotAt } from './discs.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { alike, meanColour, SAME_PAINT, usualColour } from './paint.ts';

/** In degrees, clockwise from the top. The last may end past 360. */
export interface Slice {
  from: number;
  to: number;
  colour: number;
}

const STEPS = 1080;
/** In pixels along the arc: anything thinner is a border. */
const THINNEST = 3.5;
const MOST_SLICES = 24;
/** The share of a disc that borders and gaps may take, and the share of its samples that labels may spoil. */
const MOST_GAPS = 0.15;
const MOST_SPOILT = 0.2;

/** None unless the disc is all wedges. Gaps are shared between their neighbours. */
export function slicesOf(disc: Disc, page: Frame): Slice[] {
  const inner = Math.max(disc.hole, 0.4 * disc.radius);
  const radii = evenlySpaced(inner + 1, disc.radius - 2, 11);
  const steps = evenlySpaced(0, 360, STEPS).map((angle) => {
    const colours = radii.map((radius) => page.at(...spotAt(disc, angle, radius)));
    const colour = usualColour(colours);
    return { angle, colour, evenness: alike(colours, colour).length / colours.length };
  });
  const least = (THINNEST * STEPS) / (Math.PI * (inner + disc.radius));
  const behind = (index: number): number => steps[(index + STEPS - Math.ceil(least / 2)) % STEPS].colour;
  const steady = steps.filter(
    ({ colour }, index) =>
      apart(colour, behind(index)) <= SAME_PAINT / 2 && apart(colour, disc.ground) > SAME_PAINT / 2,
  );
  const step = 360 / STEPS;
  const runs = splitWhere(steady, (before, { angle }) => angle - before.angle > 1.5 * step)
    .filter(({ length }) => length >= least / 2)
    .map((run) => ({
      from: run[0].angle - (least / 2 + 0.5) * step,
      to: run[run.length - 1].angle + step / 2,
      colour: meanColour(run.map(({ colour }) => colour)),
    }));
  const slices: Slice[] = [];
  // A label breaks a slice only at some radii, and a border at all of them.
  const isOne = (before: Slice, after: Slice): boolean => {
    const angles = evenlySpaced(before.to - step, after.from + (least + 1) * step, 24);
    const isParted = (radius: number): boolean =>
      angles.some((angle) => apart(page.at(...spotAt(disc, angle, radius)), after.colour) > 2 * SAME_PAINT);
    return apart(before.colour, after.colour) <= SAME_PAINT / 2 && shareOf(radii, isParted) < 0.9;
  };
  for (const run of runs) {
    const before = slices.at(-1);
    if (before && isOne(before, run)) before.to = run.to;
    else slices.push(run);
  }
  if (slices.length > 1 && isOne(slices[slices.length - 1], { ...slices[0], from: slices[0].from + 360 }))
    slices[slices.length - 1].to = (slices.shift() as Slice).to + 360;
  const isWhole =
    sumOf(slices, ({ from, to }) => to - from) > 360 * (1 - MOST_GAPS) &&
    sumOf(steps, ({ evenness }) => evenness) > STEPS * (1 - MOST_SPOILT);
  if (!isWhole || slices.length < 2 || slices.length > MOST_SLICES) return [];
  const ends = slices.map(({ to }, index) => (to + (slices[index + 1]?.from ?? slices[0].from + 360)) / 2);
  return slices.map(({ colour }, index) => ({
    colour,
    from: ends[index - 1] ?? ends[ends.length - 1] - 360,
    to: ends[index],
  }));
}
