/** Turns recognised runs into segments for the layout, and leaves out those that are not text. */
import type { Word } from '../../protocol/reading.ts';
import type { RecognisedCharacter, RecognisedLine } from '../contract.ts';
import { heightOf, RowIndex } from '../geometry.ts';
import { type Cells, cellCount, type Segment } from '../layout/segment.ts';
import type { Run } from '../scene.ts';
import { splitWhere, sumOf } from '../statistics.ts';

export const UNREADABLE = '\ufffd';
const DOUBTFUL = 0.8;
const SURE = 0.85;
const LEAST_PLAUSIBLE = 0.5;
const HAN = /\p{Script=Han}/u;

export interface ReadSegment extends Segment {
  foreignScript: boolean;
}

const textOf = (characters: RecognisedCharacter[]): string => characters.map(({ text }) => text).join('');

/** Chinese has no spaces, so each of its characters is named alone. */
function doubtfulWords(characters: RecognisedCharacter[], run: Run): Word[] {
  return splitWhere(characters, (a, b) => [a, b].some(({ text }) => text === ' ' || HAN.test(text))).flatMap((word) => {
    const confidence = Math.min(...word.map((character) => character.confidence));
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

export function toSegment(run: Run, line: RecognisedLine): ReadSegment | undefined {
  const { characters } = line;
  if (characters.length === 0) return undefined;
  const { left, top, right, bottom, colours, surface } = run;
  return {
    left, top, right, bottom, colours, surface,
    text: textOf(characters),
    confidence: sumOf(characters, ({ confidence }) => confidence) / characters.length,
    doubtful: doubtfulWords(characters, run),
    cells: cellsOf(line),
    foreignScript: line.foreignScript === true,
  };
}

/** Long and sure enough that chance shapes would not read so. */
export function isSurelyText({ text, confidence }: Segment): boolean {
  return confidence >= SURE && cellCount(text.replace(/[^\p{L}\p{N}]/gu, '')) >= 3;
}

/** Icons and scraps of pictures read as a sign or two. Such scraps count only in the company of real text. */
export function dropStrays(segments: ReadSegment[]): ReadSegment[] {
  const isAnchor = (segment: ReadSegment): boolean => isSurelyText(segment) || (segment.foreignScript && segment.text.length > 2)
    || (segment.confidence >= LEAST_PLAUSIBLE && segment.text.length >= 8);
  const anchors = new RowIndex(segments.filter(isAnchor));
  return segments.filter((segment) => {
    if (isAnchor(segment) || (segment.confidence >= SURE && /[\p{L}\p{N}]/u.test(segment.text))) return true;
    const size = Math.max(heightOf(segment), 12);
    const reach = segment.confidence >= SURE ? 12 * size : 0;
    return anchors.near(segment, 30 * size, reach).some((anchor) =>
      heightOf(segment) <= 1.8 * heightOf(anchor) && (anchor.surface === segment.surface || segment.confidence >= LEAST_PLAUSIBLE));
  });
}
