/** Finds a page's doubtful words in a text that is not that page's own, such as a summary. */
import type { Doubt, ResultLine } from '../../main/protocol/page-result.ts';
import { type Piece, toPieces } from './blocks.ts';

const WORD_CHARACTER = /[\p{Script=Latin}\d_]/u;

/** Not as part of a longer word or number. */
function indexOfWord(text: string, word: string, from: number): number {
  const joins = (left = '', right = ''): boolean => WORD_CHARACTER.test(left) && WORD_CHARACTER.test(right);
  let at = text.indexOf(word, from);
  while (at >= 0 && (joins(text[at - 1], word[0]) || joins(word.at(-1), text[at + word.length])))
    at = text.indexOf(word, at + 1);
  return at;
}

/** Where each doubtful word is: within its own line where the text has that line, else wherever it stands alone. */
function locate(text: string, lines: ResultLine[]): Map<number, Doubt> {
  const found = new Map<number, Doubt>();
  let cursor = 0;
  for (const line of lines) {
    const lineText = line.text.trim();
    const ahead = indexOfWord(text, lineText, cursor);
    if (ahead >= 0) cursor = ahead + lineText.length;
    if (line.doubtful.length === 0) continue;
    const lineAt = ahead >= 0 ? ahead : indexOfWord(text, lineText, 0);
    const scope = lineAt >= 0 ? lineText : text;
    for (const word of line.doubtful.filter((doubt) => doubt.text)) {
      let at = indexOfWord(scope, word.text, 0);
      while (at >= 0 && found.has(Math.max(lineAt, 0) + at)) at = indexOfWord(scope, word.text, at + 1);
      if (at < 0 && lineAt >= 0) at = scope.indexOf(word.text);
      if (at >= 0) found.set(Math.max(lineAt, 0) + at, word);
    }
  }
  return found;
}

/** Cuts a text into pieces that join up to it again, with each doubtful word as a piece of its own. */
export function markDoubts(text: string, lines: ResultLine[]): Piece[] {
  return toPieces(
    text,
    [...locate(text, lines)].sort(([a], [b]) => a - b),
  );
}
