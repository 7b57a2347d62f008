/** Gives marks their values: the printed one where the geometry bears it out, and otherwise the measured one. */
import type { ChartPoint, Series } from '../../page/chart.ts';
import { toHex } from '../../page/colour.ts';
import { centreX, centreY, heightOf, overlapY, toBox, widthOf } from '../../page/rect.ts';
import { bestOf, groupBy, shareOf, sumOf } from '../../page/statistics.ts';
import { valueIn } from './amounts.ts';
import { courseOf } from './course.ts';
import type { NumberLabel } from './labels.ts';
import type { Gauge, Plot } from './plot.ts';
import { largestAgreement, scaleThrough, valueOnScale } from './scale.ts';
import type { Timeline } from './timeline.ts';
import type { Track, TrackMark } from './tracks.ts';

/** In heights of the text: how far beyond its mark a printed value may stand. */
const PRINTED_GAP = 2.2;
/** In pixels: marks whose sizes differ by less are equal. */
const SAME_SIZE = 2;

/** The numbers on or at a mark, the nearest first. */
function printedAt(mark: TrackMark, numbers: NumberLabel[], size: number): NumberLabel[] {
  const distanceTo = (label: NumberLabel): number =>
    3 * Math.abs(centreX(label) - centreX(mark)) + Math.abs(centreY(label) - mark.end);
  const reachOf = (label: NumberLabel): number =>
    widthOf(mark) > 4 ? Math.max(widthOf(mark), size) / 2 : widthOf(label) / 2 + 1.5 * size;
  return numbers
    .filter(
      (label) =>
        Math.abs(centreX(label) - centreX(mark)) < reachOf(label) && overlapY(label, mark) > -PRINTED_GAP * size,
    )
    .sort((a, b) => distanceTo(a) - distanceTo(b));
}

const measure = ({ start, end }: Pick<TrackMark, 'start' | 'end'>, { scale }: Gauge): number =>
  valueOnScale(scale, end) - (start === undefined ? 0 : valueOnScale(scale, start));

const perPixel = ({ scale }: Gauge, y: number): number =>
  Math.abs(valueOnScale(scale, y - 0.5) - valueOnScale(scale, y + 0.5));

/** The power of ten nearest to the worth of a pixel. */
const stepAt = (gauge: Gauge, y: number): number => 10 ** Math.round(Math.log10(perPixel(gauge, y)));

export const roundTo = (value: number, step: number): number =>
  Number((Math.round(value / step) * step).toPrecision(12)) + 0;

/** The scale that the printed values make, in a chart with no axis. */
export function gaugeFromPrinted(tracks: Track[], numbers: NumberLabel[], plot: Plot): Gauge | undefined {
  const isStacked = tracks.some(({ marks }) => marks.some(({ start }) => start !== undefined));
  const anchors = tracks.flatMap(({ marks }) =>
    marks.flatMap((mark) => {
      const at = mark.start === undefined ? mark.end : (plot.base ?? plot.bottom) - heightOf(mark);
      // Above a stack stands its total.
      const own = printedAt(mark, numbers, plot.size).find(
        (label) => !isStacked || overlapY(label, mark) > label.size / 2,
      );
      return own ? [{ at, value: own.amount.value, unit: own.amount.unit }] : [];
    }),
  );

  const agreed = largestAgreement(anchors, false, SAME_SIZE + 0.5);
  if (agreed.length < Math.max(3, 0.6 * anchors.length)) return undefined;
  const [unit] = bestOf(
    groupBy(agreed, (anchor) => anchor.unit),
    ([, group]) => group.length,
  ) ?? [''];
  return { scale: scaleThrough(agreed, false), unit, doubt: 2 };
}

/** A printed number that the mark's size bears out. */
function confirmed(mark: TrackMark, gauge: Gauge, near: NumberLabel[], size: number): NumberLabel | undefined {
  const slack = (gauge.doubt + Math.max(1.5, size / 6)) * perPixel(gauge, mark.end);
  const readings = near.flatMap((label) => {
    const { grouped } = label.amount;
    return grouped ? [label, { ...label, amount: { ...label.amount, value: grouped, step: 1 } }] : [label];
  });
  return readings.find(
    ({ amount }) => Math.abs(valueIn(amount, gauge.unit) - measure(mark, gauge)) <= slack + amount.step / 2,
  );
}

export function confirmedCount({ marks }: Track, gauge: Gauge, numbers: NumberLabel[], size: number): number {
  return marks.filter((mark) => confirmed(mark, gauge, printedAt(mark, numbers, size), size)).length;
}

const pointOf = (mark: TrackMark, { frame }: Plot): Pick<ChartPoint, 'label' | 'box'> => ({
  label: mark.label,
  box: toBox(frame.toPage(mark)),
});
const named = ({ entry, colour }: Track): Pick<Series, 'name' | 'colour'> => ({
  name: entry?.name ?? '',
  colour: toHex(colour),
});

export function measuredSeries(
  track: Track,
  gauge: Gauge,
  numbers: NumberLabel[],
  plot: Plot,
  timeline: Timeline,
): Series {
  const near = track.marks.map((mark) => printedAt(mark, numbers, plot.size));
  const printed = track.marks.map((mark, index) => confirmed(mark, gauge, near[index], plot.size));
  const isLabelled = shareOf(printed, Boolean) >= 0.5;
  const points = track.marks.map((mark, index): ChartPoint => {
    const [label, [other]] = [printed[index], near[index].filter((one) => !printed.includes(one))];
    const isSure = label && !label.letters.some(({ doubtful }) => doubtful);
    if (isSure) return { ...pointOf(mark, plot), value: valueIn(label.amount, gauge.unit), printed: label.text };
    const isDisputed =
      isLabelled && !label && other && track.shape === 'bar' && mark.start === undefined && near[index].length === 1;
    return {
      ...pointOf(mark, plot),
      value: roundTo(measure(mark, gauge), stepAt(gauge, mark.end)),
      ...(isDisputed && { disputed: other.text }),
    };
  });
  const { logarithmic } = gauge.scale;
  const doubt =
    gauge.doubt + (track.shape === 'bar' ? 0 : 1) + (track.marks.some(({ start }) => start !== undefined) ? 1 : 0);
  const margin =
    (doubt * perPixel(gauge, plot.top) + stepAt(gauge, plot.top) / 2) /
    (logarithmic ? valueOnScale(gauge.scale, plot.top) : 1);
  const course =
    track.samples &&
    courseOf(track.samples, heightOf(plot), (x, y) => ({
      ...pointOf({ left: x - 2, right: x + 2, top: y - 2, bottom: y + 2, end: y, label: timeline.nameAt(x) }, plot),
      value: roundTo(valueOnScale(gauge.scale, y), stepAt(gauge, y)),
    }));
  return {
    ...named(track),
    ...(gauge.unit && { unit: gauge.unit }),
    margin: Number(margin.toPrecision(1)),
    ...(logarithmic && { logarithmic }),
    ...(gauge === plot.axes[1] && { secondAxis: true }),
    points,
    ...(course && { course }),
  };
}

/** With no scale, the marks can only be put in order of size. */
export function rankedSeries(track: Track, all: Track[], plot: Plot): Series {
  const sizeOf = ({ start, end }: TrackMark): number => (start ?? plot.base ?? plot.bottom) - end;
  const sizes = all.flatMap(({ marks }) => marks.map(sizeOf));
  const rankOf = (mark: TrackMark): number => 1 + sumOf(sizes, (size) => Number(size > sizeOf(mark) + SAME_SIZE));
  return {
    ...named(track),
    points: [],
    ranking: track.marks.map((mark) => ({ ...pointOf(mark, plot), rank: rankOf(mark) })),
  };
}
