/** Sorts bars and curves into series, with a mark at each category. Nothing has a value yet. */
import { apart } from '../../page/colour.ts';
import { boundsOf, centreX, type Rect, widthOf } from '../../page/rect.ts';
import { bestOf, groupBy, median, splitWhere } from '../../page/statistics.ts';
import type { BarPart } from './bars.ts';
import { type Category, gapsOf, pitchOf } from './categories.ts';
import { type Curve, heightAt, type Sample } from './curves.ts';
import { type Entry, entryFor } from './legend.ts';
import type { Plot } from './plot.ts';
import { isClock, type Timeline } from './timeline.ts';

export interface TrackMark extends Rect, Pick<BarPart, 'start' | 'end'> {
  label: string;
}

export interface Track {
  shape: 'bar' | 'line' | 'area';
  colour: number;
  entry?: Entry;
  marks: TrackMark[];
  /** Where it has more to show than its marks. */
  samples?: Sample[];
}

/** Bars of one series differ by less, even with a gradient. */
const SAME_SERIES = 26;
/** More bars than this, most of them unlabelled, are a dense series. */
const MOST_LISTED = 32;

type Stack = (BarPart & { track: Track })[];

/** A line across a bar, or a band of noise, can part one colour in two. */
function joined(stack: Stack): Stack {
  return splitWhere(stack, (before, { track }) => track !== before.track).map((parts) => ({
    ...parts[0],
    ...boundsOf(parts),
    end: parts[parts.length - 1].end,
  }));
}

/** Where each category's bars stand together. */
function grouped(stacks: Stack[], categories: Category[]): Stack[][] {
  const nearest = ([part]: Stack): Category | undefined =>
    bestOf(categories, ({ at }) => -Math.abs(at - centreX(part)));
  const byLabel = [...groupBy(stacks, nearest).values()];
  const repeats = (group: Stack[]): boolean => {
    const places = new Map<Track, number>();
    // A stack may go both up and down from one place.
    return group
      .flat()
      .some(
        (part) =>
          Math.abs((places.get(part.track) ?? places.set(part.track, part.left).get(part.track) ?? 0) - part.left) > 2,
      );
  };
  if (categories.length > 1 && !byLabel.some(repeats)) return byLabel;
  const gaps = stacks.slice(1).map(([{ left }], index) => left - stacks[index][0].right);
  const tight = Math.min(...gaps.filter((gap) => gap > -2));
  const groups: Stack[][] = [];
  for (const run of splitWhere(stacks, ([before], [part]) => part.left - before.right > 1.5 * tight + 2)) {
    const isSpaced = run.length === stacks.length && tight > 2 && !repeats(run);
    for (const [index, stack] of run.entries()) {
      if (index === 0 || isSpaced || repeats([...groups[groups.length - 1], stack])) groups.push([stack]);
      else groups[groups.length - 1].push(stack);
    }
  }
  return groups;
}

export function barTracks(
  bars: BarPart[][],
  categories: Category[],
  timeline: Timeline,
  legend: Entry[],
  plot: Plot,
): Track[] {
  const tracks: Track[] = [];
  const trackOf = ({ colour }: BarPart): Track => {
    const entry = entryFor(colour, legend, plot.ground);
    const known = tracks.find((track) =>
      entry ? track.entry === entry : !track.entry && apart(track.colour, colour) < SAME_SERIES,
    );
    return known ?? tracks[tracks.push({ shape: 'bar', colour, entry, marks: [] }) - 1];
  };
  const groups = grouped(
    bars.map((stack) => joined(stack.map((part) => ({ ...part, track: trackOf(part) })))),
    categories,
  );
  const places = groups.map((group) => (group[0][0].left + group[group.length - 1][0].right) / 2);
  const pitch = Math.min(median(gapsOf(places)) || Infinity, pitchOf(categories) || Infinity);
  // One bar to a category is one series, whatever its colours, unless a legend says what they stand for.
  const isNamed = tracks.filter(({ entry }) => entry && !categories.some(({ text }) => text === entry.name)).length > 1;
  const only: Track | undefined =
    tracks.length > 1 && !isNamed && groups.every((group) => group.flat().length === 1)
      ? { shape: 'bar', colour: tracks[0].colour, marks: [] }
      : undefined;
  const inOrder = categories.length === groups.length && categories.some(({ rough }) => rough);
  const labels = places.map(
    (place, index) =>
      (inOrder ? categories[index] : categories.find(({ at }) => Math.abs(at - place) < 0.45 * pitch))?.text,
  );
  const isDense = groups.length > MOST_LISTED && categories.length < groups.length / 2;
  for (const [index, group] of groups.entries()) {
    const label = labels[index] ?? (timeline.continuous ? timeline.nameAt(places[index]) : `#${index + 1}`);
    for (const { track: own, ...part } of group.flat()) {
      const track = only ?? own;
      if (!isDense || labels[index]) track.marks.push({ ...part, label });
      const y = part.end + (part.start === undefined ? 0 : group[0][0].bottom - part.start);
      if (isDense) (track.samples ??= []).push({ x: centreX(part), y, high: y, low: y });
    }
  }
  return only ? [only] : tracks;
}

/** The places of the categories. Those of slanted labels are taken from the ends of the curves. */
function placesOf(categories: Category[], curves: Curve[]): number[] {
  const places = categories.map(({ at }) => at);
  const left = Math.min(...curves.map(({ samples }) => samples[0].x));
  const right = Math.max(...curves.map(({ samples }) => samples[samples.length - 1].x));
  const pitch = (right - left) / (places.length - 1);
  const spansAll = Math.abs(pitch - pitchOf(categories)) * places.length < 0.5 * pitch;
  return spansAll && categories.some(({ rough }) => rough) ? places.map((_, index) => left + index * pitch) : places;
}

/** Whether the curve does something between or beyond its marks that they do not tell. */
function isDense({ samples }: Curve, marks: TrackMark[], places: number[], plot: Plot, pitch: number): boolean {
  if (marks.length < 2 || marks.some(({ label }) => isClock(label))) return true;
  const slack = Math.max(plot.size, 0.06 * (plot.bottom - plot.top));
  const margin = Math.max(2 * plot.size, 0.3 * pitch);
  const strays = samples.filter(({ x, y }) => {
    if (x < places[0] - margin || x > places[places.length - 1] + margin) return true;
    const next = marks.findIndex((mark) => centreX(mark) >= x);
    if (next <= 0 || centreX(marks[next]) - centreX(marks[next - 1]) > 1.5 * pitch) return false;
    const ends = [marks[next - 1].end, marks[next].end];
    return y < Math.min(...ends) - slack || y > Math.max(...ends) + slack;
  });
  return strays.length > Math.max(2, widthOf(plot) / 200);
}

/** The area that another rests on along its whole length. */
function supportOf(curve: Curve, curves: Curve[]): Curve | undefined {
  return curves.find((other) => {
    if (other === curve || !other.filled || !curve.filled) return false;
    const tops = new Map(other.samples.map(({ x, y }) => [x, y]));
    const resting = curve.samples.filter(
      ({ x }, index) => Math.abs((tops.get(x) ?? Infinity) - curve.underside[index]) < 5,
    );
    return resting.length > 0.85 * Math.max(curve.samples.length, other.samples.length);
  });
}

export function curveTracks(curves: Curve[], categories: Category[], plot: Plot): Track[] {
  if (curves.length === 0 || categories.length < 2) return [];
  const [places, pitch] = [placesOf(categories, curves), pitchOf(categories)];
  return curves.map((curve) => {
    const support = supportOf(curve, curves);
    const marks = categories.flatMap(({ text: label }, index): TrackMark[] => {
      const x = places[index];
      const [end, start] = [curve, support].map((one) => one && heightAt(one, x, pitch, plot.size));
      if (end === undefined || (support && start === undefined)) return [];
      return [{ left: x - 2, right: x + 2, top: end - 2, bottom: start ?? end + 2, label, end, start }];
    });
    const zero = plot.bottom;
    const own = curve.samples.map((sample, index) => {
      const y = zero - (curve.underside[index] - sample.y);
      return support ? { x: sample.x, y, high: y, low: y } : sample;
    });
    const samples = isDense(curve, marks, places, plot, pitch) ? own : undefined;
    return { shape: curve.filled ? 'area' : 'line', colour: curve.colour, entry: curve.entry, marks, samples };
  });
}
