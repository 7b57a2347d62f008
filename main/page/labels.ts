/** The parts of a line that stand apart on the page, such as the items of a menu bar or a row of buttons. */
import { union } from './box.ts';
import { bestOf, splitWhere } from './statistics.ts';
import type { Line, Phrase } from './text.ts';

export const phraseText = (line: Line, { at, end }: Phrase): string => line.text.slice(at, end);

/** Some neighbouring phrases of a line, as a line of their own. */
export function partOf(line: Line, phrases: Phrase[]): Line {
  const [from, to] = [phrases[0].at, phrases[phrases.length - 1].end];
  const { size, bold, colours } = bestOf(phrases, ({ at, end }) => end - at) as Phrase;
  return {
    text: line.text.slice(from, to),
    box: phrases.map(({ box }) => box).reduce(union),
    confidence: line.confidence,
    words: line.words?.filter(({ at }) => at >= from && at < to).map((word) => ({ ...word, at: word.at - from })),
    phrases: phrases.map((phrase) => ({ ...phrase, at: phrase.at - from, end: phrase.end - from })),
    size,
    bold,
    colours,
  };
}

/** Each is a line of its own, with a box close round its ink and the look of most of its characters. */
export function labelsOf(line: Line): Line[] {
  if (!line.phrases) return [line];
  return splitWhere(line.phrases, (_before, { apart }) => Boolean(apart)).map((phrases) => partOf(line, phrases));
}
