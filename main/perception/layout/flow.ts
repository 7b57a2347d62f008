/** Lays out rows that are read straight down: as code where they are monospaced, otherwise as paragraphs. */
import type { Element } from '../../page/elements.ts';
import { boundsOf, centreX, centreY, heightOf, toBox, widthOf } from '../../page/rect.ts';
import { shareOf, splitWhere } from '../../page/statistics.ts';
import { layOutCode } from './code.ts';
import { commonPitch, linePitch, type Row, type Segment, segmentsOf, textSize, toLine } from './segment.ts';

/** In line pitches. */
const PARAGRAPH_STEP = 1.35;
/** In line heights. */
const SPACE_WIDTH = 0.45;
const LEAST_INDENT = 0.6;
const MOST_INDENT = 14;
const WIDE_GAP = 1.5;

function joinSegments(segments: Segment[]): string {
  return segments
    .map((segment, index) => {
      if (index === 0) return segment.text;
      return (segment.left - segments[index - 1].right > WIDE_GAP * heightOf(segment) ? '  ' : ' ') + segment.text;
    })
    .join('');
}

function layOutParagraph(rows: Row[]): Element {
  const segments = segmentsOf(rows);
  const size = textSize(segments);
  const bounds = boundsOf(rows);
  const indentOf = (row: Row): number => (row.left - bounds.left) / size;
  const indented = rows.filter((row) => indentOf(row) >= LEAST_INDENT);
  const isCentred = shareOf(indented, (row) => Math.abs(centreX(row) - centreX(bounds)) < 0.3 * size) > 0.6;
  const lines = rows.map((row) => {
    const line = toLine(row.segments, joinSegments(row.segments));
    const keepsIndent = !isCentred && indentOf(row) >= LEAST_INDENT && indentOf(row) <= MOST_INDENT;
    if (keepsIndent) line.indent = Math.round(indentOf(row) / SPACE_WIDTH);
    return line;
  });
  return { kind: 'text', box: toBox(bounds), lines };
}

export function layOutFlow(rows: Row[]): Element[] {
  if (rows.length === 0) return [];
  const step = linePitch(rows);
  const surfaceOf = (row: Row): unknown => row.segments[0].surface;
  const pitchOf = (part: Row[]): number | undefined => commonPitch(segmentsOf(part));
  const paragraphs = splitWhere(
    rows,
    (above, row) =>
      centreY(row) - centreY(above) > PARAGRAPH_STEP * step &&
      row.top - above.bottom > 0.6 * Math.min(heightOf(above), heightOf(row)),
  );

  // Code carries on over its empty lines, but not into another font or onto another background.
  let runningPitch = pitchOf(paragraphs[0]) ?? pitchOf(rows);
  const parts = splitWhere(paragraphs, (above, below) => {
    const pitchAbove = runningPitch;
    const isBrief = below.every((row) => widthOf(row) < 4 * step);
    runningPitch = pitchOf(below) ?? (isBrief ? pitchAbove : undefined);
    const steps = (centreY(below[0]) - centreY(above[above.length - 1])) / step;
    const changesSurface =
      surfaceOf(above[above.length - 1]) !== surfaceOf(below[0]) &&
      (steps > 2.5 || Math.abs(steps - Math.round(steps)) > 0.2);
    return !pitchAbove || !runningPitch || Math.abs(pitchAbove - runningPitch) > 0.04 * pitchAbove || changesSurface;
  }).map((part) => part.flat());

  return parts.flatMap((part) => {
    const pitch = pitchOf(part);
    if (pitch) return layOutCode(part, pitch);
    return paragraphs.filter(([first]) => part.includes(first)).map(layOutParagraph);
  });
}
