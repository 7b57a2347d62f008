/** The text that a mark encloses, points at or underlines. */
import { cellCount } from '../../page/characters.ts';
import {
  boundsOf,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  rectAt,
  type RowIndex,
  shareInside,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, shareOf } from '../../page/statistics.ts';
import {
  isWordy,
  looksLikeCode,
  type Passage,
  passageOf,
  type Token,
  tokensBetween,
  tokensOf,
} from '../findings/tokens.ts';
import type { Segment } from '../layout/segment.ts';
import type { Arrow } from './arrows.ts';
import { encloses, type Loop } from './loops.ts';
import type { Point, Stroke } from './stroke.ts';

export type TextIndex = RowIndex<Segment>;

/** In text heights: how far short of its target an arrow may stop, and how far an underline may lie below it. */
const ARROW_REACH = 5;
const UNDERLINE_GAP = 0.75;
/** A miss to the side of an arrow's heading counts this many times a gap along it. */
const SIDEWAYS = 2.5;
/** In cells. An arrow means the whole of a label, but one word of a sentence. */
const LONGEST_LABEL = 40;
/** In text heights. */
const TALLEST_CONTROL = 3.5;
const JOINS_A_NAME = /^[./\\:@-]$/;

export const gapBetween = (a: Rect, b: Rect): number =>
  Math.hypot(Math.max(0, -overlapX(a, b)), Math.max(0, -overlapY(a, b)));

export const textNear = (text: TextIndex, rect: Rect, reach: number = 0): Segment[] => text.near(rect, reach, reach);

/** A pen takes in the operator before a name, or the semicolon after it, without meaning them. */
function withoutStraySigns(tokens: Token[]): Token[] {
  const [first, last] = [tokens.findIndex(isWordy), tokens.findLastIndex(isWordy)];
  if (first < 0) return tokens;
  const isJoined = (index: number): boolean => tokens[index].at + tokens[index].text.length === tokens[index + 1].at;
  let [start, end] = [first, last];
  while (start > 0 && isJoined(start - 1)) start--;
  while (end < tokens.length - 1 && isJoined(end) && !/[;,]/.test(tokens[end + 1].text)) end++;
  return tokens.slice(start, end + 1);
}

function runsThrough(stroke: Stroke, text: Rect): boolean {
  const steps = (from: number, length: number, count: number): number[] =>
    Array.from({ length: count }, (_, step) => Math.floor(from + ((step + 0.5) * length) / count));
  const rows = steps(text.top + 0.15 * heightOf(text), 0.7 * heightOf(text), Math.ceil(heightOf(text)));
  return shareOf(steps(text.left, widthOf(text), 20), (x) => rows.some((y) => stroke.has(x, y))) >= 0.4;
}

export function textInside(loop: Loop, stroke: Stroke, text: TextIndex): Passage | undefined {
  const lists = textNear(text, loop).map((segment) => {
    const holds = (token: Token, share: number): boolean =>
      encloses(loop, { x: centreX(token), y: token.top + share * heightOf(token) });
    const inside = tokensOf(segment).filter((token) => holds(token, 0.5));
    return inside.some((token) => holds(token, 0.25) && holds(token, 0.75)) ? withoutStraySigns(inside) : [];
  });
  const wordy = lists.filter((tokens) => tokens.some(isWordy));
  // The rim of a ring runs through the lines above and below those that it means.
  const clear = wordy.filter((tokens) => !runsThrough(stroke, boundsOf(tokens)));
  return passageOf([clear, wordy, lists].find((some) => some.length > 0) ?? []);
}

/** The token with what is joined to it in a path, an address or a chain of properties. */
function nameAround(token: Token, tokens: Token[]): Token[] {
  const isJoined = (index: number): boolean => {
    const [a, b] = [tokens[index], tokens[index + 1]];
    return (
      a && b && a.at + a.text.length === b.at && [a, b].every((own) => isWordy(own) || JOINS_A_NAME.test(own.text))
    );
  };
  let start = tokens.findIndex(({ at }) => at === token.at);
  let end = start;
  while (isJoined(start - 1)) start--;
  while (isJoined(end)) end++;
  return tokens.slice(start, end + 1);
}

/** An arrow that ends in a field or on a button means its text, however far to the side that stands. */
export function textOfControlAt(
  tip: Point,
  surfaces: Rect[],
  text: TextIndex,
  textHeight: number,
): Passage | undefined {
  const control = surfaces.find(
    (surface) => heightOf(surface) <= TALLEST_CONTROL * textHeight && shareInside(rectAt(tip), surface) > 0,
  );
  const inside = control
    ? textNear(text, control).filter((segment) => isWordy(segment) && shareInside(segment, control) > 0.8)
    : [];
  const isBeside = inside.length === 1 && (tip.x < inside[0].left || tip.x > inside[0].right);
  return isBeside ? passageOf([tokensOf(inside[0])]) : undefined;
}

export function textPointedAt(
  { tip, heading }: Pick<Arrow, 'tip' | 'heading'>,
  text: TextIndex,
  textHeight: number,
): Passage | undefined {
  const missOf = (token: Token): number => {
    let least = Infinity;
    for (let along = 0; along <= ARROW_REACH * textHeight; along += 2) {
      const spot = rectAt({ x: tip.x + along * heading.x, y: tip.y + along * heading.y });
      least = Math.min(least, along + SIDEWAYS * gapBetween(spot, token));
    }
    // A tip that has only just entered a word, on its way out of it, means the next one.
    const behind = (tip.y - centreY(token)) * heading.y;
    return least + 2 * Math.max(0, behind);
  };
  const near = textNear(text, rectAt(tip), ARROW_REACH * textHeight)
    .flatMap(tokensOf)
    .filter((token) => isWordy(token) && gapBetween(token, rectAt(tip)) <= ARROW_REACH * textHeight);
  const token = bestOf(near, (candidate) => -missOf(candidate));
  if (!token || missOf(token) > ARROW_REACH * textHeight) return undefined;
  const { segment } = token;
  const tokens = tokensOf(segment);
  const isFromTheSide = Math.abs(heading.y) < 0.35 && (tip.x <= segment.left || tip.x >= segment.right);
  const isLabel = !looksLikeCode(segment) && cellCount(segment.text) <= LONGEST_LABEL;
  return passageOf([isFromTheSide || isLabel ? tokens : nameAround(token, tokens)]);
}

/** `heightAt` gives the top of the line at each place, as a hand draws it aslant. */
export function textAbove(
  line: Rect,
  heightAt: (x: number) => number,
  text: TextIndex,
  textHeight: number,
): Passage | undefined {
  const lists = textNear(text, line, textHeight)
    .map((segment) => tokensBetween(segment, line))
    .filter((tokens) => {
      const middle = tokens[tokens.length >> 1];
      const gap = middle && heightAt(centreX(middle)) - middle.bottom;
      return middle && gap >= -0.35 * heightOf(middle) && gap <= UNDERLINE_GAP * Math.max(textHeight, heightOf(middle));
    });
  return passageOf(lists.map(withoutStraySigns));
}

export function nearestText(rect: Rect, text: TextIndex, textHeight: number): string | undefined {
  const near = textNear(text, rect, 2 * ARROW_REACH * textHeight).filter(isWordy);
  return bestOf(near, (segment) => -gapBetween(segment, rect))?.text;
}
