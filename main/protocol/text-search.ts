/** Finds words as a person sees them: in any case and width, and wherever a line break falls. */
import { cellCount } from '../page/characters.ts';
import type { Excerpt } from '../page/transcript.ts';

/** Latin and common Chinese characters are their own plain forms. */
const MAY_HAVE_A_PLAIN_FORM = /[^\0-\x7f\u4e00-\u9fff]/g;
/** A terminal breaks a word anywhere, and a typesetter after a hyphen. */
const BREAK_IN_A_WORD = String.raw`(?:[\-‐]?\n[ ]*)?`;
/** Table cells are parted by bars. */
const GAP = String.raw`[\s|]`;

/** Full-width letters and the like become plain, where that moves no offset. */
function evenedOut(text: string): string {
  return text.replace(MAY_HAVE_A_PLAIN_FORM, (character) => {
    const plain = character.normalize('NFKC');
    return plain.length === 1 ? plain : character;
  });
}

function jointBetween(before: string, spaces: string, after: string): string {
  // Chinese has no spaces, so any that are there came with the layout.
  if (cellCount(before + after) > 2) return spaces ? `${GAP}*` : String.raw`\s*`;
  return spaces ? `${GAP}+` : BREAK_IN_A_WORD;
}

export function patternOf(phrase: string): RegExp {
  const characters = [...phrase.matchAll(/(\s*)(\S)/gu)];
  const parts = characters.map(([, spaces, character], index) => {
    const joint = index > 0 ? jointBetween(characters[index - 1][2], spaces, character) : '';
    return `${joint}\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
  return new RegExp(parts.join('') || '(?!)', 'giu');
}

/** A word may go on after the heading of the next page. */
export const withoutPageHeadings = (text: string): string => text.replace(/\n\n## Page \d+\n\n/g, '\n');

export const searchTermsOf = (search: string): string[] => search.split(/\s+/).filter(Boolean);

/** The first matches of a phrase, in order. */
export function matchesOf(phrase: string, text: string, most: number): Excerpt[] {
  const found: Excerpt[] = [];
  for (const { index, 0: match } of evenedOut(text).matchAll(patternOf(evenedOut(phrase)))) {
    if (found.push({ start: index, end: index + match.length }) >= most) break;
  }
  return found;
}
