/** Tells the hyphens that the margin put into words from those that the words have, by the rest of the document. */
import type { Line } from './text.ts';

const BROKEN = /(\p{L}*\p{Ll})[-‐]$/u;
/** A longer stretch of letters is no word. */
const LONGEST_WORD = 40;
/** In a text with fewer different words, the halves of any compound are unknown. */
const ENOUGH_WORDS = 500;

const headOf = ({ text }: Line): string | undefined => BROKEN.exec(text.slice(-LONGEST_WORD))?.[1];
const tailOf = (line?: Line): string | undefined => /^\p{Ll}+/u.exec(line?.text ?? '')?.[0];

function wholeWordsOf(paragraphs: Line[][]): Set<string> {
  const words = new Set<string>();
  for (const lines of paragraphs) {
    for (const [index, line] of lines.entries()) {
      const own = line.text.toLowerCase().match(/\p{L}+/gu) ?? [];
      const from = index > 0 && headOf(lines[index - 1]) ? 1 : 0;
      for (const word of own.slice(from, headOf(line) ? -1 : undefined)) words.add(word);
    }
  }
  return words;
}

/** The lines whose last word is broken: it stands whole elsewhere, or neither of its halves does. */
export function brokenLinesOf(paragraphs: Line[][]): Set<Line> {
  const broken = new Set<Line>();
  let words: Set<string> | undefined;
  for (const lines of paragraphs) {
    for (const [index, line] of lines.entries()) {
      const head = headOf(line)?.toLowerCase();
      const tail = head && tailOf(lines[index + 1]);
      if (!tail) continue;
      words ??= wholeWordsOf(paragraphs);
      const areFragments = words.size >= ENOUGH_WORDS && !words.has(head) && !words.has(tail);
      if (words.has(head + tail) || areFragments) broken.add(line);
    }
  }
  return broken;
}
