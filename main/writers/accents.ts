/** The text of an element that stands out from the rest of it: a red line, a highlighted row, a bold word. */
import { apart, fromHex } from '../page/colour.ts';
import type { Element } from '../page/elements.ts';
import { phraseText } from '../page/labels.ts';
import { groupBy, splitWhere, sumOf } from '../page/statistics.ts';
import type { Colours, Line } from '../page/text.ts';
import { ownLines } from '../page/tree.ts';
import { colourName, type Look, lookOf } from './looks.ts';

const OTHER_BACKGROUND = 6;
/** Thin strokes are measured fainter than thick ones, so two greys must differ by this much. */
const OTHER_INK = { hue: 40, grey: 64 };
/** Code with this many colours is coloured by its syntax. */
const COLOURS_OF_SYNTAX = 3;
/** In a terminal of many colours, these still mean failed and passed. */
const VERDICTS = ['red', 'green'];
/** A grey behind this share of a table's rows is its stripes. */
const STRIPED_SHARE = 0.3;
/** So that the eye is drawn to little. */
const MOST_OF_A_COLOUR = 8;
const LONGEST_TEXT = 100;

export interface Accent {
  /** Such as `red` or `white on blue`. */
  colour: string;
  /** The one that stands out. */
  hex: string;
  text: string;
}

interface Part {
  text: string;
  colours: Colours;
}

const isGrey = (hex: string): boolean => /(?:black|grey|white)$/.test(colourName(hex));

/** Its lines, or the rows of a table. */
function rowsOf(element: Element): Part[][] {
  const partsOf = (line: Line): Part[] =>
    line.phrases?.map((phrase) => ({ text: phraseText(line, phrase), colours: phrase.colours })) ?? [];
  if (element.kind !== 'table') return ownLines(element).map(partsOf);
  const rows = groupBy(element.cells, ({ row }) => row);
  return [...rows.values()].map((cells) => cells.flatMap(({ lines }) => lines.flatMap(partsOf)));
}

function standingOut({ ink, background }: Colours, usual: Look): Omit<Accent, 'text'> | undefined {
  const distance = (hex: string, other: string = hex): number => apart(fromHex(hex), fromHex(other));
  if (distance(background, usual.background) > OTHER_BACKGROUND)
    return { colour: `on ${colourName(background)}`, hex: background };
  const least = isGrey(ink) && isGrey(usual.ink ?? ink) ? OTHER_INK.grey : OTHER_INK.hue;
  const isOther = distance(ink, usual.ink) >= least && colourName(ink) !== colourName(usual.ink ?? ink);
  return isOther ? { colour: colourName(ink), hex: ink } : undefined;
}

export function accentsOf(element: Element): Accent[] {
  const [usual, rows] = [lookOf(ownLines(element)), rowsOf(element)];
  const found = rows.flatMap((parts) => {
    const marked = parts.map(({ text, colours }) => ({ text, ...standingOut(colours, usual) }));
    return splitWhere(marked, (a, b) => a.colour !== b.colour).flatMap((run) => {
      const [{ colour, hex }, text] = [run[0], run.map((part) => part.text).join(' ')];
      const share = text.length / sumOf(parts, (part) => part.text.length + 1);
      return colour && hex && /[\p{L}\d]/u.test(text) ? [{ colour, hex, text, isLine: share > 0.7 }] : [];
    });
  });
  const isBehind = ({ colour }: Accent): boolean => colour.startsWith('on ');
  const inks = new Set(found.filter((accent) => !isBehind(accent)).map(({ colour }) => colour));
  const isSyntax = element.kind === 'code' && inks.size >= COLOURS_OF_SYNTAX;
  return [...groupBy(found, ({ colour }) => colour).values()].flatMap((group) => {
    const [first] = group;
    const isStripe = isBehind(first) && isGrey(first.hex) && group.length > Math.max(1, STRIPED_SHARE * rows.length);
    if (isStripe && element.kind === 'table') return [];
    const isTelling =
      !isSyntax || isBehind(first) || (VERDICTS.includes(first.colour) && group.length <= MOST_OF_A_COLOUR);
    return group.filter(({ isLine }) => isTelling || isLine).map(({ colour, hex, text }) => ({ colour, hex, text }));
  });
}

/** Cut between words, so that no number is cut in half. */
export function quoted(text: string): string {
  const start = text.slice(0, LONGEST_TEXT).replace(/\p{Surrogate}$/u, '');
  return `"${text.length <= LONGEST_TEXT ? text : `${start.replace(/[\x21-\x7e]{1,40}$/, '')}…`}"`;
}

/** A line for each colour. */
export function writeAccents(accents: Accent[]): string[] {
  return [...groupBy(accents, ({ colour }) => colour)].map(([colour, group]) => {
    const shown = group.slice(0, MOST_OF_A_COLOUR).map(({ text }) => quoted(text));
    const more = group.length > shown.length ? ` and ${group.length - shown.length} more` : '';
    const lead = colour.startsWith('on ') ? `On ${colour.slice(3)}` : `In ${colour}`;
    return `(${lead} ${group[0].hex}: ${shown.join(', ')}${more})`;
  });
}
