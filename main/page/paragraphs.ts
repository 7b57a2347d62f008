/** Tells the line breaks that the margin made from those that the author made. */
import { cellCount, isHan } from './characters.ts';
import { bulletOf, endsSentence, markerOf, startsClause } from './markers.ts';
import { median, splitWhere } from './statistics.ts';
import type { Line } from './text.ts';

/** In character cells. Shorter lines are labels or verse, however even they are. */
const SHORTEST_WRAPPED = 24;
/** In characters: a typesetter may leave this much room, and Chinese keeps a sign with the character before it. */
const RAGGED = 4;
/** Times the usual distance from line to line. */
const PARAGRAPH_STEP = 1.25;

const rightOf = ({ box }: Line): number => box.x + box.width;

const bottomOf = ({ box }: Line): number => box.y + box.height;

export const marginOf = (lines: Line[]): number => lines.reduce((most, line) => Math.max(most, rightOf(line)), 0);

/** Whether the first word of the next line would not have fitted on this one. */
export function isFull(line: Line, next: Line, margin: number): boolean {
  const cells = cellCount(line.text);
  const word = isHan(next.text[0] ?? '') ? next.text[0] : next.text.split(' ', 1)[0];
  return cells >= SHORTEST_WRAPPED && margin - rightOf(line) < ((cellCount(word) + RAGGED) * line.box.width) / cells;
}

/** A number starts an item only after a pause, as a sentence may well wrap before "12.5 Million" or "(a)". */
export function startsItem(above: Line, { text }: Line): boolean {
  const pauses =
    endsSentence(above.text) || /(?:,|\b(?:and|or))$/.test(above.text) || markerOf(above.text) !== undefined;
  return bulletOf(text) !== undefined || (pauses && (markerOf(text) !== undefined || startsClause(text)));
}

/** The paragraphs and list items among lines that follow each other with no gap. */
export function paragraphsOf(lines: Line[]): Line[][] {
  const margin = marginOf(lines);
  const steps = lines.slice(1).map((line, index) => bottomOf(line) - bottomOf(lines[index]));
  const usualStep = median(steps);
  return splitWhere(lines, (above, line) => {
    const isApart = bottomOf(line) - bottomOf(above) > PARAGRAPH_STEP * usualStep && endsSentence(above.text);
    const isItem = markerOf(above.text) !== undefined || startsClause(above.text);
    const isIndented = line.box.x - above.box.x > 0.8 * line.box.height && !isItem && endsSentence(above.text);
    return !isFull(above, line, margin) || startsItem(above, line) || isIndented || isApart;
  });
}
