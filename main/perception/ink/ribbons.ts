/** Strings cores together into ribbons, each following one line of text, straight or bent. */
import { type Rect, RowIndex } from '../../page/rect.ts';
import { median, quantile, sumOf, weightedQuantile } from '../../page/statistics.ts';
import type { Core, Middle } from './cores.ts';

/** The line through the middle of a run's letters. For a run that goes down the page, x and y change places. */
export interface Ribbon {
  left: number;
  right: number;
  em: number;
  middleAt(x: number): number;
  /** No core was seen for it, only ink like that of text. */
  faint?: boolean;
  /** It is the detector's, and the scene network may not know its ink for text. */
  unseen?: boolean;
}

export interface SizedCore extends Core {
  em: number;
  faint?: boolean;
}

/** In ems: how far apart two cores of one line may be, along it and across it. */
const APART = { along: 2.5, across: 0.42, acrossIfFaint: 0.6 };
const MOST_SIZE_RATIO = 1.6;
/** In ems: a line that is shorter, or strays less from level, is level. The map is coarser than the pixels. */
const LEVEL = { length: 3.5, drift: 0.24 };
/** In ems: a bent line is made of straight pieces this long, each fitted to the points within the reach. */
const BEND = { piece: 1.5, reach: 3.5 };

export const lengthOf = ({ left, right }: Pick<Ribbon, 'left' | 'right'>): number => right - left;

/** The least-squares line through points. */
function fitLine(points: Middle[]): (x: number) => number {
  const meanX = sumOf(points, (point) => point[0]) / points.length;
  const meanY = sumOf(points, (point) => point[1]) / points.length;
  let [spread, together] = [0, 0];
  for (const point of points) {
    spread += (point[0] - meanX) ** 2;
    together += (point[0] - meanX) * (point[1] - meanY);
  }
  const slope = spread > 0 ? together / spread : 0;
  return (x) => meanY + slope * (x - meanX);
}

function fitMiddle(points: Middle[], em: number): (x: number) => number {
  const level = median(points.map((point) => point[1]));
  const [left, right] = [points[0][0], points[points.length - 1][0]];
  if (right - left < LEVEL.length * em) return () => level;
  const count = Math.ceil((right - left) / (BEND.piece * em));
  const piece = (right - left) / count;
  let [from, to] = [0, 0];
  const knots = Array.from({ length: count + 1 }, (_, index) => {
    const x = left + index * piece;
    while (points[from][0] < x - BEND.reach * em && from < points.length - 1) from++;
    while (to < points.length && (to <= from || points[to][0] <= x + BEND.reach * em)) to++;
    const near = points.slice(from, to);
    const isWide = near[near.length - 1][0] - near[0][0] > 2 * em;
    return isWide ? fitLine(near)(x) : median(near.map(([, y]) => y));
  });
  if (quantile(knots, 0.9) - quantile(knots, 0.1) < LEVEL.drift * em) return () => level;
  return (x) => {
    const place = (x - left) / piece;
    const index = Math.min(count - 1, Math.max(0, Math.floor(place)));
    return knots[index] + Math.min(2, Math.max(-1, place - index)) * (knots[index + 1] - knots[index]);
  };
}

/** A chain of cores, placed at its right end. */
interface Chain extends Rect {
  cores: SizedCore[];
  em: number;
}

function heightAt({ middles, em }: SizedCore, end: 'left' | 'right'): number {
  const x = middles.at(end === 'left' ? 0 : -1)?.[0] ?? 0;
  return median(middles.filter((point) => Math.abs(point[0] - x) <= em).map(([, y]) => y));
}

function carriesOn(chain: Chain, core: SizedCore, y: number): boolean {
  const [small, large] = [Math.min(chain.em, core.em), Math.max(chain.em, core.em)];
  const [gap, step] = [core.left - chain.right, Math.abs(y - chain.top)];
  if (core.faint || chain.cores.every(({ faint }) => faint)) return gap < large && step < APART.acrossIfFaint * large;
  return (
    gap < APART.along * small && step < APART.across * large && (large < MOST_SIZE_RATIO * small || gap < small / 2)
  );
}

function toRibbon({ cores }: Chain): Ribbon {
  const sure = cores.filter(({ faint }) => !faint);
  const telling = sure.length > 0 ? sure : cores;
  const em =
    sure.length > 0 ? weightedQuantile(sure, (core) => core.em, lengthOf) : Math.max(...cores.map((core) => core.em));
  const middleAt = fitMiddle(
    ([] as Middle[]).concat(...telling.map(({ middles }) => middles)).sort((a, b) => a[0] - b[0]),
    em,
  );
  return {
    left: cores[0].left,
    right: Math.max(...cores.map(({ right }) => right)),
    em,
    middleAt,
    faint: sure.length === 0,
  };
}

export function stringCores(cores: SizedCore[]): Ribbon[] {
  const open = new RowIndex<Chain>();
  const chains: Chain[] = [];
  for (const core of cores.toSorted((a, b) => a.left - b.left)) {
    const y = heightAt(core, 'left');
    const [host] = open
      .near({ left: core.left, right: core.left, top: y, bottom: y }, APART.along * core.em, 2 * core.em)
      .filter((chain) => carriesOn(chain, core, y))
      .sort((a, b) => Math.abs(a.top - y) - Math.abs(b.top - y));
    const chain: Chain = host ?? { left: core.left, right: -Infinity, top: y, bottom: y, cores: [], em: core.em };
    if (host) open.delete(host);
    else chains.push(chain);
    if (!core.faint && (core.right > chain.right || chain.cores.every(({ faint }) => faint))) {
      chain.top = chain.bottom = heightAt(core, 'right');
      if (lengthOf(core) > chain.em || chain.cores.every(({ faint }) => faint)) chain.em = core.em;
    }
    chain.right = Math.max(chain.right, core.right);
    chain.cores.push(core);
    open.add(chain);
  }
  return chains.map(toRibbon);
}

export interface IndexedRibbon extends Rect {
  ribbon: Ribbon;
}

/** The rectangle round a ribbon's line. */
export function indexed(ribbon: Ribbon): IndexedRibbon {
  const { left, right } = ribbon;
  const middles = [left, (left + right) / 2, right].map(ribbon.middleAt);
  return { left, right, top: Math.min(...middles), bottom: Math.max(...middles), ribbon };
}
