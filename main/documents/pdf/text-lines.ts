/** The lines of a page's text layer, as MuPDF groups them. */
import type { Color, Point, Quad, StructuredText } from 'mupdf';
import { between, type Box, scaled, union } from '../../page/box.ts';
import type { LayerSpan, QuarterTurns } from '../document.ts';
import { PIXELS_PER_POINT } from './library.ts';
import { stretchesOf, type StyledStretch, withSuperscripts } from './line-styles.ts';
import { withOrdinaryCharacters } from './look-alikes.ts';

export interface Character {
  text: string;
  box: Box;
  /** Where it starts on the baseline. */
  x: number;
  y: number;
  colour: Color;
}

export interface LayerLine extends LayerSpan {
  /** The font size at its start, in pixels. */
  size: number;
  /** Where it starts on its baseline. */
  origin: { x: number; y: number };
  smallestSize: number;
  /** All of it would stand out on white. */
  dark: boolean;
}

export interface SpeltLine extends LayerLine {
  characters: Character[];
}

interface JsonLine {
  /** 1 for vertical writing. */
  wmode: number;
  x: number;
  y: number;
  text: string;
  bbox: { x: number; y: number; w: number; h: number };
  font: { name: string; family: string; size: number };
}

const MONOSPACED_FONT = /mono(?!type)|courier|consol|menlo|monaco|code|typewriter|cmtt|sftt/i;
/** In font sizes. Prose that merely starts with a word of code is narrower than this. */
const LEAST_PITCH = 0.49;
const SPACE_WIDTH = 0.28;
/** In quarter turns. */
const MOST_TILT = 0.15;

function toLine(
  { text, bbox, font, wmode, x, y }: JsonLine,
  [across, down]: Point,
  stretches: StyledStretch[],
): LayerLine {
  const quarters = Math.atan2(down, across) / (Math.PI / 2);
  const turns = (Math.round(quarters) & 3) as QuarterTurns;
  const fixedFont = (font.family === 'monospace' || MONOSPACED_FONT.test(font.name)) && !/glyphless/i.test(font.name);
  return {
    text: withSuperscripts(text, stretches),
    box: { x: bbox.x, y: bbox.y, width: bbox.w, height: bbox.h },
    monospaced: fixedFont && (turns % 2 ? bbox.h : bbox.w) >= LEAST_PITCH * font.size * text.length - 1,
    font: font.name,
    size: font.size,
    origin: { x, y },
    bold: stretches.length > 0 && stretches.every(({ bold }) => bold),
    ...(wmode === 1 && turns === 1 && { vertical: true }),
    smallestSize: Math.min(...stretches.map(({ points }) => points)) * PIXELS_PER_POINT,
    dark: stretches.every(({ dark }) => dark),
    turns,
    slanted: Math.abs(quarters - Math.round(quarters)) > MOST_TILT,
  };
}

/** One call for the whole page: walking it character by character takes many times as long. */
export function layerLinesOf(text: StructuredText): LayerLine[] {
  const directions: Point[] = [];
  text.walk({ beginLine: (_box, _mode, direction) => void directions.push(direction) });
  const { blocks } = JSON.parse(text.asJSON(PIXELS_PER_POINT)) as { blocks: { lines?: JsonLine[] }[] };
  const stretches = stretchesOf(text);
  return blocks
    .flatMap((block) => block.lines ?? [])
    .map((line, index) => toLine(line, directions[index], stretches[index] ?? []));
}

function boxOf(quad: Quad): Box {
  const [xs, ys] = [0, 1].map((axis) => [0, 2, 4, 6].map((corner) => quad[corner + axis] * PIXELS_PER_POINT));
  return between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
}

/** The lines with their characters, whose text comes from the lines, since the walk cuts code points to 16 bits. */
export function spellOut(text: StructuredText, lines: LayerLine[]): SpeltLine[] {
  const found: Character[][] = [];
  let spelling: string[] = [];
  text.walk({
    beginLine() {
      spelling = [...lines[found.length].text];
      found.push([]);
    },
    onChar(_text, [x, y], font, _size, quad, colour) {
      font.destroy();
      const line = found[found.length - 1];
      line.push({
        text: spelling[line.length] ?? '',
        box: boxOf(quad),
        x: x * PIXELS_PER_POINT,
        y: y * PIXELS_PER_POINT,
        colour,
      });
    },
  });
  return lines.map((line, index) => ({ ...line, characters: found[index] }));
}

/** The line as it is with only these characters, of which there is at least one. */
export function withCharacters(line: LayerLine, characters: Character[]): SpeltLine {
  const text = characters.map((character) => character.text).join('');
  return { ...line, text, box: characters.map(({ box }) => box).reduce(union), characters };
}

/** Spaces at the ends become part of the gap, so that indentation shows in the box alone. */
function trimmed(line: LayerLine): LayerSpan {
  const { size, bold, vertical, words, monospaced, font, turns, slanted } = line;
  const text = line.text.trim();
  const space = monospaced ? line.box.width / line.text.length : size * SPACE_WIDTH;
  const [before, spare] = turns === 0 ? [line.text.indexOf(text), line.text.length - text.length] : [0, 0];
  return {
    size,
    bold,
    vertical,
    words,
    monospaced,
    font,
    turns,
    slanted,
    text: withOrdinaryCharacters(text),
    box: scaled({ ...line.box, x: line.box.x + before * space, width: line.box.width - spare * space }, 1),
  };
}

export const toSpans = (lines: LayerLine[]): LayerSpan[] => lines.filter(({ text }) => text.trim()).map(trimmed);
