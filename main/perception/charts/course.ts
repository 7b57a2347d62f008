/** What a dense series does: its range, trend, peaks and steps. All is in pixels until it is named. */
import type { ChartPoint, Course, Episode } from '../../page/chart.ts';
import { bestOf, median, splitWhere } from '../../page/statistics.ts';
import type { Sample } from './curves.ts';

/** Gives a place on the plot its label and its value. */
type PointAt = (x: number, y: number) => ChartPoint;

/** What stands out is this many times the usual wobble, and this share of the plot's height. */
const NOTABLE = { wobbles: 7, share: 0.12 };
/** As a share of the series' length. What lasts over half as long is a level, not a peak. */
const WINDOW = 0.3;
const MOST_EPISODES = 6;

/** The median around each sample, which follows a slope and a step, but not a peak. */
function levelsOf(samples: Sample[]): number[] {
  const reach = Math.ceil((WINDOW * samples.length) / 2);
  const stride = Math.ceil(reach / 25);
  const heights = samples.map(({ y }) => y);
  return samples.map((_, index) => {
    // Narrower at the ends, or a slope would seem to bend there.
    const around = Math.min(reach, Math.max(reach / 4, Math.min(index, samples.length - 1 - index)));
    return median(heights.slice(Math.max(0, index - around), index + around + 1).filter((_y, at) => at % stride === 0));
  });
}

interface Found {
  x: number;
  size: number;
  episode: Episode;
}

function peaksOf(samples: Sample[], levels: number[], least: number, pointAt: PointAt): Found[] {
  return (['peak', 'dip'] as const).flatMap((shape) => {
    const marks = samples.map(({ x, high, low }, index) => {
      const y = shape === 'peak' ? high : low;
      return { x, y, index, rise: shape === 'peak' ? levels[index] - y : y - levels[index] };
    });
    return splitWhere(
      marks.filter(({ rise }) => rise > least / 2),
      (before, { index }) => index - before.index > 3,
    ).flatMap((run) => {
      const extreme = bestOf(run, ({ rise }) => rise) ?? run[0];
      if (extreme.rise < least) return [];
      const crest = run.filter(({ rise }) => rise > 0.8 * extreme.rise);
      const [from, to] = [crest[0], crest[crest.length - 1]].map(({ x, y }) => pointAt(x, y).label);
      const [value, usual] = [extreme.y, levels[extreme.index]].map((y) => pointAt(extreme.x, y).value);
      return [{ x: extreme.x, size: extreme.rise, episode: { shape, from, to, value, usual } }];
    });
  });
}

function stepsOf(samples: Sample[], levels: number[], least: number, pointAt: PointAt): Found[] {
  const reach = Math.ceil(0.025 * samples.length);
  const levelAt = (index: number): number => levels[Math.min(levels.length - 1, Math.max(0, index))];
  const changeOver = (index: number, times: number): number =>
    Math.abs(levelAt(index + times * reach) - levelAt(index - times * reach));
  // On a slope, three times the stretch has three times the change.
  const sudden = [...samples.keys()].filter(
    (index) => changeOver(index, 1) > Math.max(least, 0.65 * changeOver(index, 3)),
  );
  return splitWhere(sudden, (before, index) => index - before > reach).map((run) => {
    const [before, after] = [levelAt(run[0] - reach), levelAt(run[run.length - 1] + reach)];
    const crossing = run.find((index) => (samples[index].y - (before + after) / 2) * (after - before) > 0) ?? run[0];
    const { x } = samples[crossing];
    const { label, value } = pointAt(x, after);
    return {
      x,
      size: Math.abs(after - before),
      episode: { shape: 'step', from: label, to: label, value, usual: pointAt(x, before).value },
    };
  });
}

export function courseOf(samples: Sample[], plotHeight: number, pointAt: PointAt): Course {
  const levels = levelsOf(samples);
  const wobble = median(samples.map(({ y }, index) => Math.abs(y - levels[index])));
  const least = Math.max(NOTABLE.wobbles * wobble, NOTABLE.share * plotHeight);
  const [first, last] = [samples[0], samples[samples.length - 1]];
  const [highest, lowest] = [bestOf(samples, ({ high }) => -high) ?? first, bestOf(samples, ({ low }) => low) ?? first];
  const fifth = Math.ceil(samples.length / 5);
  const gain = median(levels.slice(0, fifth)) - median(levels.slice(-fifth));
  return {
    trend: Math.abs(gain) < Math.max(3 * wobble, 0.05 * plotHeight) ? 'level' : gain > 0 ? 'rising' : 'falling',
    first: pointAt(first.x, first.y),
    last: pointAt(last.x, last.y),
    lowest: pointAt(lowest.x, lowest.low),
    highest: pointAt(highest.x, highest.high),
    episodes: [...peaksOf(samples, levels, least, pointAt), ...stepsOf(samples, levels, least, pointAt)]
      .sort((a, b) => b.size - a.size)
      .slice(0, MOST_EPISODES)
      .sort((a, b) => a.x - b.x)
      .map(({ episode }) => episode),
  };
}
