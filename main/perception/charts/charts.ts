/** Finds the charts of a page and measures their values. See docs/charts.md. */
import type { Chart } from '../../page/chart.ts';
import { heightOf, type Rect, shareInside, toRect } from '../../page/rect.ts';
import { median } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import { findAxes } from './axes.ts';
import { areBareBars, bareBarPlots, bareLinePlots } from './bare.ts';
import { withCrowdedTicksRead } from './crowded-ticks.ts';
import { findDiscs } from './discs.ts';
import { type Frame, frameOf } from './frame.ts';
import { labelsIn } from './labels.ts';
import { findPaintPatches } from './patches.ts';
import { readPie } from './pies.ts';
import { type Plot, plotsOf } from './plot.ts';
import { paintInBars, type PlotSurvey, readPlot, survey } from './plotted.ts';

/** What a plot with no axis must pass, before and after it is read. */
interface Checks {
  before?: (found: PlotSurvey) => boolean;
  after?: (chart: Chart, found: PlotSurvey) => boolean;
}

/** Each way up. A dashboard has fewer. */
const MOST_AXES = 24;

function plotsWithAxes(scene: ReadScene, frames: Frame[]): Plot[] {
  const labels = scene.segments
    .filter(({ text, turned }) => !turned && /\d/.test(text) && !/\p{L}{6}/u.test(text))
    .flatMap(labelsIn);
  return frames.flatMap((frame) => {
    const axes = findAxes(
      labels.map((label) => frame.fromPage(label)),
      frame,
      frames[0],
    );
    return plotsOf(axes.slice(0, MOST_AXES), frame);
  });
}

/** With no axis, a line must have a height at nearly every label, and end where they do. */
function isBareLine({ series }: Chart, { level }: PlotSurvey): boolean {
  return series.every(({ points, ranking = points, course }) => !course && ranking.length >= 0.8 * level.length);
}

export async function findCharts(given: ReadScene): Promise<Chart[]> {
  const scene = { ...given, segments: await withCrowdedTicksRead(given) };
  const frames = [false, true].map((turned) => frameOf(scene.pixels, turned));
  const [page] = frames;
  const charts: Chart[] = [];
  const claimed: Rect[] = [];
  const isFree = (rect: Rect): boolean =>
    claimed.every((other) => Math.max(shareInside(rect, other), shareInside(other, rect)) < 0.5);
  const placeOf = (plot: Plot): Rect => plot.frame.toPage(plot);

  async function readPlots(plots: Plot[], { before = () => true, after = () => true }: Checks = {}): Promise<void> {
    const surveys: PlotSurvey[] = [];
    for (const plot of plots.filter((one) => isFree(placeOf(one)))) {
      await scene.pause();
      const found = await survey(plot, scene);
      if (found) surveys.push(found);
    }
    for (const found of surveys.filter(before).sort((a, b) => paintInBars(b) - paintInBars(a))) {
      const chart = isFree(placeOf(found.plot)) ? await readPlot(found, scene) : undefined;
      if (!chart || !after(chart, found)) continue;
      charts.push(chart);
      claimed.push(placeOf(found.plot));
    }
  }

  await readPlots(plotsWithAxes(scene, frames));
  const patches = (await findPaintPatches(scene.pixels, scene.pause)).filter((patch) =>
    claimed.every((plot) => shareInside(patch, plot) < 0.5),
  );
  for (const disc of findDiscs(patches, page)) {
    await scene.pause();
    const pie = readPie(disc, scene, page);
    if (!pie) continue;
    charts.push(pie);
    claimed.push(toRect(pie.box));
  }
  const size = median(scene.segments.map(heightOf));
  if (size > 0)
    await readPlots(
      frames.flatMap((frame) => bareBarPlots(patches, frame, size)),
      { before: areBareBars },
    );
  await readPlots(bareLinePlots(scene.segments, page), { after: isBareLine });

  if (charts.length > 0)
    await scene.trace?.(
      'charts',
      scene.pixels,
      charts.flatMap(({ box, type, series }) => [
        { box, label: type, colour: 'purple' },
        ...series.flatMap(({ points }) =>
          points.map((point) => ({
            box: point.box,
            label: `${point.label} ${point.value}`,
            colour: point.printed ? 'green' : 'red',
          })),
        ),
      ]),
    );
  return charts.sort((a, b) =>
    Math.abs(a.box.y - b.box.y) < Math.min(a.box.height, b.box.height) / 2 ? a.box.x - b.box.x : a.box.y - b.box.y,
  );
}
