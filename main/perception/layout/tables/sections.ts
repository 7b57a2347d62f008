/** Gives text to the faces of a lattice, and cuts the lattice where its columns change: at a toolbar, or in a form. */
import { boundsOf, centreX, centreY, heightOf, widthOf } from '../../../page/rect.ts';
import { groupBy } from '../../../page/statistics.ts';
import { type Row, type Segment, segmentsOf, toRows } from '../segment.ts';
import { isLoneHan, isMarker, isPrefix } from './contents.ts';
import { cutAt, cutAtFillers, type Gap, gapNear } from './cutting.ts';
import { type Face, type Lattice, slotOf } from './lattice.ts';

export interface FilledFace extends Face {
  lines: Row[];
  /** As they were before any was cut at a rule. */
  sources: Segment[];
}

/** More lines in one of a few faces make it a pane. */
export const MOST_LINES = 8;
/** A heading across a table has no more lines. */
const MOST_HEADING_LINES = 3;
/** In line heights. A narrower empty face is a spacer or a scroll bar. */
const NARROWEST = 2;
/** The share of its upright lines that a row must have in common with those above. */
const SAME_COLUMNS = 0.7;

export const textsOf = (faces: FilledFace[]): Segment[] => faces.flatMap(({ lines }) => segmentsOf(lines));
export const isFilled = ({ lines }: FilledFace): boolean => lines.length > 0;

export function isSideLabel(face: FilledFace): boolean {
  const segments = textsOf([face]);
  return segments[0]?.vertical ?? (face.lines.length > 1 && segments.every(({ text }) => isLoneHan(text)));
}

/** It holds several things side by side. */
export function isCrowded({ segments }: Row): boolean {
  return (
    segments.length > 1 &&
    segments.filter(({ text }, index) => !isLoneHan(text) && !isPrefix(text) && (index > 0 || !isMarker(text))).length >
      1
  );
}

function cutAtWalls(segment: Segment, { xs, ys, faceAt }: Lattice): Segment[] {
  const margin = 0.4 * heightOf(segment);
  const row = slotOf(ys, centreY(segment));
  const gaps = new Map<number, Gap>();
  for (let line = slotOf(xs, segment.left + margin) + 1; line <= slotOf(xs, segment.right - margin); line++) {
    const gap = faceAt(row, line).column === line && !segment.turned && gapNear(segment, xs[line], xs[line]);
    if (gap) gaps.set(gap.start, gap);
  }
  return cutAt(segment, [...gaps.values()]);
}

export function fill(lattice: Lattice, segments: Segment[]): FilledFace[] {
  const { xs, ys, faces, faceAt } = lattice;
  const pieces = segments.flatMap((source) =>
    (source.text.includes('    ') ? cutAtFillers(source) : [source])
      .flatMap((part) => cutAtWalls(part, lattice))
      .map((piece) => ({ piece, source })),
  );
  const held = groupBy(pieces, ({ piece }) => faceAt(slotOf(ys, centreY(piece)), slotOf(xs, centreX(piece))));
  return faces.map((face) => {
    const own = held.get(face) ?? [];
    return { ...face, lines: toRows(own.map(({ piece }) => piece)), sources: own.map(({ source }) => source) };
  });
}

/** The faces between one line that runs right across and the next. */
function toTiers(faces: FilledFace[]): FilledFace[][] {
  const tiers: FilledFace[][] = [];
  let reached = 0;
  for (const face of faces) {
    if (face.row >= reached) tiers.push([]);
    tiers[tiers.length - 1].push(face);
    reached = Math.max(reached, isFilled(face) ? face.rowEnd : face.row + 1);
  }
  return tiers;
}

/** Runs of tiers that keep to the same columns. A title or a note right across, before or after them, is left out. */
export function toSections(faces: FilledFace[], size: number): FilledFace[][] {
  const sections: FilledFace[][] = [];
  let known = new Set<number>();
  let headings: FilledFace[] = [];
  for (const tier of toTiers(faces.filter((face) => isFilled(face) || widthOf(face) >= NARROWEST * size))) {
    const filled = tier.filter(isFilled);
    const { left, right } = boundsOf(tier);
    const lines = new Set(filled.flatMap((face) => [face.left, face.right]).filter((x) => x > left && x < right));
    if (lines.size === 0) {
      const text = filled.flatMap((face) => face.lines);
      if (text.length > MOST_HEADING_LINES || text.filter(isCrowded).length > 1) known = new Set();
      headings.push(...tier);
      continue;
    }
    const common = [...lines].filter(
      (line) => known.has(line) || [...known].some((x) => Math.abs(x - line) < 0.7 * size),
    ).length;
    if (common > 0 && common >= SAME_COLUMNS * Math.min(lines.size, known.size)) {
      for (const face of [...headings, ...tier]) sections[sections.length - 1].push(face);
      for (const line of lines) known.add(line);
    } else {
      sections.push(tier);
      known = lines;
    }
    headings = [];
  }
  return sections;
}
