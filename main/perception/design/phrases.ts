/** Cuts each line into phrases of one look, and measures their colours, size and weight. */
import { type Box, holdsCentreOf, union } from '../../page/box.ts';
import { apart, channelsOf, fromHex, toHex } from '../../page/colour.ts';
import type { Panel } from '../../page/design.ts';
import type { Pixels } from '../../page/pixels.ts';
import { RowIndex, toRect } from '../../page/rect.ts';
import { bestOf, splitWhere, sumOf } from '../../page/statistics.ts';
import type { Colours, Line, Phrase } from '../../page/text.ts';
import type { Pause } from '../contract.ts';
import { type Ink, measureInk, measureStrokes } from './ink.ts';
import { isBold, typeSizeOf } from './type.ts';

/** In ems: no space between words is wider, and the items of a menu are seldom closer. */
const WIDEST_SPACE = 0.75;
/** In ems: a chip of code in a sentence is lower than this, and a button higher. */
const HIGHEST_CHIP = 2;
const SAME_BACKGROUND = 14;
/** Thin strokes of one colour reach this share of the contrast of thick ones, and stray from its hue by that share. */
const SAME_INK = { strength: 0.68, hue: 0.2 };
/** Sizes that differ by less than this share are taken for one. */
const SAME_SIZE = 0.055;
const LINES_BETWEEN_PAUSES = 10;
const MOST_COLOURS = 64;

interface Stretch {
  at: number;
  end: number;
  box: Box;
  ink: Ink;
  panel?: Panel;
}

interface Measured extends Stretch {
  size?: number;
  bold: boolean;
}

const lengthOf = ({ at, end }: Stretch): number => end - at;
const contrastOf = ({ colour, background }: Ink): number => apart(colour, background);
const gapBetween = (a: Stretch, b: Stretch): number => b.box.x - a.box.x - a.box.width;

function isSameInk(a: Ink, b: Ink, least: number = SAME_INK.strength): boolean {
  if (apart(a.background, b.background) > SAME_BACKGROUND) return false;
  if (a.exact && b.exact && apart(a.colour, b.colour) > 0.2 * contrastOf(a)) return false;
  const [one, other] = [a, b].map((ink) => {
    const ground = channelsOf(ink.background);
    return channelsOf(ink.colour).map((value, part) => (value - ground[part]) / Math.max(1, contrastOf(ink)));
  });
  return (
    Math.min(contrastOf(a), contrastOf(b)) >= least * Math.max(contrastOf(a), contrastOf(b)) &&
    one.every((value, part) => Math.abs(value - other[part]) <= SAME_INK.hue)
  );
}

function stretchesOf(
  line: Line,
  pixels: Pixels,
  grainy: boolean,
  panelAt: (box: Box) => Panel | undefined,
): Stretch[][] {
  const words = line.words?.length ? line.words : [{ ...line, at: 0 }];
  const stretches = words.map(({ text, at, box }): Stretch => {
    return { at, end: at + text.length, box, ink: measureInk(pixels, box, grainy), panel: panelAt(box) };
  });
  // A sign has too little ink to have a colour of its own.
  const isSign = ({ at, end }: Stretch): boolean => !/[\p{L}\d]/u.test(line.text.slice(at, end));
  let last: Stretch | undefined;
  return splitWhere(stretches, (before, next) => {
    if (!isSign(before)) last = before;
    const isApart = before.panel !== next.panel || gapBetween(before, next) > WIDEST_SPACE * line.box.height;
    if (isApart) last = undefined;
    return isApart || (last !== undefined && !isSign(next) && !isSameInk(last.ink, next.ink));
  });
}

function measure(line: Line, words: Stretch[], pixels: Pixels, grainy: boolean): Measured {
  const [{ at, panel }, { end }] = [words[0], words[words.length - 1]];
  const box = words.map((word) => word.box).reduce(union);
  const ink = words.length > 1 ? measureInk(pixels, box, grainy) : words[0].ink;
  const [text, strokes] = [line.text.slice(at, end), measureStrokes(pixels, box, ink)];
  const isLevel = box.width >= box.height || text.length <= 2;
  // A text layer has no words, and knows its type.
  const known = line.words ? undefined : line.size;
  const size = known ?? (strokes && isLevel ? typeSizeOf(text, strokes) : undefined);
  const bold = Boolean(known ? line.bold : strokes && size && isBold(text, strokes, size, grainy));
  return { at, end, panel, ink, size, bold, box: strokes?.box ?? box };
}

/** A page has few sizes of type, and each is measured better on all its text than on one word. */
function evenOutSizes(phrases: Measured[]): void {
  const sized = phrases.filter(({ size }) => size).sort((a, b) => lengthOf(b) - lengthOf(a));
  const groups: Measured[][] = [];
  for (const phrase of sized) {
    const distanceTo = ([first]: Measured[]): number => Math.abs((phrase.size ?? 0) / (first.size ?? 1) - 1);
    const nearest = bestOf(groups, (group) => -distanceTo(group));
    // Hinting moves the top and the bottom of small type by up to half a pixel each.
    if (nearest && distanceTo(nearest) <= Math.max(SAME_SIZE, 0.9 / (phrase.size ?? 1))) nearest.push(phrase);
    else groups.push([phrase]);
  }
  for (const group of groups) {
    const size = sumOf(group, (phrase) => (phrase.size ?? 0) * lengthOf(phrase)) / sumOf(group, lengthOf);
    for (const phrase of group) phrase.size = Math.round(size);
  }
}

/** Thin type takes the colour of thicker type that it is a little fainter than. */
function evenOutColours(phrases: Measured[]): void {
  const known: Ink[] = [];
  const rankOf = ({ ink }: Measured): number => contrastOf(ink) + (ink.exact ? 256 : 0);
  for (const phrase of phrases.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    const { ink } = phrase;
    const like = known.filter((other) =>
      ink.exact
        ? other.exact && apart(other.colour, ink.colour) <= 0.05 * contrastOf(ink)
        : isSameInk({ ...other, background: ink.background }, ink, 0.84),
    );
    const nearest = bestOf(like, (other) => Number(other.exact) * 256 - apart(other.colour, ink.colour));
    if (nearest) phrase.ink = { ...ink, colour: nearest.colour };
    else if (known.length < MOST_COLOURS) known.push(ink);
  }
}

function standsApart(before: Measured, next: Measured, em: number): boolean {
  if (gapBetween(before, next) > WIDEST_SPACE * Math.min(before.size ?? em, next.size ?? em)) return true;
  if (before.panel === next.panel) return false;
  const inner = bestOf([before, next], ({ panel }) => -(panel?.box.height ?? Infinity))?.panel;
  const ratio = (before.size ?? em) / (next.size ?? em);
  return (inner?.box.height ?? 0) > HIGHEST_CHIP * em || Math.max(ratio, 1 / ratio) > 1.3;
}

/** Compression tints what lies between letters, so the fill of their panel is the better figure. */
function coloursOf({ ink, panel }: Measured): Colours {
  const isOnFill = panel && apart(fromHex(panel.fill), ink.background) <= SAME_BACKGROUND;
  return { background: isOnFill ? panel.fill : toHex(ink.background), ink: toHex(ink.colour) };
}

function toPhrases(line: Line, measured: Measured[]): Phrase[] {
  const em = bestOf(measured, lengthOf)?.size ?? line.box.height;
  return measured.map((phrase, index) => ({
    // What lies between words, such as a stroke of a typed box, belongs to one of them.
    at: index === 0 ? 0 : phrase.at,
    end: line.text.slice(0, measured[index + 1]?.at).trimEnd().length,
    box: phrase.box,
    colours: coloursOf(phrase),
    ...(phrase.size && { size: phrase.size }),
    ...(phrase.bold && { bold: true }),
    ...(index > 0 && standsApart(measured[index - 1], phrase, em) && { apart: true }),
  }));
}

/** Gives each line its `phrases`. */
export async function measurePhrases(
  { pixels, pause }: { pixels: Pixels; pause: Pause },
  lines: Line[],
  panels: Panel[],
  grainy: boolean,
): Promise<void> {
  const index = new RowIndex(panels.map((panel) => ({ ...toRect(panel.box), panel })));
  const panelAt = (box: Box): Panel | undefined =>
    bestOf(
      index.near(toRect(box), 0, 0).filter(({ panel }) => holdsCentreOf(panel.box, box)),
      ({ panel }) => -panel.box.width * panel.box.height,
    )?.panel;
  const measured: Measured[][] = [];
  for (const line of lines) {
    if (measured.length % LINES_BETWEEN_PAUSES === 0) await pause();
    measured.push(stretchesOf(line, pixels, grainy, panelAt).map((words) => measure(line, words, pixels, grainy)));
  }
  evenOutSizes(measured.flat());
  evenOutColours(measured.flat());
  for (const [place, line] of lines.entries()) line.phrases = toPhrases(line, measured[place]);
}
