/** Tells headings from other text by the size of their type. */
import { cellCount } from '../../page/characters.ts';
import type { Element } from '../../page/elements.ts';
import { weightedQuantile } from '../../page/statistics.ts';
import type { Line } from '../../page/text.ts';
import { linesOf } from '../../page/tree.ts';

/** Times that of the page's usual line. Descenders make a line taller, so a heading's letters must be wider too. */
const LARGER = { height: 1.2, pitch: 1.1 };
const MOST_LINES = 2;
const LONGEST_HEADING = 100;

const heightOf = ({ box }: Line): number => box.height;
const pitchOf = ({ text, box }: Line): number => box.width / cellCount(text);

export function markHeadings(elements: Element[]): Element[] {
  const lines = linesOf({ elements });
  const [height, pitch] = [heightOf, pitchOf].map((measure) =>
    weightedQuantile(lines, measure, ({ text }) => text.length),
  );
  const isLarge = (line: Line): boolean =>
    heightOf(line) >= LARGER.height * height &&
    pitchOf(line) >= LARGER.pitch * pitch &&
    line.text.length <= LONGEST_HEADING &&
    /\p{L}{2}/u.test(line.text);
  const headings = new Set(
    elements.filter(
      (element) => element.kind === 'text' && element.lines.length <= MOST_LINES && element.lines.every(isLarge),
    ),
  );
  const largest = Math.max(...linesOf({ elements: [...headings] }).map(heightOf));
  return elements.map((element) => {
    if (element.kind !== 'text' || !headings.has(element)) return element;
    const level = 1 + Math.floor(Math.log(largest / heightOf(element.lines[0])) / Math.log(LARGER.height));
    return { ...element, kind: 'heading', level };
  });
}
