/** Turns recognised runs into segments for the layout. */
import { cellCount, isHan, lettersOf, UNREADABLE } from '../../page/characters.ts';
import { heightOf } from '../../page/rect.ts';
import { splitWhere, sumOf } from '../../page/statistics.ts';
import type { Word } from '../../page/text.ts';
import type { RecognisedCharacter, RecognisedLine } from '../contract.ts';
import type { Cells, Segment } from '../layout/segment.ts';
import type { Run } from '../scene.ts';

const DOUBTFUL = 0.8;
/** In pixels. In narrower digits both networks take B for 8 and S for 5, and agree. */
const LEAST_DIGIT_WIDTH = 4.6;
const LEGIBLE_SHAPES = 0.75;
/** As many as a person takes in at a glance, and none with longer odds than these. */
const MOST_ALTERNATIVES = 3;
const FAINTEST_RIVAL = 0.002;
export const SURE = 0.85;
export const BEYOND_DOUBT = 0.96;

export interface ReadSegment extends Segment {
  foreignScript: boolean;
  faint?: boolean;
  likelihood: number;
  /** The shape network could read it too. PP-OCR alone also reads characters that lie on their sides. */
  seenTwice: boolean;
}

const textOf = (characters: RecognisedCharacter[]): string => characters.map(({ text }) => text).join('');

function hasTinyDigits(word: RecognisedCharacter[]): boolean {
  const digits = word.filter(({ text }) => /[02-9]/.test(text));
  return digits.length > 0 && sumOf(digits, ({ left, right }) => right - left) < LEAST_DIGIT_WIDTH * digits.length;
}

/** The word with one character read as its rival, the likeliest first. */
function alternativesOf(word: RecognisedCharacter[]): string[] {
  const swaps = word.flatMap(({ rivals = [] }, at) =>
    rivals.map(([rival, odds]) => ({ text: textOf(word.slice(0, at)) + rival + textOf(word.slice(at + 1)), odds })),
  );
  const likely = swaps.filter(({ odds }) => odds >= FAINTEST_RIVAL).sort((a, b) => b.odds - a.odds);
  const texts = new Set(likely.map(({ text }) => text.trim()));
  return [...texts].filter((text) => text && text !== textOf(word)).slice(0, MOST_ALTERNATIVES);
}

function wordsOf(characters: RecognisedCharacter[], run: Run): Word[] {
  const words = splitWhere(characters, (a, b) => [a, b].some(({ text }) => text === ' ' || isHan(text)));
  return words
    .filter(([{ text }]) => text !== ' ')
    .map((own) => {
      const confidence =
        Math.min(...own.map((character) => character.confidence)) * (hasTinyDigits(own) ? 0.9 * DOUBTFUL : 1);
      const [x, width] = [own[0].left, own[own.length - 1].right - own[0].left];
      const word: Word = { text: textOf(own), confidence, box: { x, y: run.top, width, height: heightOf(run) } };
      if (own.length > 1 && width > 0)
        word.edges = own.slice(0, -1).map(({ right }) => Number(((right - x) / width).toFixed(3)));
      if (confidence < DOUBTFUL && word.text.replaceAll(UNREADABLE, '')) word.doubtful = true;
      const alternatives = word.doubtful ? alternativesOf(own) : [];
      if (alternatives.length > 0) word.alternatives = alternatives;
      return word;
    });
}

function cellsOf({ characters, grid }: RecognisedLine): Cells | undefined {
  if (!grid) return undefined;
  const { origin, pitch } = grid;
  const edgeOf = ({ text, left, right }: RecognisedCharacter, side: number): number =>
    origin + pitch * Math.round(((left + right) / 2 - origin) / pitch + (side * cellCount(text)) / 2);
  return { left: edgeOf(characters[0], -1), right: edgeOf(characters[characters.length - 1], 1), pitch };
}

/** A run that has no reading stands as one unreadable mark, until it is known whether it is among text. */
export function toSegment(run: Run, line: RecognisedLine): ReadSegment {
  const characters = line.characters.length
    ? line.characters
    : [{ text: UNREADABLE, left: run.left, right: run.right, confidence: 0 }];
  const { left, top, right, bottom, colours, size, faint, likelihood } = run;
  return {
    left,
    top,
    right,
    bottom,
    colours,
    size,
    faint,
    likelihood,
    seenTwice: line.clarity >= LEGIBLE_SHAPES,
    text: textOf(characters),
    confidence: sumOf(characters, ({ confidence }) => confidence) / characters.length,
    words: wordsOf(characters, run),
    cells: cellsOf(line),
    foreignScript: line.foreignScript === true,
  };
}

export const isRead = ({ text, confidence }: Segment): boolean => confidence >= SURE && lettersOf(text) !== '';

/** Long and sure enough that chance shapes would not read so. */
export function isSurelyText({ text, confidence }: Segment): boolean {
  return confidence >= SURE && cellCount(lettersOf(text)) >= 3;
}
