/** Turns the detector's heatmap into ribbons, each following one line of text, straight or bent. */
import { heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { type Blob, findBlobs } from '../ink/blobs.ts';
import type { Slant } from '../scene.ts';
import { sumOf, weightedQuantile } from '../../page/statistics.ts';
import type { Heatmap } from './detector.ts';

/** In pixels of the page. */
export interface Ribbon {
  left: number;
  right: number;
  /** About that of the line, from its ascenders to its descenders. */
  height: number;
  middleAt(x: number): number;
  /** The direction of its long axis in degrees clockwise, from -90 to 90, and how many times longer than wide it is. */
  angle: number;
  elongation: number;
}

const WARM = 0.3 * 255;
const LEAST_MEAN_HEAT = 0.55 * 255;
const LEAST_CORE_PIXELS = 12;
/** The weights mark a line shrunk by area over perimeter; growing it by this many times that restores it. */
const UNSHRINK = 1.4;
const LONG = 4;
const LEAST_TILT = 0.3;

/** The least-squares polynomial through points, of a degree up to 2. */
function fitCurve(points: [number, number][], degree: number): (x: number) => number {
  const meanOf = (value: (point: [number, number]) => number): number => sumOf(points, value) / points.length;
  const centre = meanOf(([x]) => x);
  const spread = meanOf(([x]) => (x - centre) ** 2);
  // The points are evenly spaced, so these three are orthogonal and each is fitted alone.
  const terms = [(): number => 1, (x: number): number => x - centre, (x: number): number => (x - centre) ** 2 - spread]
    .slice(0, degree + 1)
    .map((term) => ({ term, weight: meanOf(([x, y]) => y * term(x)) / meanOf(([x]) => term(x) ** 2) }));
  return (x) => sumOf(terms, ({ term, weight }) => weight * term(x));
}

function toRibbon(blob: Blob, labels: Int32Array, map: Heatmap, area: Rect): Ribbon | undefined {
  const [stepX, stepY] = [widthOf(area) / map.width, heightOf(area) / map.height];
  const middles: [number, number][] = [];
  let [heat, sumX, sumY, sumXX, sumXY, sumYY] = [0, 0, 0, 0, 0, 0];
  for (let column = blob.left; column < blob.right; column++) {
    const x = area.left + (column + 0.5) * stepX;
    let [count, total] = [0, 0];
    for (let row = blob.top; row < blob.bottom; row++) {
      if (labels[row * map.width + column] !== blob.label) continue;
      const y = area.top + (row + 0.5) * stepY;
      heat += map.heat[row * map.width + column];
      count++;
      total += y;
      sumYY += y * y;
    }
    middles.push([x, total / count]);
    [sumX, sumY, sumXX, sumXY] = [sumX + count * x, sumY + total, sumXX + count * x * x, sumXY + x * total];
  }
  if (blob.mass < LEAST_CORE_PIXELS || heat < LEAST_MEAN_HEAT * blob.mass) return undefined;

  const [xx, xy, yy] = [
    sumXX - sumX ** 2 / blob.mass,
    sumXY - (sumX * sumY) / blob.mass,
    sumYY - sumY ** 2 / blob.mass,
  ];
  const difference = Math.hypot(xx - yy, 2 * xy);
  const [length, thickness] = [widthOf(blob) * stepX, (blob.mass / widthOf(blob)) * stepY];
  const growth = (UNSHRINK * length * thickness) / (2 * (length + thickness));
  return {
    left: area.left + blob.left * stepX - growth,
    right: area.left + blob.right * stepX + growth,
    height: thickness + 2 * growth,
    middleAt: fitCurve(middles, length > 25 * thickness ? 2 : length > 6 * thickness ? 1 : 0),
    angle: (Math.atan2(2 * xy, xx - yy) * 90) / Math.PI,
    elongation: Math.sqrt((xx + yy + difference) / Math.max(1, xx + yy - difference)),
  };
}

/** The words of a large heading may be marked apart, and would overlap once grown. */
function joinOverlapping(ribbons: Ribbon[]): Ribbon[] {
  const joined: Ribbon[] = [];
  for (const next of ribbons.toSorted((a, b) => a.left - b.left)) {
    const at = joined.findLastIndex(
      (ribbon) =>
        !runsUpright(ribbon) &&
        !runsUpright(next) &&
        next.left < ribbon.right &&
        Math.max(ribbon.height, next.height) < 1.6 * Math.min(ribbon.height, next.height) &&
        Math.abs(ribbon.middleAt(next.left) - next.middleAt(next.left)) < 0.3 * ribbon.height,
    );
    if (at < 0) {
      joined.push(next);
      continue;
    }
    const first = joined[at];
    const longer = first.right - first.left > next.right - next.left ? first : next;
    const step = first.middleAt(next.left) - next.middleAt(next.left);
    const middleAt = (x: number): number =>
      x < next.left ? first.middleAt(x) - step / 2 : next.middleAt(x) + step / 2;
    joined[at] = {
      ...longer,
      left: first.left,
      right: Math.max(first.right, next.right),
      height: Math.max(first.height, next.height),
      middleAt,
    };
  }
  return joined;
}

export function findRibbons(map: Heatmap, area: Rect): Ribbon[] {
  const { labels, blobs } = findBlobs(
    map.heat.map((heat) => (heat > WARM ? 1 : 0)),
    map.width,
  );
  return joinOverlapping(blobs.flatMap((blob) => toRibbon(blob, labels, map, area) ?? []));
}

export const runsUpright = ({ angle, elongation }: Ribbon): boolean => Math.abs(angle) > 45 && elongation > 2.5;

export function slantOf(ribbons: Ribbon[]): Slant {
  const long = ribbons.filter(({ elongation }) => elongation > LONG);
  const weightOf = ({ elongation }: Ribbon): number => elongation;
  const sideways = sumOf(long.filter(runsUpright), weightOf) > 0.5 * sumOf(long, weightOf);
  const tilt = weightedQuantile(
    long.filter((ribbon) => runsUpright(ribbon) === sideways),
    ({ angle }) => angle - 90 * Math.round(angle / 90),
    weightOf,
  );
  return { tilt: Math.abs(tilt) < LEAST_TILT ? 0 : tilt, sideways };
}
