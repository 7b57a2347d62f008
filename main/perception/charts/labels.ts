/** The short texts of a chart, freed of the tick marks and swatches that were read with them. */
import { lettersOf, UNREADABLE } from '../../page/characters.ts';
import { heightOf, type Rect, shareInside } from '../../page/rect.ts';
import { splitWhere } from '../../page/statistics.ts';
import { charactersOf, wordsOf } from '../../page/text.ts';
import { type Segment, toLine } from '../layout/segment.ts';
import { type Amount, parseAmount } from './amounts.ts';

export interface Letter {
  text: string;
  left: number;
  right: number;
  /** A space stands before it. */
  spaced: boolean;
  doubtful: boolean;
}

export interface Label extends Rect {
  text: string;
  /** The height of its ink, whichever way the chart is turned. */
  size: number;
  letters: Letter[];
  amount?: Amount;
}

export type NumberLabel = Label & { amount: Amount };

/** What lines and swatches are read as. */
const DRAWING = /[\u2500-\u25ff|—_•]/;
const DRAWN_WORD = /^([-—─]+[oO0]?[-—─]+|[,.'"`]+)$/;

/** In heights of the text. A space is less than half as wide. */
const LABEL_GAP = 1.1;

export const isNumber = (label: Label): label is NumberLabel => label.amount !== undefined;

export function textOfLetters(letters: Letter[]): string {
  return letters.map(({ text, spaced }, index) => (spaced && index > 0 ? ` ${text}` : text)).join('');
}

function lettersIn(segment: Segment): Letter[] {
  return wordsOf(toLine([segment])).flatMap((word) =>
    charactersOf(word).map(({ text, box }, index) => ({
      text:
        DRAWN_WORD.test(word.text) || (text === UNREADABLE && index === 0 && (segment.text[word.at - 1] ?? ' ') === ' ')
          ? '|'
          : text,
      left: box.x,
      right: box.x + box.width,
      spaced: index === 0 && segment.text[word.at - 1] === ' ',
      doubtful: word.doubtful === true,
    })),
  );
}

/** Tick marks are read as dashes. A minus sign touches its number. */
function withoutDashes(letters: Letter[]): Letter[] {
  const isDash = ({ text }: Letter): boolean => /[-–]/.test(text);
  const start = letters.findIndex(
    (letter, index) =>
      !isDash(letter) || (letters[index + 1]?.spaced === false && /[\d\p{Sc}]/u.test(letters[index + 1].text)),
  );
  return letters.slice(start, letters.findLastIndex((letter) => !isDash(letter)) + 1);
}

/** Close ticks are read as one line. A space before three digits parts thousands instead. */
function splitNumbers(letters: Letter[]): Letter[][] {
  const words = splitWhere(letters, (_, { spaced }) => spaced);
  const isOne = /^-?\d{1,3}( \d{3})+$/.test(textOfLetters(letters)) && words[0].length < 3;
  const isTick = (word: Letter[]): boolean =>
    /^\d+[:/]\d+$/.test(textOfLetters(word)) || !!parseAmount(textOfLetters(word));
  return !isOne && words.every(isTick) ? words : [letters];
}

export function labelsIn(segment: Segment): Label[] {
  const { top, bottom } = segment;
  const size = heightOf(segment);
  const breaks = (before: Letter, letter: Letter): boolean =>
    DRAWING.test(before.text) || DRAWING.test(letter.text) || letter.left - before.right > LABEL_GAP * size;
  return splitWhere(lettersIn(segment), breaks)
    .filter((letters) => lettersOf(textOfLetters(letters)))
    .map(withoutDashes)
    .flatMap(splitNumbers)
    .map((letters) => {
      const text = textOfLetters(letters);
      const [left, right] = [letters[0].left, letters[letters.length - 1].right];
      return { left, top, right, bottom, text, size, letters, amount: parseAmount(text) };
    });
}

export function labelsNear(segments: Segment[], area: Rect): Label[] {
  return segments.filter((segment) => !segment.turned && shareInside(segment, area) > 0).flatMap(labelsIn);
}
