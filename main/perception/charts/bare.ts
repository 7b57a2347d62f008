/** Finds the plots that have no axis to read: bars by their common base, and lines by the row of labels under them. */
import { apart, chromaOf } from '../../page/colour.ts';
import {
  boundsOf,
  byLeft,
  centreX,
  centreY,
  grown,
  heightOf,
  type Rect,
  RowIndex,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { median, shareOf, splitWhere } from '../../page/statistics.ts';
import type { Segment } from '../layout/segment.ts';
import { gapsOf } from './categories.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { hueOn, LEAST_TINT, SAME_PAINT, tintOf, turnBetween, usualColour } from './paint.ts';
import type { PaintPatch } from './patches.ts';
import { groundIn, paperBehind, type Plot } from './plot.ts';
import type { PlotSurvey } from './plotted.ts';

interface Hit {
  y: number;
  colour: number;
}

const PROBES = 12;
const FEWEST_BARS = 3;
const FEWEST_POINTS = 4;
const MOST_PLOTS = 8;
/** In heights of the text. */
const TALLEST_PLOT = 40;

function barPlot(bars: PaintPatch[], frame: Frame, size: number): Plot {
  const bounds = boundsOf(bars);
  const feet = bars.map((bar) => {
    let y = bar.bottom - 1;
    while (y < bar.bottom + 2 * bar.stride && apart(frame.at(centreX(bar), y), bar.colour) <= SAME_PAINT) y++;
    return y;
  });
  const base = median(feet);
  // A short bar at either end is too small to be a patch.
  const reach = 1.5 * median(gapsOf(bars.map(centreX)));
  const rect = {
    left: Math.max(0, Math.floor(bounds.left - reach)),
    right: Math.min(frame.width, bounds.right + reach),
    top: bounds.top,
    bottom: base,
  };
  const paper = usualColour(evenlySpaced(bounds.left, bounds.right, 15).map((x) => frame.at(x, base + size / 2)));
  return { ...rect, frame, size, base, paper, ground: groundIn(rect, frame, paper), axes: [], ruled: false };
}

/** Rows of blocks that share a base and a width, and differ in height. */
export function bareBarPlots(patches: PaintPatch[], frame: Frame, size: number): Plot[] {
  const blocks = patches.filter(({ fill }) => fill > 0.7).map((patch) => frame.fromPage(patch));
  const stride = patches[0]?.stride ?? 0;
  return splitWhere(
    blocks.sort((a, b) => a.bottom - b.bottom),
    (before, block) => block.bottom - before.bottom > stride,
  )
    .flatMap((row) =>
      splitWhere(
        row.sort(byLeft),
        (before, block) =>
          block.left - before.right > 6 * widthOf(block) + 2 * size ||
          widthOf(block) > 3 * widthOf(before) ||
          widthOf(before) > 3 * widthOf(block),
      ),
    )
    .filter((bars) => {
      const heights = bars.map(heightOf);
      return bars.length >= FEWEST_BARS && Math.max(...heights) > Math.max(4 * size, 1.1 * Math.min(...heights));
    })
    .slice(0, MOST_PLOTS)
    .map((bars) => barPlot(bars, frame, size));
}

/** With no axis to vouch for them, bars must each have a label, be evenly spaced, hold no words and lie in no track. */
export function areBareBars({ plot, bars, level, framed }: PlotSurvey): boolean {
  if (bars.length < FEWEST_BARS || level.length < 2) return false;
  const stacks = bars.map(boundsOf);
  const gaps = gapsOf(level.map(({ at }) => at));
  const isEven = shareOf(gaps, (gap) => Math.abs(gap - median(gaps)) < 0.15 * gap) > 0.7;
  const isLabelled =
    shareOf(stacks, (stack) => level.some(({ at }) => Math.abs(at - centreX(stack)) < median(gaps) / 2)) > 0.8;
  const isWordy = framed.some(
    (label) => !label.amount && label.text.length > 1 && stacks.some((stack) => shareInside(label, stack) > 0.5),
  );
  const hasTrack = (stack: Rect): boolean => {
    const [beyond, beside] = [stack.left + 0.3 * widthOf(stack), stack.left - 3].map((x) =>
      evenlySpaced(stack.top - 4 * plot.size, stack.top - 3, 7).map((y) => plot.frame.at(x, y)),
    );
    return apart(usualColour(beyond, 3), usualColour(beside, 3)) > 5 && apart(usualColour(beyond, 3), plot.ground) > 5;
  };
  const lengths = new Set(stacks.map((stack) => Math.round(heightOf(stack) / 4)));
  return isEven && isLabelled && !isWordy && lengths.size >= FEWEST_BARS && shareOf(stacks, hasTrack) < 0.4;
}

/** The upper edge of the first strong colour above a place. */
function paintAbove(x: number, from: number, limit: number, page: Frame): Hit | undefined {
  const isStrong = (y: number): boolean =>
    chromaOf(page.at(x, y)) > 2 * LEAST_TINT && tintOf(page.at(x, y), page.at(x, from)) > 2 * LEAST_TINT;
  let y = Math.floor(from);
  while (y > limit && !isStrong(y)) y--;
  const colour = page.at(x, y);
  while (y > limit && isStrong(y)) y--;
  return y > limit ? { y, colour } : undefined;
}

/** Stops at the second column that has none. No word stands between a line and its labels. */
function hitsAbove(row: Rect, size: number, words: RowIndex<Rect>, page: Frame): Hit[] {
  const hits: Hit[] = [];
  const highest = Math.max(0, row.top - TALLEST_PLOT * size);
  for (const [index, x] of evenlySpaced(row.left + 2 * size, row.right - 2 * size, PROBES).entries()) {
    const above = words.near({ left: x - size, right: x + size, top: highest, bottom: row.top - size }, 0, 0);
    const hit = paintAbove(x, row.top - 2, Math.max(highest, ...above.map(({ bottom }) => bottom)), page);
    if (hit) hits.push(hit);
    if (index - hits.length >= 1) return [];
  }
  return hits;
}

/** Rows of evenly spaced labels with one hue above all of them and between them. */
export function bareLinePlots(segments: Segment[], page: Frame): Plot[] {
  const short = segments
    .filter(({ text, turned }) => !turned && text.length <= 12)
    .sort((a, b) => centreY(a) - centreY(b));
  const rows = splitWhere(short, (before, label) => centreY(label) - centreY(before) > heightOf(label) / 3).filter(
    ({ length }) => length >= FEWEST_POINTS,
  );
  const plots: Plot[] = [];
  let words: RowIndex<Rect> | undefined;
  for (const row of rows) {
    const places = row.sort(byLeft).map(centreX);
    const [gaps, size, bounds] = [gapsOf(places), median(row.map(heightOf)), boundsOf(row)];
    const pitch = median(gaps);
    if (plots.length >= MOST_PLOTS || shareOf(gaps, (gap) => Math.abs(gap - pitch) < 0.05 * pitch + 1) < 0.9) continue;
    const hits = hitsAbove(
      bounds,
      size,
      (words ??= new RowIndex(segments.filter(({ text }) => /\p{L}{2}/u.test(text)))),
      page,
    );
    if (new Set(hits.map(({ y }) => Math.round(y / size))).size < FEWEST_POINTS) continue;
    const paper = paperBehind(row, page);
    const hues = hits.map(({ colour }) => hueOn(colour, paper));
    if (shareOf(hues, (hue) => turnBetween(hue, median(hues)) < 20) < 0.4) continue;
    const highest = Math.min(...hits.map(({ y }) => y));
    const top = Math.max(
      0,
      Math.min(highest - 8 * size, bounds.top - 0.6 * widthOf(bounds)),
      bounds.top - TALLEST_PLOT * size,
    );
    const rect = grown(
      { left: places[0], right: places[places.length - 1], top, bottom: bounds.top - size / 2 },
      pitch / 2,
      0,
    );
    plots.push({ ...rect, frame: page, size, paper, ground: groundIn(rect, page, paper), axes: [], ruled: false });
  }
  return plots;
}
