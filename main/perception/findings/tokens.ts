/** The text of a part of the page, in whole names and numbers, so that none is given by halves. */
import { boundsOf, heightOf, type Rect, RowIndex, toRect } from '../../page/rect.ts';
import { charactersOf, wordsOf } from '../../page/text.ts';
import { type Segment, textSize, toLine, toRows } from '../layout/segment.ts';
import { oncePerScene } from './once.ts';

/** A name, a number, a Chinese character or a sign. */
export interface Token extends Rect {
  text: string;
  segment: Segment;
  /** Where it starts in the text of its segment. */
  at: number;
}

const TOKEN = /(?:[$€£¥￥]?(?:(?!\p{Script=Han})[\p{L}\p{N}_])+(?:[.,:]\d+)*%?)|\S/gu;
/** That of a usual screen, for a picture with no text. */
const USUAL_HEIGHT = 14;
const CODE_SIGNS = /[;{}=]|\w\(|\w\.\w+\.\w/;

export const isWordy = ({ text }: { text: string }): boolean => /[\p{L}\p{N}]/u.test(text);
export const looksLikeCode = ({ text, cells }: Segment): boolean =>
  CODE_SIGNS.test(text) || (cells !== undefined && /[a-z]/i.test(text));

export const textHeightOf = oncePerScene(({ segments }) => textSize(segments) || USUAL_HEIGHT);

export const textIndexOf = oncePerScene(({ segments }) => new RowIndex(segments.filter(({ turned }) => !turned)));

export function tokensOf(segment: Segment): Token[] {
  return wordsOf(toLine([segment])).flatMap((word) => {
    // One for each code unit, which is what a match counts in.
    const places = charactersOf(word).flatMap(({ text, box }) => Array<Rect>(text.length).fill(toRect(box)));
    return [...word.text.matchAll(TOKEN)].map(({ 0: text, index }) => ({
      left: places[index].left,
      right: places[index + text.length - 1].right,
      top: segment.top,
      bottom: segment.bottom,
      text,
      segment,
      at: word.at + index,
    }));
  });
}

export interface Passage extends Rect {
  /** A line for each row. */
  text: string;
  segments: Segment[];
}

/** From the first token to the last of each list, which holds tokens of one segment in order. */
export function passageOf(lists: Token[][]): Passage | undefined {
  const parts = lists
    .filter((tokens) => tokens.length > 0)
    .map((tokens): Segment => {
      const [{ segment, at }, last] = [tokens[0], tokens[tokens.length - 1]];
      return { ...segment, ...boundsOf(tokens), text: segment.text.slice(at, last.at + last.text.length) };
    });
  if (parts.length === 0) return undefined;
  const rows = toRows(parts).map(({ segments }) => segments.map(({ text }) => text).join(' '));
  const segments = lists.flatMap((tokens) => tokens[0]?.segment ?? []);
  return { ...boundsOf(parts), text: rows.join('\n'), segments };
}

/** Those of a segment whose middles lie between two edges. */
export function tokensBetween(segment: Segment, { left, right }: Pick<Rect, 'left' | 'right'>): Token[] {
  return tokensOf(segment).filter(
    (token) => token.left + token.right >= 2 * left && token.left + token.right <= 2 * right,
  );
}

/** Letters with no descender, or only short ones, make a run's box lower than its type. */
export const typeHeightOf = (segment: Segment, usual: number): number =>
  segment.size ?? Math.max(heightOf(segment), Math.min(usual, 1.4 * heightOf(segment)));
