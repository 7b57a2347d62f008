/** Reads one plot: its bars, lines and areas, with their categories, legend and values. */
import type { Chart } from '../../page/chart.ts';
import {
  areaOf,
  boundsOf,
  byLeft,
  byTop,
  centreX,
  centreY,
  grown,
  heightOf,
  onSameRow,
  type Rect,
  shareInside,
  toBox,
  widthOf,
} from '../../page/rect.ts';
import { shareOf, sumOf } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { AxisTick } from './axes.ts';
import { type BarPart, findBars } from './bars.ts';
import { type Category, levelCategories, readCategories } from './categories.ts';
import { type Curve, follow } from './curves.ts';
import { frameOf, holdsSpot } from './frame.ts';
import { isNumber, type Label, labelsNear, type NumberLabel } from './labels.ts';
import { type Entry, findLegend } from './legend.ts';
import { isTinted, paintIn, pensOf, strokesOf } from './pens.ts';
import type { Gauge, Plot } from './plot.ts';
import { placeOnScale } from './scale.ts';
import { timelineOf } from './timeline.ts';
import { freeOf, titleBeside, titleOver, titleUnder } from './titles.ts';
import { barTracks, curveTracks, type Track } from './tracks.ts';
import { confirmedCount, gaugeFromPrinted, measuredSeries, rankedSeries } from './values.ts';

/** A plot with what is cheap to find in it. */
export interface PlotSurvey {
  plot: Plot;
  bars: BarPart[][];
  /** Those around it, on the page and in the plot's frame. */
  labels: Label[];
  framed: Label[];
  level: Category[];
}

/** In heights of the text: how far from its plot a chart's texts may be. */
const SURROUNDINGS = 30;

/** A column of a table may hold round, falling numbers too. Each then has more text on its line. */
function isTable(plot: Plot, labels: Label[]): boolean {
  const inside = labels.filter((label) => centreX(label) > plot.left && centreX(label) < plot.right);
  const hasNeighbour = ({ label }: AxisTick): boolean =>
    inside.some((other) => other.text !== label.text && Math.abs(centreY(other) - centreY(label)) < plot.size / 4);
  return !plot.frame.turned && plot.axes.length > 0 && shareOf(plot.axes[0].ticks, hasNeighbour) > 0.8;
}

export async function survey(found: Plot, scene: ReadScene): Promise<PlotSurvey | undefined> {
  const { frame, size, axes } = found;
  const labels = labelsNear(scene.segments, grown(frame.toPage(found), SURROUNDINGS * size));
  const framed = labels.map((label) => frame.fromPage(label));
  if (isTable(found, framed)) return undefined;
  const level = levelCategories(found, framed);
  if (!found.ruled && level.length < 2) return undefined;
  const plot = { ...found };
  if (!plot.ruled && level.length > 1)
    plot.right = Math.min(plot.right, 2 * level[level.length - 1].at - level[level.length - 2].at);
  // Marks may go below the lowest tick, as far as the labels.
  const foot = Math.min(...level.map(({ top }) => top)) - size / 2;
  if (axes.length > 0 && level.length > 0 && foot > plot.bottom + 1.5 * size) plot.bottom = foot;
  return { plot, bars: await findBars(plot, scene.pause), labels, framed, level };
}

/** Of two readings of one chart, upright and turned, the true one has more paint in bars. */
export const paintInBars = ({ bars }: PlotSurvey): number => sumOf(bars.flat(), areaOf);

async function findCurves(
  { plot, bars, framed }: PlotSurvey,
  legend: Entry[],
  unused: Entry[],
  scene: ReadScene,
): Promise<Curve[]> {
  const { size, ground, axes } = plot;
  const step = axes.length > 0 ? heightOf(axes[0]) / (axes[0].ticks.length - 1) : 0;
  const top = Math.min(plot.top - size / 2, (axes[0]?.top ?? Infinity) - 0.8 * step);
  const area = { ...plot, top, bottom: plot.bottom + size / 3 };
  const swatches = legend.map(({ swatch }) => grown(swatch, size / 2));
  const columns = await paintIn(plot, area, { swatches, texts: framed, parts: bars.flat() }, scene.pause);
  const pens = pensOf(columns, unused, ground);
  const zero = axes.length > 0 ? placeOnScale(axes[0].scale, 0) : Infinity;
  const curves: Curve[] = [];
  for (const pen of pens) {
    await scene.pause();
    const curve = follow(pen, strokesOf(pen, pens, columns, ground), plot, zero);
    // A level line that nothing names is a threshold or a border.
    const heights = curve?.samples.map(({ y }) => y).sort((a, b) => a - b) ?? [];
    const isLevel = heights[heights.length - 1] - heights[0] < size / 2;
    const isStray =
      bars.length > 0 && (curve?.filled || heights.length < 0.5 * columns.length || !isTinted(pen, ground));
    if (curve && (pen.entry || !(isLevel || isStray))) curves.push(curve);
  }
  const longest = Math.max(...curves.map(({ samples }) => samples.length));
  // A short line that nothing names is an arrow drawn on the chart, or noise.
  return curves.filter(({ entry, samples }) => entry ?? samples.length > 0.45 * longest);
}

/** Undefined where nothing shows which of two axes it belongs to. */
function gaugeOf(
  track: Track,
  tracks: Track[],
  { axes, size }: Plot,
  numbers: NumberLabel[],
  titles: string[],
): Gauge | undefined {
  if (axes.length < 2) return axes[0];
  const [first, second] = axes.map((axis) => confirmedCount(track, axis, numbers, size));
  if (Math.abs(first - second) >= 2) return axes[first > second ? 0 : 1];
  const name = track.entry?.name;
  const named = axes.filter((_, index) => name && titles[index].includes(name));
  if (named.length === 1) return named[0];
  if (name && /右|right|secondary|次坐标/i.test(name)) return axes[1];
  if (name && /左|left/i.test(name)) return axes[0];
  // By custom, bars go with the first axis and the line over them with the second.
  if (tracks.some(({ shape }) => shape === 'bar') && tracks.some(({ shape }) => shape !== 'bar'))
    return axes[track.shape === 'bar' ? 0 : 1];
  return undefined;
}

function typeOf(tracks: Track[]): Chart['type'] {
  const shapes = new Set(tracks.map(({ shape }) => shape));
  if (shapes.has('bar')) return shapes.size > 1 ? 'bar and line' : 'bar';
  return shapes.has('area') ? 'area' : 'line';
}

/** Undefined where it holds no bars and no line. */
export async function readPlot(surveyed: PlotSurvey, scene: ReadScene): Promise<Chart | undefined> {
  const { plot, bars, labels, framed, level } = surveyed;
  const { frame, size, axes } = plot;
  if (frame.turned && bars.length === 0) return undefined;
  const onPage = (rects: Rect[]): Rect[] => rects.map((rect) => frame.toPage(rect));
  const parts = onPage(bars.flat());
  const ticks = onPage(axes.flatMap((axis) => axis.ticks.map(({ label }) => label)));
  const isOn = (label: Rect, rects: Rect[]): boolean => rects.some((rect) => shareInside(label, grown(rect, 2)) > 0.5);
  const names = labels.filter((label) => !isOn(label, [...ticks, ...parts, ...onPage(frame.turned ? level : [])]));
  const legend = findLegend(
    boundsOf(onPage([plot, ...axes, ...level])),
    names,
    size,
    frameOf(scene.pixels, false),
  ).filter(
    ({ swatch }) =>
      !isOn(
        swatch,
        [...parts, ...scene.segments.filter(({ turned }) => turned)].map((part) => grown(part, 2)),
      ),
  );
  const inRow = level.filter((category) => !isOn(frame.toPage(category), legend));
  const barNames = new Set(barTracks(bars, inRow, timelineOf([], size), legend, plot).map(({ entry }) => entry));
  const curves = frame.turned
    ? []
    : await findCurves(
        surveyed,
        legend,
        legend.filter((entry) => !barNames.has(entry)).sort((a, b) => (onSameRow(a, b) ? byLeft(a, b) : byTop(a, b))),
        scene,
      );
  if (bars.length + curves.length === 0) return undefined;

  const categories = await readCategories(scene, plot, inRow);
  const timeline = timelineOf(categories, size);
  const tracks = [
    ...barTracks(bars, categories, timeline, legend, plot), // The noise round the edges of bars makes a restless line that nothing names.
    ...curveTracks(curves, categories, plot).filter(({ entry, samples }) => entry ?? !(samples && bars.length > 0)),
  ];
  if (tracks.length === 0 || (categories.length < 2 && !plot.ruled)) return undefined;

  const body = boundsOf(onPage([plot, ...axes, ...categories, ...bars.flat()]));
  const entries = tracks.flatMap(({ entry }) => entry ?? []);
  const free = freeOf(labels, [body, ...legend]);
  const title =
    titleOver(boundsOf([body, ...entries.filter((entry) => centreY(entry) < body.top)]), free, size, 10 * size) ??
    titleOver(body, free, size, 10 * size);
  const [left, right] = (['left', 'right'] as const).map((side) => titleBeside(body, scene.segments, size, side));
  const under = titleUnder(body, free, size);
  const [valueTitle, categoryTitle] = frame.turned ? [under, left] : [left, under];

  const inside = grown(boundsOf([plot, ...bars.flat()]), size, frame.turned ? widthOf(plot) : 3 * size);
  const spoken = [...ticks, ...legend, ...onPage(categories)];
  const numbers = framed
    .filter(isNumber)
    .filter((label) => holdsSpot(inside, centreX(label), centreY(label)) && !isOn(frame.toPage(label), spoken));
  const printed = axes.length === 0 ? gaugeFromPrinted(tracks, numbers, plot) : undefined;
  const series = tracks.map((track) => {
    const gauge = printed ?? gaugeOf(track, tracks, plot, numbers, [left?.text ?? '', right?.text ?? '']);
    return gauge
      ? measuredSeries(track, gauge, numbers, plot, timeline)
      : rankedSeries(track, axes.length > 0 ? [track] : tracks, plot);
  });
  return {
    kind: 'chart',
    box: toBox(boundsOf([body, ...entries, ...[title, left, under].flatMap((label) => label ?? [])])),
    confidence: axes.length > 0 ? 0.95 : printed ? 0.9 : 0.7,
    type: typeOf(tracks),
    ...(frame.turned && { horizontal: true }),
    ...(tracks.some(({ marks }) => marks.some(({ start }) => start !== undefined)) && { stacked: true }),
    ...(title && { title: title.text }),
    ...(valueTitle && { valueTitle: valueTitle.text }),
    ...(categoryTitle && { categoryTitle: categoryTitle.text }),
    series,
  };
}
