/** Finds the targets of marks whose shapes are known exactly, in a page that was read without them. */
import { type Box, holdsCentreOf, intersection, overlaps, spanning, wholeOf } from '../../page/box.ts';
import type { Page } from '../../page/elements.ts';
import type { Mark } from '../../page/emphasis.ts';
import { boundsOf, rectAt, RowIndex, toBox, toRect } from '../../page/rect.ts';
import { type Line, wordsOf } from '../../page/text.ts';
import { linesOf } from '../../page/tree.ts';
import type { DrawnMark } from '../../protocol/drawn-marks.ts';
import { type Passage, passageOf, tokensOf } from '../findings/tokens.ts';
import { addWhereabouts } from '../findings/whereabouts.ts';
import { type Segment, textSize } from '../layout/segment.ts';
import { distanceBetween } from './stroke.ts';
import { nearestText, type TextIndex, textNear, textPointedAt } from './targets.ts';

/** As the capture's overlay draws them. */
const PEN_COLOUR = 'red';
/** Two spaces part things that only share a line, such as two buttons. */
const STRETCH = /\S+(?: \S+)*/g;

function segmentsOfLine(line: Line): Segment[] {
  const all = wordsOf(line);
  return [...line.text.matchAll(STRETCH)].flatMap(({ 0: text, index }) => {
    const words = all.filter(({ at }) => at >= index && at < index + text.length);
    const bounds = boundsOf(words.map(({ box }) => toRect(box)));
    return words.length > 0 ? [{ ...bounds, text, words, confidence: line.confidence }] : [];
  });
}

function textEnclosed(box: Box, text: TextIndex): Passage | undefined {
  return passageOf(
    textNear(text, toRect(box)).map((segment) => tokensOf(segment).filter((token) => holdsCentreOf(box, toBox(token)))),
  );
}

function toMark({ shape, from, to, note }: DrawnMark, page: Page, text: TextIndex, textHeight: number): Mark {
  const box = intersection(spanning(from, to), wholeOf(page));
  const length = distanceBetween(from, to) || 1;
  const heading = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const target = shape === 'box' ? textEnclosed(box, text) : textPointedAt({ tip: to, heading }, text, textHeight);
  const spot = shape === 'box' ? toRect(box) : rectAt(to);
  return {
    kind: 'mark',
    shape,
    box,
    colour: PEN_COLOUR,
    target: target?.text ?? '',
    aim: { box: toBox(target ?? spot) },
    near: target ? undefined : nearestText(spot, text, textHeight),
    note: note?.trim() || undefined,
    confidence: 1,
  };
}

/** With a `region`, a mark that is about some other part of the page is left out. */
export function withDrawnMarks<Read extends Page>(page: Read, drawn: DrawnMark[], region?: Box): Read {
  const segments = linesOf(page).flatMap(segmentsOfLine);
  const [text, textHeight] = [new RowIndex(segments), textSize(segments) || 0];
  const marks = drawn
    .map((mark) => toMark(mark, page, text, textHeight))
    .filter(({ aim }) => overlaps(aim.box, region ?? wholeOf(page)));
  // They come first, since the status block has room for only a few findings.
  const elements = [...marks, ...page.elements];
  addWhereabouts(elements);
  return { ...page, elements };
}
