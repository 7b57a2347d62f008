/** The edge of a screenshot often cuts through a line, and what is left of a g reads surely as an a. */
import { lettersOf } from '../../page/characters.ts';
import { heightOf, toBox } from '../../page/rect.ts';
import { textSize } from '../layout/segment.ts';
import type { ReadSegment } from './segments.ts';

/** A line at the edge with less than this share of the usual height has lost part of its letters. */
const WHOLE = 0.85;
const CUT_CONFIDENCE = 0.5;

export function doubtCutLines(segments: ReadSegment[], pageHeight: number): ReadSegment[] {
  const isAtEdge = ({ top, bottom }: ReadSegment): boolean => top <= 0 || bottom >= pageHeight;
  const usual = textSize(segments.filter((segment) => !isAtEdge(segment)));
  return segments.map((segment) => {
    if (!isAtEdge(segment) || heightOf(segment) >= WHOLE * usual || !lettersOf(segment.text)) return segment;
    const confidence = Math.min(segment.confidence, CUT_CONFIDENCE);
    return { ...segment, confidence, words: [{ text: segment.text, confidence, box: toBox(segment), doubtful: true }] };
  });
}
