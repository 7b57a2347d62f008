/** The unit of layout: read text on one baseline, and the rows that it makes with its neighbours. */
import { cellCount } from '../../page/characters.ts';
import { toHex } from '../../page/colour.ts';
import {
  boundsOf,
  byLeft,
  centreY,
  extend,
  heightOf,
  onSameRow,
  overlapX,
  overlapY,
  type Rect,
  toBox,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, median, sumOf, weightedQuantile } from '../../page/statistics.ts';
import { type Line, type LineWord, spreadWords, type Word } from '../../page/text.ts';
import type { Run, Surface } from '../scene.ts';

/** The outer edges of the first and last character cells of monospaced text, and the width of one. */
export interface Cells {
  left: number;
  right: number;
  pitch: number;
}

export interface Segment extends Rect {
  text: string;
  confidence: number;
  /** Absent where a text layer says no more of its words than of the whole. */
  words?: Word[];
  /** The height of its type's em. */
  size?: number;
  /** It runs up or down the page, and takes no part in its layout. */
  turned?: boolean;
  /** Its characters are upright all the same, as in vertical Chinese. */
  vertical?: true;
  bold?: boolean;
  cells?: Cells;
  colours?: Run['colours'];
  surface?: Surface;
}

export interface Row extends Rect {
  /** From left to right. */
  segments: Segment[];
}

const SAME_PITCH = 0.04;
/** In cells. */
const ON_GRID = 0.27;

export const textLengthOf = (segment: Segment): number => segment.text.length;

/** The height of a usual line, in which distances are judged. */
export function textSize(segments: Segment[]): number {
  return weightedQuantile(segments, heightOf, textLengthOf);
}

/** A tall heading stands beside two small lines, which are still two. */
function isUnder(segment: Segment, row: Row): boolean {
  return (
    segment.top - row.top > 0.5 * heightOf(segment) &&
    row.segments.some((other) => overlapY(other, segment) <= 0 && overlapX(other, segment) > 0)
  );
}

export function toRows(segments: Segment[]): Row[] {
  const rows: Row[] = [];
  let guide: Segment | undefined;
  for (const segment of segments.toSorted((a, b) => centreY(a) - centreY(b))) {
    if (guide && onSameRow(guide, segment) && !isUnder(segment, rows[rows.length - 1])) {
      rows[rows.length - 1].segments.push(segment);
      extend(rows[rows.length - 1], segment);
      // Rows are matched to their longest member, so that an icon or a dash does not draw in the next one.
      if (widthOf(segment) > widthOf(guide) && heightOf(segment) > 0.5 * heightOf(guide)) guide = segment;
      if (heightOf(guide) < 0.5 * heightOf(segment) && textLengthOf(segment) >= textLengthOf(guide)) guide = segment;
    } else {
      rows.push({
        left: segment.left,
        top: segment.top,
        right: segment.right,
        bottom: segment.bottom,
        segments: [segment],
      });
      guide = segment;
    }
  }
  for (const row of rows) row.segments.sort(byLeft);
  return rows;
}

export function segmentsOf(rows: Row[]): Segment[] {
  // Several times as quick as flatMap, which shows on a long PDF of tables.
  const segments: Segment[] = [];
  for (const row of rows) for (const segment of row.segments) segments.push(segment);
  return segments;
}

/** The usual distance from one row to the next where no line is left empty. */
export function linePitch(rows: Rect[]): number {
  const steps = rows.slice(1).map((row, index) => centreY(row) - centreY(rows[index]));
  const size = median(rows.map(heightOf));
  const tightest = Math.min(...steps.filter((step) => step > 0.9 * size));
  const single = steps.filter((step) => step > 0.9 * size && step < 1.5 * tightest);
  return single.length && tightest < 2.6 * size ? median(single) : 1.5 * size;
}

/** The pitch of text that is mostly monospaced in one size. */
export function commonPitch(segments: Segment[]): number | undefined {
  const pitchOf = ({ cells }: Segment): number => cells?.pitch ?? 0;
  const pitch = weightedQuantile(segments.filter(pitchOf), pitchOf, textLengthOf);
  const matching = segments.filter((segment) => Math.abs(pitchOf(segment) - pitch) <= SAME_PITCH * pitch);
  return pitch && sumOf(matching, textLengthOf) >= 0.6 * sumOf(segments, textLengthOf) ? pitch : undefined;
}

/** A segment too short to show a grid is taken to sit in the middle of its cells. */
export function cellsOf(segment: Segment, pitch: number): Cells {
  if (segment.cells) return segment.cells;
  const bearing = Math.min(0.45 * pitch, Math.max(0, (cellCount(segment.text) * pitch - widthOf(segment)) / 2));
  return { left: segment.left - bearing, right: segment.right + bearing, pitch };
}

/** Whether the gaps in the rows are whole numbers of character cells, as in a terminal or an editor. */
export function isTyped(rows: Row[]): boolean {
  const pitch = commonPitch(segmentsOf(rows));
  if (!pitch) return false;
  const gaps = rows.flatMap(({ segments }) =>
    segments
      .slice(1)
      .map((segment, index) => (cellsOf(segment, pitch).left - cellsOf(segments[index], pitch).right) / pitch),
  );
  return gaps.filter((gap) => Math.abs(gap - Math.round(gap)) <= ON_GRID).length >= 0.8 * gaps.length;
}

export const wordsOfSegment = (segment: Segment): Word[] =>
  segment.words ?? spreadWords({ ...segment, box: toBox(segment) });

function placeWords(segments: Segment[], text: string): LineWord[] {
  const placed: LineWord[] = [];
  let from = 0;
  for (const word of segments.flatMap(wordsOfSegment)) {
    // The strokes of a typed box may have been written as other characters than they were read as.
    const at = text.indexOf(word.text, from);
    if (at < 0 || /[\p{L}\p{N}]/u.test(text.slice(from, at))) continue;
    placed.push({ ...word, at });
    from = at + word.text.length;
  }
  return placed;
}

/** The line that segments make, whose `text` has theirs in order. */
export function toLine(segments: Segment[], text: string = segments.map((segment) => segment.text).join(' ')): Line {
  const confidence =
    sumOf(segments, (segment) => segment.confidence * textLengthOf(segment)) / sumOf(segments, textLengthOf);
  const line: Line = { text, box: toBox(boundsOf(segments)), confidence };
  const { colours, size } = bestOf(segments, textLengthOf) as Segment;
  // The gaps between segments are wider than their spaces say, so the line alone would not place its words.
  if (segments.length > 1 || segments[0].words) line.words = placeWords(segments, text);
  if (colours) line.colours = { background: toHex(colours.background), ink: toHex(colours.ink) };
  if (size) line.size = size;
  if (segments.every(({ bold }) => bold)) line.bold = true;
  return line;
}
