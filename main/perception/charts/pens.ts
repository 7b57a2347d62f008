/** The colours that a plot's lines and areas are drawn in, and the stretches of each in every column of pixels. */
import { apart, colourDistance } from '../../page/colour.ts';
import { grown, type Rect } from '../../page/rect.ts';
import { bestOf, groupBy, quantile, shareOf } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import type { BarPart } from './bars.ts';
import { evenlySpaced, holdsSpot } from './frame.ts';
import type { Entry } from './legend.ts';
import { hueOn, isPaint, LEAST_TINT, meanColour, tintOf, turnBetween } from './paint.ts';
import { isPaintIn, type Plot } from './plot.ts';

export interface ChartPen {
  colour: number;
  entry?: Entry;
}

/** One pen's paint in one column. */
export interface PenStroke {
  x: number;
  top: number;
  bottom: number;
  /** Weighed by how strong the paint is. */
  middle: number;
  /** Its strongest pixel. */
  core: number;
}

interface Dab {
  y: number;
  colour: number;
  tint: number;
  hue: number;
}

/** The paint in each of a plot's columns, from the top down. */
export type Columns = { x: number; dabs: Dab[] }[];

/** In degrees: what compression does to the hue of a thin line, and what it does to a thick one. */
const HUE_DRIFT = 24;
const SAME_HUE = 9;
/** More pixels would not make a value more exact. */
const MOST_COLUMNS = 1200;
const MOST_PIXELS = 1_000_000;
const MOST_PENS = 10;

/** Leaves out the legend's swatches, the bars, and grey text and gridlines. */
export async function paintIn(
  plot: Plot,
  area: Rect,
  skipped: { swatches: Rect[]; texts: Rect[]; parts: BarPart[] },
  pause: Pause,
): Promise<Columns> {
  const { frame, ground } = plot;
  const [top, bottom] = [Math.max(0, Math.floor(area.top)), Math.min(frame.height, Math.ceil(area.bottom))];
  const rows = Array.from({ length: Math.max(0, bottom - top) }, (_, index) => top + index);
  const isGrey = (x: number, y: number): boolean =>
    isPaint(frame.at(x, y), ground) && tintOf(frame.at(x, y), ground) < LEAST_TINT;
  const probes = evenlySpaced(area.left, area.right, 30);
  const ruled = new Set(rows.filter((y) => shareOf(probes, (x) => isGrey(x, y)) > 0.4));
  const columns: Columns = [];
  const stride = Math.ceil((area.right - area.left) / Math.min(MOST_COLUMNS, MOST_PIXELS / (rows.length + 1)));
  for (let x = Math.floor(area.left); x < area.right; x += stride) {
    if (columns.length % 100 === 0) await pause();
    const meets = ({ left, right }: Rect): boolean => x >= left - 2 && x < right + 2;
    const [swatches, texts, parts] = [
      skipped.swatches.filter(meets),
      skipped.texts.filter(meets),
      skipped.parts.filter(meets),
    ];
    const dabs: Dab[] = [];
    for (const y of rows) {
      const colour = frame.at(x, y);
      if (colour === ground || !isPaintIn(plot, colour)) continue;
      const [tint, hue] = [tintOf(colour, ground), hueOn(colour, ground)];
      const covers = (rect: Rect): boolean => holdsSpot(grown(rect, 2), x, y);
      // Where two colours of a stack meet, they blend into a third.
      const isBar = (part: BarPart): boolean =>
        covers(part) &&
        (tint < LEAST_TINT || Math.abs(y - part.end) < 2.5 || turnBetween(hue, hueOn(part.colour, ground)) < HUE_DRIFT);
      if (swatches.some(covers) || parts.some(isBar) || (tint < LEAST_TINT && (ruled.has(y) || texts.some(covers))))
        continue;
      dabs.push({ y, colour, tint, hue });
    }
    columns.push({ x, dabs });
  }
  return columns;
}

export const isTinted = ({ colour }: ChartPen, ground: number): boolean => tintOf(colour, ground) >= LEAST_TINT;

/** One for each entry of the legend, and for each other hue that is in many columns. With neither, a grey one. */
export function pensOf(columns: Columns, legend: Entry[], ground: number): ChartPen[] {
  const pens: ChartPen[] = legend.slice(0, MOST_PENS).map((entry) => ({ colour: entry.colour, entry }));
  const all = columns.filter((_, index) => index % 4 === 0).flatMap(({ dabs }) => dabs);
  const strongest = (dabs: Dab[], strengthOf: (dab: Dab) => number): number => {
    const least = quantile(dabs.map(strengthOf), 0.9);
    return meanColour(dabs.filter((dab) => strengthOf(dab) >= least).map(({ colour }) => colour));
  };
  let rest = all.filter(({ tint }) => tint > 1.5 * LEAST_TINT);
  while (pens.length < MOST_PENS) {
    const hues = pens.filter((pen) => isTinted(pen, ground)).map(({ colour }) => hueOn(colour, ground));
    rest = rest.filter(({ hue }) => hues.every((taken) => turnBetween(hue, taken) > HUE_DRIFT));
    const common = bestOf(groupBy(rest, ({ hue }) => Math.round(hue / SAME_HUE)).values(), ({ length }) => length);
    if (!common || common.length < columns.length / 40) break;
    pens.push({ colour: strongest(common, ({ tint }) => tint) });
    rest = rest.filter(({ hue }) => turnBetween(hue, common[0].hue) > SAME_HUE);
  }
  const isBare = pens.length === 0 && all.length > 0;
  return isBare ? [{ colour: strongest(all, ({ colour }) => colourDistance(colour, ground)) }] : pens;
}

/** Whether a pixel is this pen's rather than another's, and how strongly. 0 if not. */
function strengthFor(pen: ChartPen, pens: ChartPen[], columns: Columns, ground: number): (dab: Dab) => number {
  if (!isTinted(pen, ground)) {
    const least = 0.6 * colourDistance(pen.colour, ground);
    return ({ colour, tint }) => (tint < LEAST_TINT && colourDistance(colour, ground) > least ? 1 : 0);
  }
  const own = hueOn(pen.colour, ground);
  const rivals = pens
    .filter((other) => other !== pen && isTinted(other, ground))
    .map(({ colour }) => hueOn(colour, ground));
  const isOwn = ({ hue }: Dab): boolean => {
    const turn = turnBetween(hue, own);
    return turn < HUE_DRIFT && rivals.every((rival) => turnBetween(hue, rival) > turn - SAME_HUE);
  };
  const peaks = columns.map(({ dabs }) =>
    dabs.reduce((most, dab) => (dab.tint > most && isOwn(dab) ? dab.tint : most), 0),
  );
  const least = Math.max(LEAST_TINT, 0.3 * quantile(peaks.filter(Boolean), 0.6));
  return (dab) => (dab.tint >= least && isOwn(dab) ? dab.tint : 0);
}

/** Column by column. Pens of one hue are told apart by their shade. */
export function strokesOf(pen: ChartPen, pens: ChartPen[], columns: Columns, ground: number): PenStroke[][] {
  const strengthOf = strengthFor(pen, pens, columns, ground);
  const hue = hueOn(pen.colour, ground);
  const shades = pens.filter(
    (other) => isTinted(other, ground) && turnBetween(hueOn(other.colour, ground), hue) < 2 * SAME_HUE,
  );
  const isOwn = (colour: number): boolean =>
    shades.length < 2 || !shades.includes(pen) || bestOf(shades, (other) => -apart(other.colour, colour)) === pen;
  return columns.map(({ x, dabs }) => {
    const strokes: (PenStroke & { weight: number; peak: number })[] = [];
    for (const dab of dabs) {
      const strength = strengthOf(dab);
      if (strength === 0) continue;
      // A gridline may be drawn over it.
      if (strokes.length === 0 || dab.y - strokes[strokes.length - 1].bottom > 2)
        strokes.push({ x, top: dab.y, bottom: dab.y, middle: 0, core: dab.colour, weight: 0, peak: 0 });
      const stroke = strokes[strokes.length - 1];
      stroke.bottom = dab.y + 1;
      stroke.weight += strength;
      stroke.middle += ((dab.y + 0.5 - stroke.middle) * strength) / stroke.weight;
      const contrast = colourDistance(dab.colour, ground);
      if (contrast > stroke.peak) [stroke.core, stroke.peak] = [dab.colour, contrast];
    }
    return strokes.filter(({ core }) => isOwn(core));
  });
}
