/** Traces the words of a text that was made from a reading, such as a summary, back to that reading. */
import { cellCount } from './characters.ts';

/** Two letters or digits, or a digit and the comma or point before another. */
const INSIDE_A_WORD = /(?<=[\p{Script=Latin}\d_])[\p{Script=Latin}\d_]|(?<=\d)[.,]\d|(?<=\d[.,])\d/uy;
/** What ends a line, a cell or a quotation. */
const EDGE = /[\n\t|"]/;
const CONTEXT_LENGTH = 40;
/** In character cells, with what agrees round it. Less is in any text by chance. */
const LEAST_EVIDENCE = 3;
/** Beyond this, only their order pairs the copies of a word. */
const MOST_PAIRS_WEIGHED = 250_000;

interface Surroundings {
  /** From the word outwards. */
  before: string;
  after: string;
}

function splitsWord(text: string, at: number): boolean {
  INSIDE_A_WORD.lastIndex = at;
  return INSIDE_A_WORD.test(text);
}

export function offsetsOf(word: string, text: string): number[] {
  const offsets = [];
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) offsets.push(at);
  return offsets;
}

const wholeWordsAt = (word: string, text: string): number[] =>
  offsetsOf(word, text).filter((at) => !splitsWord(text, at) && !splitsWord(text, at + word.length));

const withoutSpacing = (text: string): string => text.replace(/[\s|"]+/g, (gap) => (EDGE.test(gap) ? '\n' : ''));

function surroundingsOf(text: string, start: number, end: number): Surroundings {
  const before = withoutSpacing(`\n${text.slice(Math.max(0, start - CONTEXT_LENGTH), start)}`);
  return {
    before: before.split('').reverse().join(''),
    after: withoutSpacing(`${text.slice(end, end + CONTEXT_LENGTH)}\n`),
  };
}

function sharedStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

/** For each place where a word stands in `text`, the place in `source` that it came from, unless that is unsure. */
export function originsOf(word: string, text: string, source: string): Map<number, number> {
  const copies = wholeWordsAt(word, text);
  const candidates = copies.length > 0 ? wholeWordsAt(word, source) : [];
  const inOrder = copies.length === candidates.length ? candidates : [];
  if (copies.length * candidates.length > MOST_PAIRS_WEIGHED)
    return new Map(inOrder.map((origin, index) => [copies[index], origin]));

  const theirs = candidates.map((at) => surroundingsOf(source, at, at + word.length));
  const origins = new Map<number, number>();
  for (const [index, at] of copies.entries()) {
    const own = surroundingsOf(text, at, at + word.length);
    const evidence = theirs.map(({ before, after }) =>
      cellCount(sharedStart(before, own.before) + word + sharedStart(after, own.after)),
    );
    const most = evidence.reduce((a, b) => Math.max(a, b), LEAST_EVIDENCE);
    const best = candidates.filter((_, place) => evidence[place] === most);
    if (best.length === 1) origins.set(at, best[0]);
    else if (best.includes(inOrder[index])) origins.set(at, inOrder[index]);
  }
  return origins;
}
