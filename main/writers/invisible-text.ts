/** PDF operators that put each word, unseen, in its place on a page. They are in the page's pixels. */
import { ASCENT, operands, type TextFont } from '../documents/pdf/text-font.ts';
import type { Box } from '../page/box.ts';
import { runOf } from '../page/direction.ts';
import { bestOf, groupBy } from '../page/statistics.ts';
import { type Line, type LineWord, wordsOf } from '../page/text.ts';

/** The way that text runs, as a step across and down the page. */
type Direction = (typeof DIRECTIONS)[number];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
/** A line whose box is thicker than this, in words, lies at a slant, and each word keeps its own height. */
const LEVEL_LINE = 1.5;
/** In line heights. */
const WIDEST_SPACE = 0.5;
/** A lone word of more characters than this is longer than it is high. */
const SHORT_WORD = 2;

interface Extent {
  start: number;
  end: number;
}

/** Where a box starts and ends, measured in a direction. */
function extentOf({ x, y, width, height }: Box, [across, down]: readonly [number, number]): Extent {
  const ends = [x * across + y * down, (x + width) * across + (y + height) * down];
  return { start: Math.min(...ends), end: Math.max(...ends) };
}

function directionOf(line: Line): Direction | undefined {
  const run = runOf(line);
  return run && bestOf(DIRECTIONS, ([across, down]) => across * run.across + down * run.down);
}

function directionOfWord({ text, box }: Line, usual: Direction): Direction {
  const isUpright = box.height > box.width;
  if (text.length <= SHORT_WORD || isUpright === (usual[0] === 0)) return usual;
  return DIRECTIONS[isUpright ? 3 : 0];
}

function lineOperators(
  line: Line,
  direction: Direction,
  font: TextFont,
  isWanted: (word: LineWord) => boolean,
): string[] {
  const [across, down] = direction;
  const below = [-down, across] as const;
  const thicknessOf = ({ box }: { box: Box }): number => extentOf(box, below).end - extentOf(box, below).start;
  const words = wordsOf(line);
  const isLevel = words.some((word) => LEVEL_LINE * thicknessOf(word) >= thicknessOf(line));
  return words.flatMap((word, index) => {
    if (!isWanted(word)) return [];
    const band = isLevel ? line : word;
    const size = thicknessOf(band);
    const baseline = extentOf(band.box, below).start + ASCENT * size;
    const show = (text: string, from: number, to: number): string => {
      const stretch = Math.max(1, to - from) / font.widthOf(text);
      const [x, y] = [from * across + baseline * below[0], from * down + baseline * below[1]];
      return `${operands(stretch * across, stretch * down, -size * below[0], -size * below[1], x, y)} Tm ${font.encode(text)} Tj`;
    };
    const { start, end } = extentOf(word.box, direction);
    const next = words.at(index + 1);
    if (!next) return show(word.text, start, end);
    const nextStart = extentOf(next.box, direction).start;
    // A gap between Chinese characters would be taken for a space, and a search for the phrase would fail.
    if (next.at === word.at + word.text.length) return show(word.text, start, nextStart > start ? nextStart : end);
    return [show(word.text, start, end), show(' ', end, Math.min(nextStart, end + WIDEST_SPACE * size))];
  });
}

/** The font is named `fontName` in the page's resources. */
export function invisibleText(
  lines: Line[],
  font: TextFont,
  fontName: string,
  isWanted: (word: LineWord) => boolean,
): string {
  const known = groupBy(
    lines.flatMap((line) => [directionOf(line)].filter((one) => one !== undefined)),
    (one) => one,
  );
  const usual = bestOf(known.values(), ({ length }) => length)?.[0] ?? DIRECTIONS[0];
  const shown = lines.flatMap((line) =>
    lineOperators(line, directionOf(line) ?? directionOfWord(line, usual), font, isWanted),
  );
  return shown.length > 0 ? `BT 3 Tr /${fontName} 1 Tf\n${shown.join('\n')}\nET` : '';
}
