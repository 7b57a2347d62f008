/** The labels along the foot of a plot, each with the place that it names. */
import { joinWrapped } from '../../page/characters.ts';
import {
  boundsOf,
  byLeft,
  byTop,
  centreX,
  centreY,
  grown,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, median, quantile, shareOf, splitWhere, sumOf } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import { holdsSpot } from './frame.ts';
import { type Label, textOfLetters } from './labels.ts';
import type { Plot } from './plot.ts';
import { placeOnScale } from './scale.ts';
import { bandUnder, type LabelBand, labelSlantOf, readAlone, readSlanted } from './slanted.ts';

export interface Category extends Rect {
  text: string;
  at: number;
  /** It is slanted, so its place is known only roughly. */
  rough?: true;
}

/** In heights of the text: from the plot to its labels, and between the lines of one label. */
const FARTHEST = 3.5;
const WRAPPED = 0.75;
const MOST_READ_ALONE = 6;

export const gapsOf = (places: number[]): number[] => places.slice(1).map((place, index) => place - places[index]);
/** The usual distance from one to the next. */
export const pitchOf = (categories: { at: number }[]): number => quantile(gapsOf(categories.map(({ at }) => at)), 0.4);

function evenness(places: number[]): number {
  const gaps = gapsOf(places.toSorted((a, b) => a - b));
  return -Math.max(...gaps.map((gap) => Math.abs(gap - median(gaps))));
}

function toCategory(lines: Label[]): Category {
  const bounds = boundsOf(lines);
  return { ...bounds, text: joinWrapped(lines.map(({ text }) => text)), at: centreX(bounds) };
}

/** Labels that nearly touch are read as one line. Their words are then evenly spaced. */
function wordByWord(row: Label[]): Label[] {
  const words = row.flatMap((label) =>
    splitWhere(label.letters, (_, { spaced }) => spaced).map((letters) => ({
      ...label,
      text: textOfLetters(letters),
      left: letters[0].left,
      right: letters[letters.length - 1].right,
    })),
  );
  const places = words.map(centreX);
  return words.length > Math.max(3, row.length) && -evenness(places) < 0.12 * median(gapsOf(places)) ? words : row;
}

/** The first row of labels under a height, each with the lines that it wraps onto. */
function rowUnder(plot: Plot, labels: Label[], y: number, reach: number): Category[] {
  const below = labels.filter((label) => label.top > y - 0.2 * plot.size).sort(byTop);
  const rowOf = (first: Label): Label[] =>
    below.filter((label) => overlapY(label, first) > 0.5 * Math.min(heightOf(label), heightOf(first)));
  const first = below.find((label) => label.top < y + reach && wordByWord(rowOf(label)).length >= 2);
  const row = wordByWord((first ? rowOf(first) : []).sort(byLeft));
  const wrapped = row.map((label) => {
    const lines = [label];
    for (const next of below) {
      const gap = next.top - lines[lines.length - 1].bottom;
      if (gap >= 0 && gap < WRAPPED * plot.size && Math.abs(centreX(next) - centreX(label)) < plot.size / 2)
        lines.push(next);
    }
    return lines;
  });
  // The axis's title may stand close under the middle label, which had no need to wrap.
  const isAlone = wrapped.filter(({ length }) => length > 1).length === 1;
  const room = 0.8 * median(gapsOf(row.map(centreX)));
  return wrapped.map((lines) => toCategory(isAlone && sumOf(lines, widthOf) < room ? lines.slice(0, 1) : lines));
}

/** The labels to the left of a horizontal chart, which in its frame hang under it and have any length. */
function columnUnder(plot: Plot, labels: Label[]): Category[] {
  const below = labels.filter((label) => label.top > plot.bottom - plot.size).sort(byTop);
  const front = below.filter(
    (label, index) => !below.slice(0, index).some((nearer) => overlapX(nearer, label) > 0.3 * label.size),
  );
  const edges = [({ top }: Rect): number => top, ({ bottom }: Rect): number => bottom, centreY];
  // Stray marks may be nearer to the plot than the labels are.
  const columns = front
    .filter(({ top }) => top < plot.bottom + 2 * FARTHEST * plot.size)
    .map((first) =>
      front.filter((label) => edges.some((edgeOf) => Math.abs(edgeOf(label) - edgeOf(first)) < 1.2 * plot.size)),
    );
  const aligned = (bestOf(columns, ({ length }) => length) ?? []).sort(byLeft);
  const wrapped = splitWhere(aligned, (before, label) => label.left - before.right > WRAPPED * plot.size);
  return (
    wrapped.every(({ length }) => length <= 3) && wrapped.length > 1 ? wrapped : aligned.map((label) => [label])
  ).map(toCategory);
}

/** From the page's own text. */
export function levelCategories(plot: Plot, all: Label[]): Category[] {
  const { size, axes } = plot;
  const labels = all.filter(
    (label) =>
      holdsSpot(grown(plot, size, plot.frame.height), centreX(label), label.top) &&
      // A tick mark is read as a 1 or a T.
      label.size > 0.6 * size &&
      label.size < 2.2 * size &&
      !axes.some(({ ticks }) => ticks.some((tick) => shareInside(label, tick.label) > 0.5)),
  );
  if (plot.frame.turned) return columnUnder(plot, labels);
  const zero = axes.length > 0 ? placeOnScale(axes[0].scale, 0) : Infinity;
  // Spreadsheets keep the labels at zero, however far the bars go below it.
  const atZero = zero < plot.bottom - size ? rowUnder(plot, labels, zero, 2 * size) : [];
  const isRow =
    atZero.length >= 3 &&
    evenness(atZero.map(({ at }) => at)) > -size &&
    widthOf(boundsOf(atZero)) > 0.6 * widthOf(plot);
  const step = axes.length > 0 ? heightOf(axes[0]) / (axes[0].ticks.length - 1) : 0;
  const row = isRow ? atZero : rowUnder(plot, labels, plot.bottom, FARTHEST * size + step);
  // With no lines to end the plot, the row may run on into something else.
  const ends = row.findIndex(({ at }, index) => index > 1 && at - row[index - 1].at > 3.2 * (row[1].at - row[0].at));
  return plot.ruled || ends < 0 ? row : row.slice(0, ends);
}

/** Reads the ink of the row that no label accounts for. A lone digit is easily taken for a stray mark. */
async function completed(scene: ReadScene, plot: Plot, band: LabelBand, known: Category[]): Promise<Category[]> {
  const loose = band.ink.filter(
    ([x]) => !known.some(({ left, right }) => x > left - plot.size / 2 && x < right + plot.size / 2),
  );
  const blots = splitWhere(
    loose.sort((a, b) => a[0] - b[0]),
    (before, [x]) => x - before[0] > 0.8 * plot.size,
  )
    .map((dots) => boundsOf(dots.map(([x, y]) => ({ left: x, top: y, right: x + 1, bottom: y + 1 }))))
    .filter(
      (blot) =>
        heightOf(plot.frame.toPage(blot)) > 0.6 * plot.size &&
        Math.min(widthOf(blot), heightOf(blot)) > 2 &&
        centreX(blot) > plot.left - plot.size / 2,
    );
  const categories = [...known];
  for (const blot of blots.slice(0, MOST_READ_ALONE))
    categories.push({
      ...blot,
      at: centreX(blot),
      text: await readAlone(scene, plot, plot.frame.toPage(grown(blot, 2))),
    });
  return categories.filter(({ text }) => text).sort(byLeft);
}

/** Those of `levelCategories`, unless the ink under the plot shows that they are not all, or not level. */
export async function readCategories(scene: ReadScene, plot: Plot, level: Category[]): Promise<Category[]> {
  if (!plot.frame.turned && level.some(({ top }) => top < plot.bottom - plot.size)) return level;
  const from = Math.max(plot.bottom, plot.axes[0]?.bottom ?? 0);
  const close = bandUnder(plot, plot.bottom, grown(plot, plot.frame.turned ? 0 : 2 * plot.size));
  if (!close) return level;
  const covered = shareOf(close.ink, ([x, y]) => level.some((category) => holdsSpot(grown(category, 2), x, y)));
  if (covered > 0.97) return level;
  if (plot.frame.turned) return completed(scene, plot, close, level);
  if (heightOf(close) < 1.9 * plot.size || covered > 0.7)
    return completed(
      scene,
      plot,
      close,
      level.filter((one) => overlapY(one, close) > 0),
    );
  // A slanted label reaches out past the end of the plot, under the labels of the axis.
  const band = { ...close, ...(close.top >= from - 2 && grown(close, heightOf(close), 0)) };
  const inPage = { ...band, left: Math.max(0, band.left), right: Math.min(plot.frame.width, band.right) };
  const slanted = await readSlanted(scene, plot, inPage, labelSlantOf(close, plot.size));
  if (slanted.length < 2) return level;
  const key = bestOf(['head', 'middle'] as const, (one) => evenness(slanted.map((label) => label[one]))) ?? 'head';
  const { top, bottom } = close;
  return slanted
    .map(({ text, [key]: at }): Category => ({ left: at - 1, right: at + 1, top, bottom, text, at, rough: true }))
    .sort(byLeft);
}
