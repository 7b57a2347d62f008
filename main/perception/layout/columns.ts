/** Finds a gutter with text on both sides that is read down one side and then the other. */
import { cellCount } from '../../page/characters.ts';
import {
  boundsOf,
  byTop,
  centreX,
  centreY,
  extend,
  heightOf,
  overlapX,
  overlapY,
  type Rect,
  RowIndex,
  widthOf,
} from '../../page/rect.ts';
import { bestOf, median, quantile, shareOf, splitWhere, sumOf } from '../../page/statistics.ts';

import { countsUp } from './code.ts';
import { rulesBetween, type Ruling } from './ruling.ts';
import { isTyped, type Row, type Segment, segmentsOf, toRows } from './segment.ts';

/** Rows of the page that no text reaches across, even where the columns' baselines differ. */
type Band = Row;

interface Section {
  bands: Band[];
  x: number;
}

/** Distances in line heights. */
const LEAST_GUTTER = 0.6;
/** Columns start afresh after this much empty page. */
const SECTION_GAP = 3.2;
const PROSE_LEADING = 1.45;
/** In character cells. */
const PROSE_LINE = 20;
/** The cells of a table are level with each other; the lines of columns only by chance. */
const LEVEL_SHARE = 0.7;
/** The lines that sit in a gutter, as a share of a column's. More are the middle column of a table. */
const MOST_FLOATING = { anywhere: 0.25, inProse: 0.6 };
const MAX_CANDIDATES = 24;

function toBands(segments: Segment[]): Band[] {
  const bands: Band[] = [];
  for (const segment of segments.toSorted(byTop)) {
    const band = bands.at(-1);
    if (band && overlapY(band, segment) > 0.3 * heightOf(segment)) {
      extend(band, segment);
      band.segments.push(segment);
    } else {
      bands.push({
        left: segment.left,
        top: segment.top,
        right: segment.right,
        bottom: segment.bottom,
        segments: [segment],
      });
    }
  }
  return bands;
}

const crosses = (rect: Rect, x: number): boolean => rect.left < x && rect.right > x;

/** Places just before the start of text that has other text to its left, the commonest first. */
function candidateGutters(bands: Band[], size: number): number[] {
  const counts = new Map<number, { x: number; count: number }>();
  for (const band of bands) {
    const firstEnd = Math.min(...band.segments.map(({ right }) => right));
    for (const { left } of band.segments.filter((segment) => segment.left - firstEnd >= LEAST_GUTTER * size)) {
      const key = Math.round(left / size);
      const { x = Infinity, count = 0 } = counts.get(key) ?? {};
      counts.set(key, { x: Math.min(x, left - 0.5 * LEAST_GUTTER * size), count: count + 1 });
    }
  }
  return [...counts.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_CANDIDATES)
    .map(({ x }) => x);
}

/** A caption or quotation may sit in the gutter, with both columns going round it. */
function isBlocked(bands: Band[], index: number, x: number, size: number): boolean {
  return bands[index].segments.some((segment) => {
    if (!crosses(segment, x)) return false;
    const beside = segmentsOf(bands.slice(Math.max(0, index - 1), index + 2)).filter(
      (other) => overlapY(other, segment) > -0.3 * size,
    );
    return !(beside.some(({ right }) => right < segment.left) && beside.some(({ left }) => left > segment.right));
  });
}

function sectionsAlong(x: number, bands: Band[], size: number, ruling: Ruling): Section[] {
  const sections: Section[] = [];
  let previous: Band | undefined;
  for (const [index, band] of bands.entries()) {
    const above = previous;
    previous = isBlocked(bands, index, x, size) ? undefined : band;
    if (!previous) continue;
    const carriesOn =
      above &&
      band.top - above.bottom < SECTION_GAP * size &&
      !rulesBetween(above, band, ruling).some(
        (rule) =>
          rule.left < x - 3 * size &&
          rule.right > x + 3 * size &&
          rule.top >= above.bottom &&
          rule.bottom <= band.top &&
          [...above.segments, ...band.segments].some(
            (segment) => !crosses(segment, x) && overlapX(segment, rule) > 0.5 * widthOf(segment),
          ),
      );
    if (carriesOn) sections[sections.length - 1].bands.push(band);
    else sections.push({ bands: [band], x });
  }
  return sections;
}

/** Long lines set close together, mostly of one length, or else going round a picture in the midst of their sentences. */
function isProse(lines: Segment[], size: number): boolean {
  if (lines.length < 2) return false;
  const full = quantile(lines.map(widthOf), 0.8);
  const lengths = lines.map(({ text }) => cellCount(text));
  const isEven =
    quantile(lengths, 0.65) >= PROSE_LINE &&
    shareOf(lines, (line) => widthOf(line) > (lines.length > 12 ? 0.5 : 0.8) * full) >= 0.6;
  const readsOn =
    lines.length > 5 &&
    quantile(lengths, 0.8) >= 2 * PROSE_LINE &&
    shareOf(lines, ({ text }) => /^\p{Ll}+,? /u.test(text)) >= 0.6;
  return (
    (isEven || readsOn) &&
    median(lines.slice(1).map((line, index) => line.top - lines[index].bottom)) < PROSE_LEADING * size
  );
}

/** The text of a row next to the gutter, as far as the first gap that is wider than a space. */
function phraseBeside(segments: Segment[], size: number): Segment {
  const phrase = { ...segments[0] };
  for (const segment of segments.slice(1)) {
    if (Math.max(segment.left - phrase.right, phrase.left - segment.right) > 2.5 * size) break;
    extend(phrase, segment);
    phrase.text += segment.text;
  }
  return phrase;
}

/** The lines of the column next to the gutter, without those of columns further off. */
function linesBeside(rows: Row[], x: number, size: number): Segment[] {
  const distanceOf = ({ left, right }: Rect): number => Math.max(left - x, x - right);
  const segments = segmentsOf(rows);
  const reach = quantile(segments.map(distanceOf), 0.1) + 2 * size;
  const column = boundsOf(segments.filter((segment) => distanceOf(segment) <= reach));
  return toRows(segments.filter((segment) => overlapX(segment, column) > 0)).map((row) =>
    phraseBeside(
      row.segments.toSorted((a, b) => distanceOf(a) - distanceOf(b)),
      size,
    ),
  );
}

/**
 * The share of rows that are level with one on the other side, or with the middle of a wrapped cell there. One that
 * has nothing beside it, as a group's heading in a table, counts for half.
 */
function shareLevel(rows: Row[], others: Row[], size: number): number {
  const gaps = others.slice(1).map((row, index) => row.top - others[index].bottom);
  const tightest = quantile(gaps, 0);
  const cells = new RowIndex(
    splitWhere(others, (above, row) => row.top - above.bottom > tightest + 0.4 * size).map(boundsOf),
  );
  const lines = new RowIndex(others);
  const levelness = (row: Row): number => {
    const isCentredOn = (other: Rect, slack: number): boolean =>
      Math.abs(centreY(other) - centreY(row)) <= slack * size;
    const near = lines.near(row, Infinity, 0.3 * size);
    const isLevel = (other: Row): boolean =>
      overlapY(row, other) >= 0.75 * Math.min(heightOf(row), heightOf(other)) && heightOf(other) < 1.8 * heightOf(row);
    if (near.some(isLevel) || cells.near(row, Infinity, 0).some((cell) => isCentredOn(cell, 0.2))) return 1;
    if (near.length === 2 && isCentredOn(boundsOf(near), 0.1)) return 1;
    return near.every((other) => overlapY(other, row) <= 0) ? 0.5 : 0;
  };
  return sumOf(rows, levelness) / rows.length;
}

function standsApart({ bands, x }: Section, size: number, uprightRules: Rect[]): boolean {
  const segments = segmentsOf(bands);
  const left = toRows(segments.filter(({ right }) => right <= x));
  const right = toRows(segments.filter((segment) => segment.left >= x));
  if (left.length < 2 || right.length < 2) return false;
  const areBothProse = (): boolean => [left, right].every((side) => isProse(linesBeside(side, x, size), size));
  const floating = segments.filter((segment) => crosses(segment, x)).length / Math.min(left.length, right.length);
  if (floating > MOST_FLOATING.anywhere) return floating <= MOST_FLOATING.inProse && areBothProse();
  if (countsUp(left.map((row) => row.segments[row.segments.length - 1]))) return false;

  const [leftBounds, rightBounds] = [boundsOf(left), boundsOf(right)];
  const sharedHeight = overlapY(leftBounds, rightBounds);
  const isRuledOff = uprightRules.some(
    (rule) =>
      crosses({ ...leftBounds, left: leftBounds.right, right: rightBounds.left }, centreX(rule)) &&
      overlapY(rule, leftBounds) >= 0.9 * sharedHeight &&
      heightOf(rule) > 12 * size,
  );
  const [fewer, more] = left.length < right.length ? [left, right] : [right, left];
  const beside = fewer.filter((row) => overlapY(row, boundsOf([more[0], more[more.length - 1]])) > 0);
  if (beside.length >= 3 && shareLevel(beside, more, size) < LEVEL_SHARE) return true;
  if (isTyped(toRows(segments))) return isRuledOff && uprightRules.length === 1;
  return areBothProse();
}

/** The parts of the page round its tallest gutter, in reading order. None if there is no gutter. */
export function splitAtGutter(segments: Segment[], size: number, ruling: Ruling): Segment[][] | undefined {
  const bands = toBands(segments);

  const sections = candidateGutters(bands, size)
    .flatMap((x) => sectionsAlong(x, bands, size, ruling))
    .filter((section) => standsApart(section, size, ruling.upright));
  const tallest = bestOf(
    sections,
    ({ bands: inside, x }) =>
      heightOf(boundsOf(inside)) - x / 1e6 - size * segmentsOf(inside).filter((segment) => crosses(segment, x)).length,
  );
  if (!tallest) return undefined;

  const { x, bands: inside } = tallest;
  const [start, within] = [bands.indexOf(inside[0]), segmentsOf(inside)];
  const floats = within.filter((segment) => crosses(segment, x));
  return [
    segmentsOf(bands.slice(0, start)),
    within.filter(({ right }) => right <= x),
    within.filter(({ left }) => left >= x),
    floats,
    segmentsOf(bands.slice(start + inside.length)),
  ];
}
