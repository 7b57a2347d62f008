/** Tells headings, captions and footnotes from other text, by their type, their words and their place. */
import { union } from '../../page/box.ts';
import { cellCount } from '../../page/characters.ts';
import type { Element, Text } from '../../page/elements.ts';
import { levelsOf } from '../../page/heading-levels.ts';
import { bulletOf, depthOfNumber, endsSentence, isCaption, isPageNumber, markerOf } from '../../page/markers.ts';
import { isFull, marginOf } from '../../page/paragraphs.ts';
import { splitWhere, sumOf, weightedQuantile } from '../../page/statistics.ts';
import { type Line, sizeOf } from '../../page/text.ts';
import { elementsOfKind, linesOf } from '../../page/tree.ts';

/** The type of the page's usual line. */
interface Body {
  size: number;
  pitch: number;
  isBold: boolean;
  hasProse: boolean;
}

/** Times that of the usual line. Descenders make a line taller, so a heading's letters must be wider too. */
const LARGER = { size: 1.15, pitch: 1.08 };
const SMALLER = 0.93;
const MOST_LINES = { heading: 3, caption: 5 };
/** In character cells. */
const LONGEST = { heading: 100, plainHeading: 50 };
const PROSE_LINE = 50;
const FOOTNOTE_MARK = /^(?:[⁰¹²³⁴-⁹*†‡①-⑳]|\d{1,3}(?![\d,)%]|\.\d)|\([\d⁰¹²³⁴-⁹]{1,3}\)|\[\d{1,3}\])/u;

const pitchOf = ({ text, box }: Line): number => box.width / cellCount(text);
const isRowOfLabels = ({ text }: Pick<Line, 'text'>): boolean => text.split(/ {2,}/, 3).length > 2;
const textOf = (lines: Line[]): Text => ({ kind: 'text', box: lines.map(({ box }) => box).reduce(union), lines });

function bodyOf(lines: Line[]): Body {
  const weightOf = ({ text }: Line): number => text.length;
  const size = weightedQuantile(lines, sizeOf, weightOf);
  const hasLarger = lines.some((line) => sizeOf(line) >= LARGER.size * size);
  return {
    size,
    pitch: hasLarger ? weightedQuantile(lines, pitchOf, weightOf) : Infinity,
    isBold: sumOf(lines, (line) => (line.bold ? 1 : -1) * weightOf(line)) > 0,
    hasProse: lines.filter(({ text }) => text.length >= PROSE_LINE || cellCount(text) >= PROSE_LINE).length > 2,
  };
}

function standsOut(line: Line, body: Body): boolean {
  const isLarge = sizeOf(line) >= LARGER.size * body.size && pitchOf(line) >= LARGER.pitch * body.pitch;
  const isBold = line.bold === true && !body.isBold && sizeOf(line) >= SMALLER * body.size;
  return (isLarge || isBold) && /\p{L}{2}/u.test(line.text) && !isRowOfLabels(line);
}

/** A section's number and a few words, on a line of their own among prose, are a heading in any type. */
function isNumberedTitle({ text }: Line, body: Body): boolean {
  return (
    body.hasProse &&
    depthOfNumber(text) > 0 &&
    cellCount(text) <= LONGEST.plainHeading &&
    !/[\d.:：。；;,，]$/.test(text) &&
    !isRowOfLabels({ text })
  );
}

/** Parts a heading from the text that follows it with no gap. */
function withHeading(element: Text, body: Body): Element[] {
  const { lines } = element;
  const [first] = lines;
  const isAlike = (line: Line): boolean =>
    standsOut(line, body) &&
    Math.abs(sizeOf(line) / sizeOf(first) - 1) < 0.15 &&
    (line === first || depthOfNumber(line.text) === 0);
  const other = lines.findIndex((line) => !isAlike(line));
  // In a list, the next line has a number too.
  const isAlone =
    lines.length === 1 ||
    (cellCount(lines[1].text) >= PROSE_LINE &&
      !depthOfNumber(lines[1].text) &&
      !markerOf(lines[1].text) &&
      !isFull(first, lines[1], marginOf(lines)));
  const count = (other < 0 ? lines.length : other) || Number(isAlone && isNumberedTitle(first, body));
  if (count === 0 || count > MOST_LINES.heading || bulletOf(first.text)) return [element];
  const [own, rest] = [lines.slice(0, count), lines.slice(count)];
  const last = own[count - 1];
  const isSentence = /[.,;。，；]$/.test(last.text) && sizeOf(first) < LARGER.size * body.size;
  const runsOn = rest.length > 0 && /^\p{Ll}/u.test(rest[0].text) && isFull(last, rest[0], marginOf(lines));
  if (isSentence || runsOn || own.some(({ text }) => cellCount(text) > LONGEST.heading)) return [element];
  const heading: Element = { ...textOf(own), kind: 'heading', level: 1 };
  return rest.length > 0 ? [heading, ...withHeading(textOf(rest), body)] : [heading];
}

/** Small type at the end of a page, from the first of it that starts with a note's mark. */
function markFootnotes(elements: Element[], body: Body): void {
  const isSmall = (element: Element): boolean =>
    element.kind === 'text' &&
    element.lines.every((line) => sizeOf(line) < SMALLER * body.size || isPageNumber(line.text));
  // A running foot may be in larger type.
  const last = elements.at(-1);
  const end = elements.length - Number(last?.kind === 'text' && last.lines.length === 1 && !isSmall(last));
  const start = elements.slice(0, end).findLastIndex((element) => !isSmall(element)) + 1;
  for (const element of start > 0 ? elementsOfKind(elements.slice(start, end), 'text') : []) {
    const { text } = element.lines[0];
    if (!element.role && FOOTNOTE_MARK.test(text) && /\p{L}{2}/u.test(text)) element.role = 'footnote';
  }
}

export function markRoles(elements: Element[]): Element[] {
  const body = bodyOf(linesOf({ elements }));
  const marked = elements.flatMap((element): Element[] => {
    if (element.kind !== 'text') return [element];
    const { lines } = element;
    if (isCaption(lines[0].text) && lines.length <= MOST_LINES.caption) return [{ ...element, role: 'caption' }];
    // A heading may also follow the end of a paragraph with no gap.
    const parts = splitWhere(
      lines,
      (above, line) => standsOut(line, body) && !standsOut(above, body) && endsSentence(above.text),
    );
    const found = parts.flatMap((part) => withHeading(parts.length > 1 ? textOf(part) : element, body));
    return found.some(({ kind }) => kind === 'heading') ? found : [element];
  });
  if (body.hasProse) markFootnotes(marked, body);
  for (const [heading, level] of levelsOf(elementsOfKind(marked, 'heading'))) heading.level = level;
  return marked;
}
