/** Finds the swatches of a legend beside their names, and matches paints to them. */
import { lettersOf } from '../../page/characters.ts';
import { apart, colourDistance } from '../../page/colour.ts';
import {
  boundsOf,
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
import { bestOf, splitWhere } from '../../page/statistics.ts';
import { evenlySpaced, type Frame } from './frame.ts';
import { type Label, type Letter, textOfLetters } from './labels.ts';
import { hueOn, isPaint, LEAST_TINT, meanColour, tintOf, turnBetween, usualColour } from './paint.ts';

/** Its rectangle holds the swatch and the name, on the page. */
export interface Entry extends Rect {
  name: string;
  colour: number;
  swatch: Rect;
}

type Swatch = Rect & { colour: number };

/** In heights of the text. */
const SWATCH = { narrowest: 0.45, widest: 7, tallest: 2.6, farthest: 2.2 };
const LEGEND_GAP = { beside: 14, above: 8, closeAbove: 5, below: 10, between: 4 };

/** What a swatch is read as, where it is read with its name. */
const LIKE_A_SWATCH = /[^\p{L}\p{N}]|[oO0一口]/u;

const centreOf = ({ left, right }: Letter): number => (left + right) / 2;

/** The stretches of paint along the middle of a line of text that are too even to be letters. */
function swatchesAlong(label: Label, size: number, page: Frame): Swatch[] {
  const from = Math.max(0, Math.floor(label.left - (SWATCH.widest + SWATCH.farthest) * size));
  const around = evenlySpaced(label.left, label.right, 9).flatMap((x) => [
    page.at(x, label.top - 2),
    page.at(x, label.bottom + 1),
  ]);
  const ground = usualColour(around);
  const rows = evenlySpaced(centreY(label) - 0.3 * size, centreY(label) + 0.3 * size, Math.ceil(0.6 * size));
  const stretches = rows.flatMap((y) => {
    const columns = Array.from({ length: Math.ceil(label.right) - from }, (_, index) => from + index);
    return splitWhere(columns, (before, x) => apart(page.at(before, y), page.at(x, y)) > 24)
      .filter(({ length }) => length >= Math.max(4, SWATCH.narrowest * size))
      .map((run) => ({
        left: run[0],
        right: run[0] + run.length,
        top: Math.floor(y),
        bottom: Math.floor(y) + 1,
        colour: usualColour(run.map((x) => page.at(x, y))),
      }))
      .filter(
        ({ colour, right }) =>
          isPaint(colour, ground) && (right < label.left || tintOf(colour, ground) > 1.5 * LEAST_TINT),
      );
  });
  let reached = -Infinity;
  // A marker or a dash parts one swatch into several stretches.
  const groups = splitWhere(
    stretches.sort((a, b) => a.left - b.left),
    (before, stretch) => {
      reached = Math.max(reached, before.right);
      const sameKind = tintOf(before.colour, ground) > LEAST_TINT === tintOf(stretch.colour, ground) > LEAST_TINT;
      return stretch.left - reached > (sameKind ? 1.1 * size : 0);
    },
  );
  return groups.flatMap((group) => {
    const weightOf = (stretch: Swatch): number =>
      widthOf(stretch) * (colourDistance(stretch.colour, ground) + tintOf(stretch.colour, ground));
    const rect = boundsOf(group);
    const { colour } = bestOf(group, (stretch) => weightOf(stretch) - Math.abs(stretch.top - centreY(label))) as Swatch;
    const goesOn = (y: number): boolean =>
      apart(page.at(centreX(rect), y), colour) < colourDistance(colour, ground) / 3;
    const isMark = [-1, 1].some((way) =>
      evenlySpaced(0, 0.6 * SWATCH.tallest * size, 8).every((off) => goesOn(centreY(label) + way * off)),
    );
    return isMark || widthOf(rect) > SWATCH.widest * size ? [] : [{ ...rect, colour }];
  });
}

/** Whether the end of a label is written in that colour. The fringes of subpixel type cancel out. */
function isInkOf(label: Label, colour: number, page: Frame): boolean {
  const ground = page.at(label.right + 2, label.top - 2);
  if (tintOf(colour, ground) < 1.5 * LEAST_TINT) return true;
  const rows = evenlySpaced(label.top, label.bottom, 8);
  const ink = meanColour(
    evenlySpaced(label.right - label.size, label.right, 12).flatMap((x) => rows.map((y) => page.at(x, y))),
  );
  return tintOf(ink, ground) > LEAST_TINT / 2 && turnBetween(hueOn(ink, ground), hueOn(colour, ground)) < 2 * SAME_HUE;
}

function entriesIn(label: Label, others: Label[], usualSize: number, page: Frame): Entry[] {
  const size = Math.max(label.size, usualSize);
  const isLetters = (swatch: Swatch): boolean =>
    others.some(
      (other) => other.letters.length > 1 && shareInside(swatch, other) > 0.5 && isInkOf(other, swatch.colour, page),
    );
  const swatches = swatchesAlong(label, size, page).filter((swatch) => !isLetters(swatch));
  return swatches.flatMap(({ colour, ...swatch }, index) => {
    const end = swatches[index + 1]?.left ?? Infinity;
    const own = label.letters.filter(
      (letter) => (index === 0 || centreOf(letter) > swatch.left) && centreOf(letter) < end,
    );
    const start = own.findIndex((letter) => centreOf(letter) > swatch.right || !LIKE_A_SWATCH.test(letter.text));
    const letters = start < 0 || label.right < swatch.right ? [] : own.slice(start);
    const name = textOfLetters(letters);
    if (
      !lettersOf(name) ||
      letters[letters.length - 1].right < swatch.right ||
      letters[0].left - swatch.right > SWATCH.farthest * size
    )
      return [];
    const text = { ...label, left: letters[0].left, right: letters[letters.length - 1].right };
    const gap = { ...swatch, left: swatch.right + 1, right: text.left - 1 };
    if (
      others.some(
        (other) =>
          other !== label &&
          widthOf(other) > 2 &&
          shareInside({ ...other, top: gap.top, bottom: gap.bottom }, gap) > 0.8 &&
          overlapY(other, gap) > 0,
      )
    )
      return [];
    return [{ ...boundsOf([swatch, text]), name, colour, swatch }];
  });
}

/** The entries in and around a chart's body, which is its plot with its axes. The nearest come first. */
export function findLegend(body: Rect, labels: Label[], size: number, page: Frame): Entry[] {
  const entries = labels
    .filter((label) => label.size < 2.5 * size)
    .flatMap((label) => entriesIn(label, labels, size, page));
  const gapTo = (rect: Rect): number => Math.max(0, -overlapX(rect, body), -overlapY(rect, body));
  const isOwn = (entry: Entry): boolean => {
    const gap = gapTo(entry) / size;
    if (overlapY(entry, grown(body, 2 * size)) > 0)
      return gap < Math.max(LEGEND_GAP.beside, (0.8 * heightOf(body)) / size);
    if (overlapX(entry, grown(body, LEGEND_GAP.beside * size)) < 0) return false;
    if (entry.top > body.top) return gap < LEGEND_GAP.below;
    const between = { ...body, top: entry.bottom, bottom: body.top };
    // What stands above the chart's title belongs to something else.
    const isTitle = (label: Label): boolean =>
      shareInside(label, between) > 0.9 && !entries.some((other) => shareInside(label, other) > 0.5);
    return gap < (labels.some(isTitle) ? LEGEND_GAP.closeAbove : LEGEND_GAP.above);
  };
  const own = new Set(entries.filter(isOwn));
  const follows = (entry: Entry, other: Entry): boolean =>
    (Math.abs(entry.left - other.left) < size && overlapY(entry, other) > -2 * size) ||
    (overlapY(entry, other) > 0 && overlapX(entry, other) > -LEGEND_GAP.between * size);
  for (const entry of own) for (const other of entries) if (follows(entry, other)) own.add(other);
  return [...own].sort((a, b) => gapTo(a) - gapTo(b));
}

/** Beyond this, two colours are different paints even if one is shaded. */
const FARTHEST_SHADE = 48;
const SAME_HUE = 14;

/** By colour, or else by hue where only one entry has it: a swatch may be opaque and its bars translucent. */
export function entryFor(colour: number, legend: Entry[], ground: number): Entry | undefined {
  // Of two that are about as alike, the one nearer to the chart.
  const nearest = bestOf(legend, (entry) => -apart(entry.colour, colour) - legend.indexOf(entry) / 2);
  if (nearest && apart(nearest.colour, colour) <= FARTHEST_SHADE) return nearest;
  const sameHue = legend.filter(
    (entry) =>
      Math.min(tintOf(entry.colour, ground), tintOf(colour, ground)) > LEAST_TINT &&
      turnBetween(hueOn(entry.colour, ground), hueOn(colour, ground)) < SAME_HUE,
  );
  return sameHue.length === 1 ? sameHue[0] : undefined;
}
