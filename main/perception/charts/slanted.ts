/** Reads the labels under a plot from their pixels: slanted ones, and level ones that the page's reading missed. */
import { colourDistance } from '../../page/colour.ts';
import { centreX, centreY, grown, heightOf, type Rect } from '../../page/rect.ts';
import { bestOf, sumOf } from '../../page/statistics.ts';
import type { ReadScene } from '../findings/finder.ts';
import type { Segment } from '../layout/segment.ts';
import { cutOut } from './cut-out.ts';
import { holdsSpot } from './frame.ts';
import type { Plot } from './plot.ts';

type Dot = [x: number, y: number];

/** The ink under a plot, down to the first empty stretch. */
export interface LabelBand extends Rect {
  ink: Dot[];
}

/** A label, with its middle and its end nearest to the plot. Libraries put either under the mark. */
interface Slanted {
  text: string;
  middle: number;
  head: number;
}

const INK = 60;
/** In heights of the text. */
const DEEPEST = 16;
const FARTHEST = 3;
/** In pixels: smaller type is enlarged, since turning blurs it. */
const AMPLE_SIZE = 18;

/** Leaves out the axis line and its tick marks, which hang from it. */
export function bandUnder(plot: Plot, from: number, limits: Pick<Rect, 'left' | 'right'>): LabelBand | undefined {
  const { frame, size, paper } = plot;
  const [left, right] = [Math.max(0, Math.floor(limits.left)), Math.min(frame.width, Math.ceil(limits.right))];
  const isInk = (x: number, y: number): boolean =>
    colourDistance(frame.at(x, y), paper) > INK &&
    !plot.axes.some((axis) => holdsSpot(grown(axis, 1, 0.3 * size), x, y));
  const start = Math.ceil(from) + 2;
  const hanging = new Set(
    Array.from({ length: right - left }, (_, index) => left + index).filter((x) => isInk(x, start)),
  );
  const ink: Dot[] = [];
  let last = start;
  for (let y = start; y < Math.min(frame.height, start + DEEPEST * size); y++) {
    if (y - last > (ink.length > 0 ? 0.6 : FARTHEST) * size) break;
    for (let x = left; x < right; x++) {
      if (!isInk(x, y)) hanging.delete(x);
      else if (!hanging.has(x)) last = ink[ink.push([x, y]) - 1][1];
    }
  }
  return ink.length > size ? { left, right, top: ink[0][1], bottom: last + 1, ink } : undefined;
}

/** In degrees clockwise: the direction along which the ink leaves the widest empty lanes. */
export function labelSlantOf({ ink }: LabelBand, size: number): number {
  const stride = Math.ceil(ink.length / 4000);
  const dots = ink.filter((_, index) => index % stride === 0);
  const angles = Array.from({ length: 35 }, (_, index) => 5 * index - 80).filter((angle) => Math.abs(angle) >= 10);
  const lanesAt = (angle: number): number => {
    const [sine, cosine] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
    return new Set(dots.map(([x, y]) => Math.round((y * cosine - x * sine) / Math.max(1, size / 8)))).size;
  };
  return bestOf(angles, (angle) => -lanesAt(angle)) as number;
}

const zoomFor = ({ size }: Plot): number => Math.ceil(AMPLE_SIZE / Math.max(size, AMPLE_SIZE / 3));
const worthOf = (segments: Segment[]): number =>
  sumOf(segments, ({ text, confidence }) => text.length * (confidence - 0.7));

export async function readSlanted(scene: ReadScene, plot: Plot, band: LabelBand, slant: number): Promise<Slanted[]> {
  const rect = { ...band, top: band.top - 1, bottom: band.bottom + 1 };
  const zoom = zoomFor(plot);
  const readings = [];
  // Upright labels may run either way.
  for (const angle of slant === 90 ? [-90, 90] : [slant]) {
    const turned = await cutOut(scene.pixels, rect, plot.paper, angle, zoom);
    readings.push({ angle, turned, segments: await scene.read(turned) });
  }
  const { angle, turned, segments } = bestOf(readings, (reading) => worthOf(reading.segments)) ?? readings[0];
  const [sine, cosine] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  const across = (x: number, y: number): number =>
    centreX(rect) + ((x - turned.width / 2) * cosine - (y - turned.height / 2) * sine) / zoom;
  return segments
    .filter((segment) => /[\p{L}\p{N}]/u.test(segment.text) && heightOf(segment) < 2.5 * zoom * plot.size)
    .map((segment) => ({
      text: segment.text,
      middle: across(centreX(segment), centreY(segment)),
      head: across(angle > 0 ? segment.left : segment.right, centreY(segment)),
    }));
}

/** The text of one small place on the page, or empty. */
export async function readAlone(scene: ReadScene, plot: Plot, rect: Rect): Promise<string> {
  const segments = await scene.read(await cutOut(scene.pixels, rect, plot.paper, 0, zoomFor(plot)));
  return segments.length === 1 && segments[0].confidence > 0.8 ? segments[0].text : '';
}
