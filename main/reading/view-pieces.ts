/** Decides how far a picture may shrink, and where to cut it so that its text stays readable and its lines whole. */
import type { Box } from '../page/box.ts';

/** The height of a line's ink below which models start to misread. */
const READABLE_HEIGHT = 10;
/** Cutting through lines does more harm than shrinking them this much further. */
const SHRINK_TO_SPARE_A_CUT = 0.8;
/** A cut may come this early in a piece, to pass between lines. */
const EARLIEST_CUT = 0.6;
/** Where a cut has to cross text, the next piece starts this many line heights before it. */
const OVERLAP_IN_LINES = { across: 12, down: 2 };

type Interval = [start: number, end: number];

export interface Plan {
  scale: number;
  /** Row by row. */
  pieces: Box[];
}

function cut(length: number, longest: number, text: Interval[], overlap: number): Interval[] {
  const crossings = new Uint32Array(length + 1);
  for (const [start, end] of text) {
    for (let at = Math.max(0, Math.floor(start)); at <= Math.min(length, end); at++) crossings[at]++;
  }
  const intervals: Interval[] = [];
  let start = 0;
  while (length - start > longest) {
    let best = start + longest;
    for (let at = best; at > start + longest * EARLIEST_CUT; at--) if (crossings[at] < crossings[best]) best = at;
    intervals.push([start, best]);
    start = crossings[best] > 0 ? best - Math.round(Math.min(overlap, longest / 4)) : best;
  }
  return [...intervals, [start, length]];
}

export function planPieces(width: number, height: number, lines: Box[], maxSide: number): Plan {
  const fitting = Math.min(1, maxSide / Math.max(width, height));
  const lineHeight = lines.map((line) => line.height).sort((a, b) => a - b)[Math.floor(lines.length / 4)];
  const readable = lineHeight ? Math.min(1, READABLE_HEIGHT / lineHeight) : 0;
  if (fitting >= readable * SHRINK_TO_SPARE_A_CUT) return { scale: fitting, pieces: [{ x: 0, y: 0, width, height }] };

  // Once there are cuts, the text may as well keep some room to spare.
  const comfortable = Math.min(1, readable * 1.5);
  const fittingAcross = maxSide / width;
  const scale = fittingAcross >= readable * SHRINK_TO_SPARE_A_CUT ? Math.min(comfortable, fittingAcross) : comfortable;
  const longest = Math.round(maxSide / scale);
  const rows = cut(
    height,
    longest,
    lines.map((line) => [line.y, line.y + line.height]),
    lineHeight * OVERLAP_IN_LINES.down,
  );
  const pieces = rows.flatMap(([top, bottom]) => {
    const inRow = lines.filter((line) => line.y < bottom && line.y + line.height > top);
    const columns = cut(
      width,
      longest,
      inRow.map((line) => [line.x, line.x + line.width]),
      lineHeight * OVERLAP_IN_LINES.across,
    );
    return columns.map(([left, right]) => ({ x: left, y: top, width: right - left, height: bottom - top }));
  });
  return { scale, pieces };
}
