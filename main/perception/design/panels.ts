/** Finds the panes, cards, bars and badges of a page, with their fills, borders and corners. */
import { areaOf, type Box, intersection, overlaps, padded } from '../../page/box.ts';
import { apart, fromHex, toHex } from '../../page/colour.ts';
import { type Background, type Border, type Panel, type Side, SIDES } from '../../page/design.ts';
import { holderOf, holds } from '../../page/nesting.ts';
import type { Pixels } from '../../page/pixels.ts';
import { type Rect, RowIndex, shareInside, toBox, toRect } from '../../page/rect.ts';
import { bestOf, quantile } from '../../page/statistics.ts';
import { type Line, wordsOf } from '../../page/text.ts';
import type { Pause } from '../contract.ts';
import { radiusOf } from './corners.ts';
import { findFlatAreas, type FlatArea } from './flat-areas.ts';
import { lightnessOf, samplesOf } from './palette.ts';
import { measureRim, type Rim } from './rims.ts';

/** A long page of a site, or a compressed screen, is smaller. Anything larger is a scan or a photo. */
const MOST_PIXELS = { clean: 16_000_000, grainy: 6_000_000 };
const MOST_PANELS = 300;
const PANELS_BETWEEN_PAUSES = 10;
/**
 * A gradient changes by no more than 2 from pixel to pixel, and the faintest edge of a card by more. Compression
 * ruffles the whole of a small button, which then needs a coarser search.
 */
const SEARCHES = {
  clean: [{ step: 2, slack: 1 }],
  grainy: [
    { step: 4, slack: 4 },
    { step: 20, slack: 3 },
  ],
};
const SAME_FILL = { clean: 2, grainy: 5, fragment: 8 };
/** In pixels: the least width and height of an empty panel in a compressed picture. */
const SMALLEST_EMPTY = 24;
/** A dialog is lighter than `dialog`. Round it, a white page is dimmed to between `darkest` and `lightest`. */
const DIMMED = { dialog: 235, darkest: 60, lightest: 205, leastShareOfPage: 0.03, lines: 40 };
/** In pixels: neighbours may share a border, and overlap by that much. */
const SHARED_BORDER = 6;

interface Measured {
  panel: Panel;
  rims: Record<Side, Rim>;
}

function borderOf(rims: Record<Side, Rim>): Border | undefined {
  const drawn = SIDES.flatMap((side) => rims[side].border ?? []);
  const like = (border: (typeof drawn)[number]): typeof drawn =>
    drawn.filter((other) => other.thickness === border.thickness && other.colour === border.colour);
  const usual = bestOf(drawn, (border) => like(border).length - border.thickness / 10);
  if (!usual) return undefined;
  const sides = SIDES.filter((side) => rims[side].border);
  return { colour: toHex(usual.colour), thickness: usual.thickness, ...(sides.length < SIDES.length && { sides }) };
}

function measure(pixels: Pixels, area: FlatArea, grainy: boolean): Measured {
  const [top, right, bottom, left] = SIDES.map((side) => measureRim(pixels, area, side, grainy));
  const rims = { top, right, bottom, left };
  const rect = {
    left: area.left - left.reach,
    top: area.top - top.reach,
    right: area.right + right.reach,
    bottom: area.bottom + bottom.reach,
  };
  const [border, radius] = [borderOf(rims), radiusOf(pixels, rect, area.colour, rims)];
  const shadow = bottom.shadow && (left.shadow || right.shadow);
  const look = { ...(border && { border }), ...(radius && { radius }), ...(shadow && { shadow }) };
  return { rims, panel: { kind: 'panel', box: toBox(rect), fill: toHex(area.colour), ...look } };
}

/** What is left of a background between other things has its colour, and no outline of its own. */
function standsOut({ panel, rims }: Measured, behind: string, pixels: Pixels, grainy: boolean): boolean {
  const { left, top, right, bottom } = toRect(panel.box);
  const atEdge = { left: left <= 0, top: top <= 0, right: right >= pixels.width, bottom: bottom >= pixels.height };
  const inner = SIDES.filter((side) => !atEdge[side]);
  if (inner.length === 0 || inner.filter((side) => rims[side].open).length > 1) return false;
  if (apart(fromHex(panel.fill), fromHex(behind)) > SAME_FILL[grainy ? 'grainy' : 'clean']) return true;
  if (inner.length <= 2 && areaOf(panel.box) > areaOf(pixels) / 2) return false;
  return (
    Boolean(panel.shadow) || inner.every((side) => rims[side].border) || Boolean(panel.radius && inner.length === 4)
  );
}

/** The ringing round text cuts a compressed panel into pieces. */
function isFragment({ box, fill, border }: Panel, holder: Panel | undefined, words: Box[]): boolean {
  if (border && !border.sides) return false;
  if (holder && apart(fromHex(holder.fill), fromHex(fill)) <= SAME_FILL.fragment) return true;
  const hasText = words.some((word) => holds(box, word));
  return !hasText && (Boolean(border) || Math.min(box.width, box.height) < SMALLEST_EMPTY);
}

function dimsThePage({ box, fill }: Panel, pixels: Pixels, lines: Line[]): boolean {
  const share = areaOf(box) / areaOf(pixels);
  if (lightnessOf(fromHex(fill)) < DIMMED.dialog || share < DIMMED.leastShareOfPage) return false;
  const outside = lines.filter((line) => !overlaps(line.box, box));
  if (outside.length < 2 || outside.length === lines.length || box.x <= 0 || box.y <= 0) return false;
  // Text on a page that is merely dark is light.
  const lightest = outside
    .slice(0, DIMMED.lines)
    .map((line) => quantile(samplesOf(pixels, line.box, 200).map(lightnessOf), 0.95));
  return quantile(lightest, 0.25) >= DIMMED.darkest && quantile(lightest, 0.6) <= DIMMED.lightest;
}

/** Where two panels cross, the one whose fill shows there is on top. */
function liesOver(panel: Panel, other: Panel, pixels: Pixels): boolean {
  const shared = intersection(panel.box, other.box);
  if (Math.min(shared.width, shared.height) <= 2 * SHARED_BORDER || areaOf(panel.box) >= areaOf(other.box))
    return false;
  if (areaOf(intersection(panel.box, padded(other.box, SHARED_BORDER))) === areaOf(panel.box)) return false;
  const samples = samplesOf(pixels, shared, 200);
  const showing = samples.filter((sample) => apart(sample, fromHex(panel.fill)) <= SAME_FILL.grainy);
  return Boolean(panel.shadow ?? (panel.border && !panel.border.sides)) && showing.length > samples.length / 2;
}

/** Nothing inside one of `claimed`, such as a chart's bar, is a panel. */
export async function findPanels(
  { pixels, pause }: { pixels: Pixels; pause: Pause },
  background: Background,
  lines: Line[],
  claimed: Box[],
): Promise<Panel[]> {
  const grainy = Boolean(background.grainy);
  if (areaOf(pixels) > MOST_PIXELS[grainy ? 'grainy' : 'clean']) return [];
  const words = lines.flatMap(wordsOf).map(({ box }) => padded(box, 1));
  const taken = new RowIndex([...words, ...claimed].map(toRect));
  const isWanted = (bounds: Rect): boolean => !taken.near(bounds, 0, 0).some((rect) => shareInside(bounds, rect) > 0.9);
  const areas: FlatArea[] = [];
  for (const search of SEARCHES[grainy ? 'grainy' : 'clean']) {
    const isNew = (area: Rect): boolean =>
      !areas.some((known) => SIDES.every((side) => Math.abs(known[side] - area[side]) <= search.slack));
    areas.push(...(await findFlatAreas(pixels, { ...search, most: MOST_PANELS, isWanted }, pause)).filter(isNew));
  }
  areas.sort((a, b) => areaOf(toBox(b)) - areaOf(toBox(a)));
  const panels: Panel[] = [];
  for (const [index, area] of areas.entries()) {
    if (index % PANELS_BETWEEN_PAUSES === 0) await pause();
    const measured = measure(pixels, area, grainy);
    const { panel } = measured;
    const holder = holderOf(panel, panels);
    // A thick border is a flat area too, and its panel is already known.
    if (holder && holds(panel.box, holder.box) && holder.fill === panel.fill) continue;
    if (grainy && isFragment(panel, holder, words)) continue;
    if (standsOut(measured, holder?.fill ?? background.colour, pixels, grainy)) panels.push(panel);
  }
  const dialog = panels.find((panel) => dimsThePage(panel, pixels, lines));
  return panels.map((panel) => {
    if (panel === dialog) return { ...panel, over: 'dimmed page' };
    return panels.some((other) => liesOver(panel, other, pixels)) ? { ...panel, over: 'panels' } : panel;
  });
}
