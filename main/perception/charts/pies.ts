/** Reads a pie or a ring: each slice's name, from the legend or from a label at it, and its share. */
import type { Chart, ChartPoint } from '../../page/chart.ts';
import { colourNameOf } from '../../page/colour.ts';
import { boundsOf, centreX, centreY, grown, type Rect, shareInside, toBox } from '../../page/rect.ts';
import { bestOf, median, shareOf } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import { type Disc, distanceFrom, spotAt } from './discs.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { type Label, labelsNear } from './labels.ts';
import { type Entry, entryFor, findLegend } from './legend.ts';
import { turnBetween } from './paint.ts';
import { type Slice, slicesOf } from './slices.ts';
import { freeOf, titleOver } from './titles.ts';
import { roundTo } from './values.ts';

const PERCENTAGE = /[(（]?(\d{1,3}(?:[.,]\d{1,2})?) ?[%％][)）]?/;
/** In degrees: how far a label may stand from the middle of its slice. */
const OFF_MIDDLE = 22;
/** In pixels. With no names, only a large disc of several slices is surely a chart. */
const UNNAMED = { radius: 60, slices: 3 };

const middleOf = ({ from, to }: Slice): number => (from + to) / 2;
const percentOf = ({ from, to }: Slice): number => (to - from) / 3.6;
const withoutPercentage = (text: string): string =>
  text.replace(PERCENTAGE, '').replace(/^[\s:：,，;]+|[\s:：,，;]+$/g, '');

/** How far a label is from the middle of a slice, in degrees. Infinite where it cannot be that slice's. */
function offset(label: Label, slice: Slice, disc: Disc): number {
  const nearest: [number, number] = [Math.min(Math.max(disc.x, label.left), label.right), centreY(label)];
  const centre: [number, number] = [centreX(label), centreY(label)];
  const distance = distanceFrom(disc, nearest);
  if (distance > 1.5 * disc.radius + 3 * label.size || distanceFrom(disc, centre) < disc.hole) return Infinity;
  const turnTo = ([x, y]: number[]): number =>
    turnBetween((Math.atan2(x - disc.x, disc.y - y) * 180) / Math.PI + 360, middleOf(slice) + 360);
  // A label beside the disc starts at its slice, often at the end of a level leader line.
  const level = Math.sqrt(Math.max(0, (1.1 * disc.radius) ** 2 - (centre[1] - disc.y) ** 2));
  const elbow = [disc.x + Math.sign(centre[0] - disc.x) * level, centre[1]];
  const turn = Math.min(turnTo(centre), ...(distance > disc.radius ? [turnTo(nearest), turnTo(elbow) + 3] : []));
  return turn > OFF_MIDDLE ? Infinity : turn + (10 * Math.max(0, distance - disc.radius)) / disc.radius;
}

/** The nearest pairs first, each label once. */
function matched(slices: Slice[], labels: Label[], cost: (label: Label, slice: Slice) => number): Map<Slice, Label> {
  const pairs = slices.flatMap((slice) => labels.map((label) => ({ slice, label, cost: cost(label, slice) })));
  const found = new Map<Slice, Label>();
  for (const { slice, label } of pairs.filter((pair) => pair.cost < Infinity).sort((a, b) => a.cost - b.cost))
    if (!found.has(slice) && ![...found.values()].includes(label)) found.set(slice, label);
  return found;
}

/** An entry that two slices match names neither. */
function entriesOf(slices: Slice[], legend: Entry[], ground: number): (Entry | undefined)[] {
  const entries = slices.map(({ colour }) => entryFor(colour, legend, ground));
  return entries.map((entry) => (entries.indexOf(entry) === entries.lastIndexOf(entry) ? entry : undefined));
}

function boxOf(slice: Slice, disc: Disc): Rect {
  const spots = evenlySpaced(slice.from, slice.to, 24).flatMap((angle) =>
    [disc.hole, disc.radius].map((radius) => spotAt(disc, angle, radius)),
  );
  return boundsOf(spots.map(([x, y]) => ({ left: x, top: y, right: x + 1, bottom: y + 1 })));
}

export function readPie(disc: Disc, scene: ReadScene, page: Frame): Chart | undefined {
  const slices = slicesOf(disc, page);
  if (slices.length === 0) return undefined;
  const body = grown({ left: disc.x, top: disc.y, right: disc.x, bottom: disc.y }, disc.radius);
  const labels = labelsNear(scene.segments, grown(body, 3 * disc.radius));
  const size = median(labels.map((label) => label.size));
  const outside = labels.filter((label) => distanceFrom(disc, [centreX(label), centreY(label)]) > disc.radius);
  const legend = findLegend(grown(body, disc.radius / 2), outside, size, page).filter(
    ({ swatch }) => distanceFrom(disc, [centreX(swatch), centreY(swatch)]) > disc.radius + 1,
  );
  const entries = entriesOf(slices, legend, disc.ground);
  const loose = labels.filter((label) => !legend.some((entry) => shareInside(label, entry) > 0.5));
  const named = matched(
    slices,
    loose.filter(({ text, amount }) => (!amount || /^\d{4}$/.test(text)) && withoutPercentage(text)),
    (label, slice) => offset(label, slice, disc),
  );
  // In percentage points: a pixel and a half at each edge.
  const margin = 300 / (Math.PI * (disc.radius + Math.max(disc.hole, 0.4 * disc.radius)));
  const step = margin < 0.5 ? 0.1 : 1;
  const isNamed = shareOf(entries, Boolean) >= 0.5;

  const points = slices.map((slice, index): ChartPoint => {
    const name = entries[index]?.name ?? (isNamed ? undefined : named.get(slice)?.text);
    const texts = [
      name ?? '',
      ...loose
        .filter((label) => offset(label, slice, disc) < Infinity && !label.letters.some(({ doubtful }) => doubtful))
        .map(({ text }) => text),
    ];
    const printed = texts.flatMap((text) => PERCENTAGE.exec(text)?.[1].replace(',', '.') ?? []);
    const offOf = (digits: string): number => Math.abs(Number(digits) - percentOf(slice));
    const sure = bestOf(
      printed.filter((digits) => offOf(digits) < margin + 0.7),
      (digits) => -offOf(digits),
    );
    const point = {
      label: name ? withoutPercentage(name) : `(${colourNameOf(slice.colour)})`,
      box: toBox(boxOf(slice, disc)),
    };
    if (sure) return { ...point, value: Number(sure), printed: `${sure}%` };
    return {
      ...point,
      value: roundTo(percentOf(slice), step),
      ...(printed.length === 1 && percentOf(slice) > 12 && { disputed: `${printed[0]}%` }),
    };
  });
  const known = slices.filter((slice, index) => entries[index] ?? named.get(slice) ?? points[index].printed).length;
  const isLarge = disc.radius >= UNNAMED.radius && slices.length >= UNNAMED.slices;
  if (known < Math.max(2, 0.6 * slices.length) && !isLarge) return undefined;

  const whole = boundsOf([body, ...entries.flatMap((entry) => entry ?? []), ...(isNamed ? [] : named.values())]);
  const free = freeOf(outside, [
    ...legend,
    ...(isNamed ? loose.filter(({ text }) => points.some(({ label }) => text.startsWith(label))) : named.values()),
  ]);
  const title = titleOver(whole, free, size, 2 * disc.radius) ?? titleOver(body, free, size, 2 * disc.radius);
  return {
    kind: 'chart',
    box: toBox(boundsOf(title ? [whole, title] : [whole])),
    confidence: known >= 2 ? 0.95 : 0.7,
    type: disc.hole > 0 ? 'ring' : 'pie',
    ...(title && { title: title.text }),
    series: [{ name: '', unit: '%', margin: Number((margin + step / 2).toPrecision(1)), points }],
  };
}
