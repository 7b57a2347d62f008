/** The answer of `compare`, a line for each change. */
import type { Change, Difference } from '../protocol/change.ts';
import { quoted } from './accents.ts';
import { writeBox, writeColour } from './looks.ts';

const MOST_NAMED = 3;
const TITLES: Record<Change['change'], string> = {
  text: 'Text',
  moved: 'Moved',
  resized: 'Resized',
  colour: 'Colour',
  state: 'State',
  added: 'Added',
  removed: 'Removed',
};

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function subjectOf({ change, text, element, before, after }: Change): string {
  const box = after ?? before;
  if (element === 'area' && !box) return `the ${text}`;
  // These texts are the news, so they are given whole.
  const name = ['text', 'added', 'removed'].includes(change) ? `"${text}"` : quoted(text);
  const kind = { panel: 'the panel of', control: 'the control', area: 'something near' };
  const named = text ? `${element ? `${kind[element]} ` : ''}${name}` : `an unnamed ${element}`;
  return box ? `${named} ${writeBox(box)}` : named;
}

function writeDifference({ property, from, to }: Difference): string {
  if (property === 'text') return `is now "${to}"`;
  const value = (one: string | number): string =>
    typeof one === 'number' ? `${Math.round(one)}px` : one.startsWith('#') ? writeColour(one) : one;
  return `${property} ${value(from)} → ${value(to)}`;
}

function writeChange(change: Change): string {
  const { dx, dy, differences = [], alike, followers, page, doubtful } = change;
  const details = [
    dx && `${Math.abs(dx)}px ${dx > 0 ? 'right' : 'left'}`,
    dy && `${Math.abs(dy)}px ${dy > 0 ? 'down' : 'up'}`,
    ...differences.map(writeDifference),
  ].filter(Boolean);
  const more = alike && alike.length > MOST_NAMED ? ` and ${alike.length - MOST_NAMED} more` : '';
  return [
    `- ${TITLES[change.change]}${page ? `, page ${page}` : ''}: ${[subjectOf(change), details.join(', ')].join(' ').trim()}.`,
    alike && `Likewise ${alike.slice(0, MOST_NAMED).map(quoted).join(', ')}${more}.`,
    followers && `${counted(followers, 'element')} shifted or stretched with it.`,
    doubtful && 'This may be a misreading: look closer.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** `remarks` are about the whole, and `diff` has the lines of a unified diff of the text. */
export function writeChanges(changes: Change[], remarks: string[], diff: string[]): string {
  const opening = [
    changes.length > 0 ? `${counted(changes.length, 'change')}. Boxes are [x,y,width,height].` : 'Nothing changed.',
    !changes.some(
      ({ change, element }) => change === 'text' || (['added', 'removed'].includes(change) && element !== 'area'),
    ) && 'The text of both is the same.',
    ...remarks,
  ];
  const list = [opening.filter(Boolean).join(' '), ...changes.map(writeChange)].join('\n');
  return diff.length > 0 ? `${list}\n\nThe text, as a diff:\n${diff.join('\n')}` : list;
}
