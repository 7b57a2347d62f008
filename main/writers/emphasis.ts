/** Marks, styles and status icons in words. */
import type { Icon, Mark, MarkShape, Style, StyleName, Whereabouts } from '../page/emphasis.ts';
import { groupBy } from '../page/statistics.ts';
import type { FindingContext, Findings, Quote } from './finding.ts';

type Description = { name: string; about: string };

const MARK_VERBS: Record<MarkShape, string> = {
  box: 'box is drawn round',
  ellipse: 'ellipse is drawn round',
  arrow: 'arrow points at',
  highlight: 'highlighter is drawn over',
  underline: 'line is drawn under',
};
const STYLE_NAMES: Record<StyleName, (colour: string) => string> = {
  squiggle: (colour) => `${colour} squiggle under`,
  struck: () => 'struck out',
  selected: () => 'selected',
  added: () => 'added line',
  removed: () => 'removed line',
  highlighted: (colour) => `highlighted in ${colour}`,
};
/** How many of one sort a sentence names. */
const MOST_NAMED = 3;

const inFull: Quote = (text) => JSON.stringify(text);
const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
const withArticle = (text: string): string => `${/^[aeiou]/.test(text) ? 'an' : 'a'} ${text}`;

function placeOf({ row, column, lineNumber, line }: Whereabouts = {}, quote: Quote): string {
  if (row) return ` in row ${quote(row)}${column ? `, column ${quote(column)}` : ''}`;
  if (lineNumber !== undefined) return ` on line ${lineNumber}`;
  return line ? ` in ${quote(line)}` : '';
}

function listOf(items: string[]): string {
  const more = items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : '';
  return items.slice(0, MOST_NAMED).join(', ') + more;
}

function targetOf({ target, near, where }: Mark, quote: Quote): string {
  return target ? quote(target) + placeOf(where, quote) : `a spot with no text${near ? `, near ${quote(near)}` : ''}`;
}

const noteOf = ({ note }: Mark, quote: Quote): string => (note ? `, with the note ${quote(note)}` : '');

const markSentence = (mark: Mark, quote: Quote): string =>
  `${withArticle(mark.colour)} ${MARK_VERBS[mark.shape]} ${targetOf(mark, quote)}${noteOf(mark, quote)}.`;

export const describeMark = (mark: Mark): Description => ({ name: 'Drawn mark', about: markSentence(mark, inFull) });

export function markFindings(marks: Mark[], { quote }: FindingContext): Findings {
  return {
    status: marks.map((mark) => capitalised(markSentence(mark, quote))),
    data: marks.map((mark) => ({
      kind: 'mark',
      value: mark.target.replaceAll('\n', ' ') || targetOf(mark, inFull),
      label: `${mark.colour} ${mark.shape}${placeOf(mark.where, inFull)}${noteOf(mark, inFull)}`,
    })),
  };
}

const styleName = ({ style, colour }: Style): string => STYLE_NAMES[style](colour);
const styledText = ({ text, where }: Style, quote: Quote): string => quote(text) + placeOf(where, quote);

export const describeStyle = (style: Style): Description => ({
  name: capitalised(styleName(style)),
  about: styledText(style, inFull),
});

export function styleFindings(styles: Style[], { quote }: FindingContext): Findings {
  const sentences = (some: Style[]): string[] =>
    [...groupBy(some, styleName)].map(([name, own]) => {
      const plural = own.length > 1 && name.endsWith('line') ? 's' : '';
      return `${capitalised(name)}${plural}: ${listOf(own.map((style) => styledText(style, quote)))}.`;
    });
  return {
    // The text itself shows what is struck out.
    status: sentences(styles.filter(({ style }) => style !== 'struck')),
    points: sentences(styles),
    data: styles.map((style) => ({
      kind: 'style',
      value: style.text.replaceAll('\n', ' '),
      label: styleName(style).replace(/ under$/, '') + placeOf(style.where, inFull),
    })),
  };
}

const iconName = ({ colour, shape, status }: Icon): string => `${colour} ${shape}${status ? ` (${status})` : ''}`;

export const describeIcon = (icon: Icon): Description => ({
  name: 'Icon',
  about: `${iconName(icon)} beside ${inFull(icon.label)}`,
});

export function iconFindings(icons: Icon[], { quote }: FindingContext): Findings {
  const faults = icons.filter(({ status }) => status === 'error' || status === 'warning');
  return {
    status: [...groupBy(faults, iconName)].map(
      ([name, own]) => `${capitalised(withArticle(name))} is beside ${listOf(own.map(({ label }) => quote(label)))}.`,
    ),
    data: icons.map((icon) => ({ kind: 'icon', value: icon.label, label: iconName(icon) })),
  };
}
