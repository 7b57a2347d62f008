/** Finds value axes in the text alone: columns of round numbers that grow upwards in step with their places. */
import { colourDistance } from '../../page/colour.ts';
import { boundsOf, centreX, centreY, heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { bestOf, groupBy, median, shareOf, splitWhere } from '../../page/statistics.ts';
import { valueIn } from './amounts.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { isNumber, type Label, type NumberLabel } from './labels.ts';
import { agreeing, type Anchor, placeOnScale, type Scale, scaleThrough } from './scale.ts';

export interface AxisTick extends Anchor {
  label: NumberLabel;
}

/** Its rectangle is that of its labels. */
export interface Axis extends Rect {
  /** From the top down, without those that were outvoted. */
  ticks: AxisTick[];
  scale: Scale;
  unit: string;
  size: number;
}

const FEWEST_TICKS = 3;
/** A longer run of numbers is a list or a ruler. */
const MOST_TICKS = 30;
/** The share of a column's numbers that must agree. */
const MAJORITY = 0.6;
/** In heights of the text: how far a label may be from its tick, and from the edge that it shares with the others. */
const OFF_TICK = 0.3;
const OFF_EDGE = 0.4;
const POWER = /^10\^?([-−⁻]?)([\d⁰¹²³⁴-⁹])$/;

/** `10³` is often read as `103`. Its last figure stands clear of the line. */
function withPowerRead(label: Label, frame: Frame, page: Frame): Label {
  const match = POWER.exec(label.text.replaceAll(' ', ''));
  if (!match) return label;
  const rect = frame.toPage(label);
  const ground = page.at(rect.left - 1, rect.top - 1);
  const hasInk = (x: number, y: number): boolean => colourDistance(page.at(x, y), ground) > 70;
  const columnsOf = (from: number, to: number): number[] =>
    evenlySpaced(rect.left + from * widthOf(rect), rect.left + to * widthOf(rect), 8);
  const footOf = (columns: number[]): number =>
    evenlySpaced(rect.top, rect.bottom, 20).findLast((y) => columns.some((x) => hasInk(x, y))) ?? rect.bottom;
  if (footOf(columnsOf(0, 0.6)) - footOf(columnsOf(0.8, 1)) < 0.2 * heightOf(rect)) return label;
  const value = 10 ** ((match[1] ? -1 : 1) * Number(match[2].normalize('NFKC')));
  return { ...label, amount: { value, unit: '', step: value } };
}

/** Ticks are whole steps apart, or on a logarithmic axis are round. Chance agreements in a table are neither. */
function areRound(ticks: AxisTick[], logarithmic: boolean): boolean {
  if (logarithmic) {
    const isRound = ({ value }: AxisTick): boolean =>
      Number(value.toPrecision(1)) === value || Math.log2(value) % 1 === 0;
    return shareOf(ticks, isRound) > 0.7 && ticks[0].value >= 10 * ticks[ticks.length - 1].value;
  }
  const steps = ticks.slice(1).map(({ value }, index) => ticks[index].value - value);
  const least = Math.min(...steps);
  // Labels are rounded, and units such as GiB are not multiples of ten.
  const slack = ticks.length > FEWEST_TICKS ? 0.12 : 0.001;
  return (
    least > 0 && steps.every((step) => step < 4.5 * least && Math.abs(step / least - Math.round(step / least)) <= slack)
  );
}

/** An axis writes all its ticks with the same decimals, and no more of them than it needs. */
function readThousands(column: NumberLabel[]): void {
  const open = column.filter(({ amount }) => amount.grouped !== undefined);
  const isDecimal = column.some(
    ({ amount }) => amount.grouped === undefined && amount.step < 1 && amount.step >= 0.001,
  );
  if (isDecimal || (open.length === column.length && open.some(({ text }) => !text.endsWith('0')))) return;
  for (const label of open) label.amount = { ...label.amount, value: label.amount.grouped ?? label.amount.value };
}

function axisThrough(seed: NumberLabel[], near: NumberLabel[], logarithmic: boolean): Axis | undefined {
  const units = groupBy(
    seed.filter(({ amount }) => amount.value !== 0),
    ({ amount }) => amount.unit,
  );
  const unit = [...units.keys()].findLast(Boolean) ?? '';
  const toTick = (label: NumberLabel): AxisTick => ({ at: centreY(label), value: valueIn(label.amount, unit), label });
  const { size } = seed[0];
  const [upper, lower] = seed.map(toTick);
  const rough = scaleThrough(
    [upper, lower].map((tick) => (upper.value < lower.value ? { ...tick, value: Math.abs(tick.value) } : tick)),
    logarithmic,
  );
  if (!(rough.slope < 0)) return undefined;
  const all = near.map(toTick);
  // A minus sign is the first thing to be lost, and a tick mark is easily taken for one.
  const signed = (scale: Scale): AxisTick[] =>
    all.map((tick) => ({ ...tick, value: (tick.at > placeOnScale(scale, 0) ? -1 : 1) * Math.abs(tick.value) }));
  const first = agreeing(signed(rough), rough, 2 * OFF_TICK * size);
  if (first.length < FEWEST_TICKS) return undefined;
  const better = scaleThrough(first, logarithmic);
  const ticks = agreeing(signed(better), better, OFF_TICK * size + 0.5);
  if (ticks.length < FEWEST_TICKS || !areRound(ticks, logarithmic)) return undefined;
  const bounds = boundsOf(ticks.map(({ label }) => label));
  const step = heightOf(bounds) / (ticks.length - 1);
  const voters = all.filter(({ at }) => at > bounds.top - step && at < bounds.bottom + step);
  if (ticks.length < MAJORITY * voters.length) return undefined;
  return {
    ...bounds,
    ticks,
    scale: scaleThrough(ticks, logarithmic),
    unit,
    size: median(ticks.map(({ label }) => label.size)),
  };
}

function axesIn(column: NumberLabel[]): Axis[] {
  const axes: Axis[] = [];
  readThousands(column);
  for (let index = 0; index + 1 < column.length; index++) {
    const [upper, lower] = [column[index], column[index + 1]];
    const [high, low] = [upper.amount, lower.amount];
    if (high.value >= 0 && high.value <= low.value && high.unit === low.unit) continue;
    const near = column.slice(Math.max(0, index - MOST_TICKS), index + MOST_TICKS + 2);
    const seeds = [
      [upper, lower],
      [upper, column[index + 2] ?? lower],
    ];
    const fits = [false, true].flatMap((logarithmic) =>
      seeds.flatMap((seed) => axisThrough(seed, near, logarithmic) ?? []),
    );
    const axis = bestOf(fits, ({ ticks }) => ticks.length);
    if (!axis) continue;
    if (axis.ticks.length <= MOST_TICKS) axes.push(axis);
    index = Math.max(index, column.indexOf(axis.ticks[axis.ticks.length - 1].label, index));
  }
  return axes;
}

/** Those with the most ticks first. The labels are in the frame's coordinates. */
export function findAxes(labels: Label[], frame: Frame, page: Frame): Axis[] {
  const numbers = labels.map((label) => withPowerRead({ ...label }, frame, page)).filter(isNumber);
  const edges = frame.turned
    ? [centreX]
    : [({ right }: Rect): number => right, ({ left }: Rect): number => left, centreX];
  const columns = edges.flatMap((edgeOf) =>
    splitWhere(
      numbers.toSorted((a, b) => edgeOf(a) - edgeOf(b)),
      (before, label) => edgeOf(label) - edgeOf(before) > OFF_EDGE * label.size,
    ),
  );
  const taken = new Set<Label>();
  return columns
    .filter(({ length }) => length >= FEWEST_TICKS)
    .flatMap((column) => axesIn(column.sort((a, b) => a.top - b.top)))
    .sort((a, b) => b.ticks.length - a.ticks.length)
    .filter(({ ticks }) => {
      if (ticks.some(({ label }) => taken.has(label))) return false;
      for (const { label } of ticks) taken.add(label);
      return true;
    });
}
