/** Guesses where the words of a line in proportional type lie, when only the line has a box. */
import { cellCount } from './characters.ts';
import { sumOf } from './statistics.ts';
import { type Line, type LineWord, spreadWords } from './text.ts';

/** In ems, as common text faces have them. Any other character takes half an em for each of its cells. */
const WIDTHS: [characters: RegExp, width: number][] = [
  [/[ ijlI.,:;'!|/]/, 0.25],
  [/[frt()[\]-]/, 0.31],
  [/[mwMW@%]/, 0.78],
  [/[A-Z]/, 0.65],
];

const widthOfCharacter = (character: string): number =>
  WIDTHS.find(([characters]) => characters.test(character))?.[1] ?? cellCount(character) / 2;

const emsOf = (text: string): number => sumOf([...text], widthOfCharacter);

export function proportionalWords(line: Line): LineWord[] {
  const em = line.box.width / (emsOf(line.text) || 1);
  let [x, counted] = [line.box.x, 0];
  return spreadWords(line).map((word) => {
    x += em * emsOf(line.text.slice(counted, word.at));
    counted = word.at;
    return { ...word, box: { ...word.box, x, width: em * emsOf(word.text) } };
  });
}
