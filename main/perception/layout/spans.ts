/** Lays out a PDF's text layer as a picture of it would be. Loads neither the weights nor sharp. */
import type { Box } from '../../page/box.ts';
import { cellCount } from '../../page/characters.ts';
import type { Element } from '../../page/elements.ts';
import { extend, heightOf, type Rect, RowIndex, toRect, widthOf } from '../../page/rect.ts';
import type { Span } from '../../page/span.ts';
import { arrangeLayer } from './arrange.ts';
import { type Segment, toRows, wordsOfSegment } from './segment.ts';

/** A span's box is that of its font. Its ink, by which the layout judges distances, stops short of both edges. */
const LEADING = 0.08;
/** In line heights: a change of font or size parts spans that are one phrase. */
const SAME_PHRASE = 0.6;
const SAME_WORD = 0.14;

function toSegment({ text: untrimmed, box, monospaced, size, bold, vertical, sideways, words }: Span): Segment {
  const text = untrimmed.trim();
  const pitch = box.width / cellCount(untrimmed);
  const left = box.x + (monospaced ? pitch * untrimmed.indexOf(text) : 0);
  const right = monospaced ? left + pitch * cellCount(text) : box.x + box.width;
  return {
    left,
    right,
    top: box.y + LEADING * box.height,
    bottom: box.y + (1 - LEADING) * box.height,
    text,
    confidence: 1,
    size,
    bold,
    words,
    vertical,
    turned: vertical ?? sideways,
    cells: monospaced && pitch > 0 ? { left, right, pitch } : undefined,
  };
}

function isRuledOff(last: Segment, next: Segment, uprights: RowIndex<Rect>): boolean {
  const middle = (next.top + next.bottom) / 2;
  return uprights.near({ left: last.right, right: next.left, top: middle, bottom: middle }, 1, 0).length > 0;
}

function joinPhrases(segments: Segment[], uprights: RowIndex<Rect>): Segment[] {
  const phrases: Segment[] = [];
  for (const segment of segments) {
    const last = phrases.at(-1);
    const gap = last ? (segment.left - last.right) / Math.max(heightOf(last), heightOf(segment)) : Infinity;
    const isOtherKind = (last?.cells && segment.cells) || last?.turned || segment.turned;
    if (
      !last ||
      gap > SAME_PHRASE ||
      gap < -1 ||
      isOtherKind ||
      (gap > SAME_WORD && isRuledOff(last, segment, uprights))
    ) {
      phrases.push(segment);
      continue;
    }
    if (last.words ?? segment.words) last.words = [last, segment].flatMap(wordsOfSegment);
    last.bold &&= segment.bold;
    last.text += (gap > SAME_WORD ? ' ' : '') + segment.text;
    last.cells = undefined;
    extend(last, segment);
  }
  return phrases;
}

export function segmentsOfSpans(spans: Span[], rules: Rect[]): Segment[] {
  const uprights = new RowIndex(rules.filter((rule) => heightOf(rule) > widthOf(rule)));
  const segments = spans.filter(({ text, box }) => text.trim() && box.height > 0).map(toSegment);
  const level = toRows(segments.filter(({ turned }) => !turned)).flatMap((row) => joinPhrases(row.segments, uprights));
  return [...level, ...segments.filter(({ turned }) => turned)];
}

/** `lines` are the page's rules, and the edges of its fills. */
export function layOutSpans(spans: Span[], lines: Box[] = []): Element[] {
  const rules = lines.map(toRect);
  return arrangeLayer(segmentsOfSpans(spans, rules), rules);
}
