import type { Box } from './box.ts';
import type { Placed } from './placed.ts';

export interface ChartPoint {
  /** Its category or time. */
  label: string;
  /** In a pie it is a percentage. */
  value: number;
  /** The label that the chart prints at it, which is then its value. Any other value was measured. */
  printed?: string;
  /** A number is printed at it that its size does not bear out, so the value is the measured one. */
  disputed?: string;
  box: Box;
}

export interface RankedPoint extends Pick<ChartPoint, 'label' | 'box'> {
  /** Its place by size, from 1 for the largest. Equals share a place. */
  rank: number;
}

/** A stretch of a dense series that stands out. */
export interface Episode {
  /** A peak or a dip comes back to the level before it. A step does not. */
  shape: 'peak' | 'dip' | 'step';
  from: string;
  to: string;
  /** The extreme of a peak or a dip, or the level after a step. */
  value: number;
  /** The level before it. */
  usual: number;
}

/** What a series does that has too many points to list. */
export interface Course {
  trend: 'rising' | 'falling' | 'level';
  first: ChartPoint;
  last: ChartPoint;
  lowest: ChartPoint;
  highest: ChartPoint;
  episodes: Episode[];
}

export interface Series {
  /** Empty where no legend names it. */
  name: string;
  /** As #rrggbb. */
  colour?: string;
  /** What its axis writes beside the numbers, such as `%`, `$` or `ms`. A `k` or a `万` is multiplied out. */
  unit?: string;
  /** How far a measured value may be off. On a logarithmic axis, as a share of the value. */
  margin?: number;
  logarithmic?: true;
  secondAxis?: true;
  /** Of a dense series, only its values at the labels of its axis. */
  points: ChartPoint[];
  course?: Course;
  /** In place of the points, where it has no usable scale. */
  ranking?: RankedPoint[];
}

export interface Chart extends Placed {
  kind: 'chart';
  type: 'bar' | 'line' | 'area' | 'bar and line' | 'pie' | 'ring';
  horizontal?: true;
  /** Each value is then that of its own part. */
  stacked?: true;
  title?: string;
  valueTitle?: string;
  categoryTitle?: string;
  series: Series[];
}
