/** Turns recognised runs into segments for the layout. */
import type { Word } from '../../protocol/reading.ts';
import type { RecognisedCharacter, RecognisedLine } from '../contract.ts';
import { heightOf } from '../../page/rect.ts';
import { type Cells, cellCount, type Segment } from '../layout/segment.ts';
import type { Run } from '../scene.ts';
import { splitWhere, sumOf } from '../../page/statistics.ts';

export const UNREADABLE = '\ufffd';
const DOUBTFUL = 0.8;
/** In pixels. In narrower digits both networks take B for 8 and S for 5, and agree. */
const LEAST_DIGIT_WIDTH = 4.6;
export const SURE = 0.85;
export const BEYOND_DOUBT = 0.96;
const HAN = /\p{Script=Han}/u;

export interface ReadSegment extends Segment {
  foreignScript: boolean;
  /** It runs up or down the page, and takes no part in its layout. */
  turned?: boolean;
}

const textOf = (characters: RecognisedCharacter[]): string => characters.map(({ text }) => text).join('');

function hasTinyDigits(word: RecognisedCharacter[]): boolean {
  const digits = word.filter(({ text }) => /[02-9]/.test(text));
  return digits.length > 0 && sumOf(digits, ({ left, right }) => right - left) < LEAST_DIGIT_WIDTH * digits.length;
}

/** Chinese has no spaces, so each of its characters is named alone. */
function doubtfulWords(characters: RecognisedCharacter[], run: Run): Word[] {
  return splitWhere(characters, (a, b) => [a, b].some(({ text }) => text === ' ' || HAN.test(text))).flatMap((word) => {
    const confidence =
      Math.min(...word.map((character) => character.confidence)) * (hasTinyDigits(word) ? 0.9 * DOUBTFUL : 1);
    const text = textOf(word);
    if (confidence >= DOUBTFUL || !text.replaceAll(UNREADABLE, '').trim()) return [];
    const [left, right] = [word[0].left, word[word.length - 1].right];
    return { text, confidence, box: { x: left, y: run.top, width: right - left, height: heightOf(run) } };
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
  const { left, top, right, bottom, colours, surface } = run;
  return {
    left,
    top,
    right,
    bottom,
    colours,
    surface,
    text: textOf(characters),
    confidence: sumOf(characters, ({ confidence }) => confidence) / characters.length,
    doubtful: doubtfulWords(characters, run),
    cells: cellsOf(line),
    foreignScript: line.foreignScript === true,
  };
}

export const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

export const isRead = ({ text, confidence }: Segment): boolean => confidence >= SURE && lettersOf(text) !== '';

/** Long and sure enough that chance shapes would not read so. */
export function isSurelyText({ text, confidence }: Segment): boolean {
  return confidence >= SURE && cellCount(lettersOf(text)) >= 3;
}
