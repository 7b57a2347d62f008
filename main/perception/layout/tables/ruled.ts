/** Takes the tables and forms whose cells are drawn out of a page's text. */
import type { Element } from '../../../page/elements.ts';
import {
  areaOf,
  boundsOf,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  shareInside,
  toBox,
  widthOf,
} from '../../../page/rect.ts';
import { groupBy, sumOf } from '../../../page/statistics.ts';
import type { Ruling } from '../ruling.ts';
import { type Segment, textLengthOf, textSize } from '../segment.ts';
import { linesOfCell } from './cells.ts';
import { findLattices, type Lattice } from './lattice.ts';
import { toRuledTable } from './ruled-cells.ts';
import { hidesColumns, isRuledTable } from './ruled-verdict.ts';
import { fill, type FilledFace, isFilled, isSideLabel, MOST_LINES, textsOf, toSections } from './sections.ts';

/** A label beside all the rows of a table has no more characters. */
const LONGEST_SIDE_LABEL = 16;
/** In line heights. */
const SHORT_RULE = 3;

/** Without a sidebar that the table's rules run up to. */
function withoutSidebars(faces: FilledFace[]): FilledFace[] {
  const height = heightOf(boundsOf(faces));
  if (faces.every((face) => heightOf(face) === height)) return faces;
  return faces.filter((face) => heightOf(face) < height || sumOf(textsOf([face]), textLengthOf) <= LONGEST_SIDE_LABEL);
}

function elementsOf(section: FilledFace[], lattice: Lattice, ruling: Ruling, size: number): Element[] {
  const filled = section.filter(isFilled);
  if (filled.every((face) => textsOf([face]).every(({ turned }) => turned))) return [];
  const table = hidesColumns(section) ? undefined : toRuledTable(section, lattice, size);
  if (table && isRuledTable(table, section, ruling)) return [table];
  // In a form such as an invoice, a label written downwards names the box beside it.
  if (!filled.some(isSideLabel) || filled.some(({ lines }) => lines.length > MOST_LINES)) return [];
  return filled.map((face) => ({
    kind: 'text',
    box: toBox(boundsOf(face.lines)),
    lines: linesOfCell(textsOf([face])),
  }));
}

/** A line through the midst of text is a stroke of a letter, or the edge of what is left of the background. */
function isInLetters(rule: Rect, texts: RowIndex<Segment>, size: number): boolean {
  if (heightOf(rule) >= SHORT_RULE * size) return false;
  return texts
    .near(rule, 0, 0)
    .some((text) =>
      widthOf(rule) > heightOf(rule)
        ? overlapX(text, rule) > 0.5 * widthOf(rule) &&
          Math.min(rule.top - text.top, text.bottom - rule.bottom) > 0.15 * size
        : overlapY(text, rule) > 0.5 * heightOf(text) &&
          Math.min(rule.left - text.left, text.right - rule.right) > 0.5 * size,
    );
}

/** Gives the elements of each table or row of boxes, and the text that is in none. */
export function takeRuled(segments: Segment[], ruling: Ruling): { found: Element[][]; rest: Segment[] } {
  if (ruling.upright.length === 0 || segments.every(({ turned }) => turned)) return { found: [], rest: segments };
  const size = textSize(segments.filter(({ turned }) => !turned));
  const free = new RowIndex(segments);
  const [level, upright] = [ruling.level, ruling.upright].map((rules) =>
    rules.filter((rule) => !isInLetters(rule, free, size)),
  );
  const lattices = findLattices({ level, upright }, size).sort((a, b) => areaOf(a) - areaOf(b));

  const taken = new Set<Segment>();
  const found: Element[][] = [];
  for (const lattice of lattices) {
    const inside = free
      .near(lattice, 0, 0)
      .filter((segment) => !taken.has(segment) && shareInside(segment, lattice) > 0.6);
    if (inside.length < 2) continue;
    const faces = fill(lattice, inside);
    const facesOf = groupBy(
      faces.flatMap((face) => face.sources.map((source) => ({ source, face }))),
      ({ source }) => source,
    );
    for (const section of toSections(faces, size).map(withoutSidebars)) {
      const own = new Set(section);
      const sources = section.flatMap((face) => face.sources);
      // Text that was cut at a rule goes whole, or not at all.
      if (sources.some((source) => facesOf.get(source)?.some(({ face }) => !own.has(face)))) continue;
      const elements = elementsOf(section, lattice, ruling, size);
      if (elements.length === 0) continue;
      found.push(elements);
      for (const source of sources) taken.add(source);
    }
  }
  return { found, rest: segments.filter((segment) => !taken.has(segment)) };
}
