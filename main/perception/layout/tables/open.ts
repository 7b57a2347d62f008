/** Finds the tables among rows whose columns only white space shows, and lays out the text between them. */
import type { Element } from '../../../page/elements.ts';
import { boundsOf, type Rect } from '../../../page/rect.ts';
import type { Table } from '../../../page/table.ts';
import { layOutFlow } from '../flow.ts';
import type { Ruling } from '../ruling.ts';
import type { Row, Segment } from '../segment.ts';
import { bodyEntries } from './body.ts';
import { toTable } from './cells.ts';
import { cutAtFillers, cutAtWideGaps } from './cutting.ts';
import { bodyStart, headerEntries, headerStart, isToolbar } from './header.ts';
import { cutAtGutters, findLanes, lanesOf, lanesUnder } from './lanes.ts';
import { countLinedUp, type Ground, stretchRound, TYPED_RULE } from './stretch.ts';
import { isTable } from './verdict.ts';

interface Found {
  start: number;
  end: number;
  table?: Table;
}

/** The next row of a table comes within so many lines. */
const LOOK_AHEAD = 6;
/** A row is tried in so many stretches at most, which keeps the search linear. */
const MOST_TRIES = 2;

const isText = ({ segments }: Row): boolean => !TYPED_RULE.test(segments[0].text);

function withPieces(row: Row): Row {
  const mayPart = ({ text, cells, words }: Segment): boolean =>
    words !== undefined || text.includes(cells ? '  ' : '    ') || /[.·…] ?[.·…]/.test(text);
  if (!row.segments.some(mayPart)) return row;
  const segments = row.segments.flatMap(cutAtFillers).flatMap(cutAtWideGaps);
  return segments.length > 0 ? { ...row, segments } : row;
}

/** The rows that line up best with one soon after come first. */
function seedsOf({ rows, size }: Ground): number[] {
  const scores = rows.map((row, index) =>
    row.segments.length < 2
      ? 0
      : Math.max(0, ...rows.slice(index + 1, index + 1 + LOOK_AHEAD).map((other) => countLinedUp(row, other, size))),
  );
  return [...scores.keys()].filter((index) => scores[index] > 1).sort((a, b) => scores[b] - scores[a]);
}

/** A heading with a neighbour over the nearest lane stands over an empty column. */
function withEmptyColumns(lanes: Rect[], header: Row | undefined): Rect[] {
  const heads = header?.segments ?? [];
  const isOverNothing = (head: Rect): boolean => lanesUnder(head, lanes)[0] === lanesUnder(head, lanes)[1];
  const headed = new Set(heads.filter((head) => !isOverNothing(head)).map((head) => lanesOf(head, lanes)[0]));
  const empty = heads.filter((head) => {
    const [next] = lanesUnder(head, lanes);
    return isOverNothing(head) && [next - 1, next].every((lane) => !lanes[lane] || headed.has(lane));
  });
  return [...lanes, ...empty.map((head) => boundsOf([head]))].sort((a, b) => a.left - b.left);
}

function tableRound(seed: number, ground: Ground): Found {
  const { rows, size } = ground;
  const [reached, end] = stretchRound(seed, ground);
  const bounds = boundsOf(rows.slice(reached, end));
  const top =
    reached + rows.slice(reached, seed + 1).findIndex((row) => !isToolbar(row, bounds, rows[seed].segments.length));
  if (end - top < 2) return { start: top, end };
  const first = bodyStart(top, end, ground);
  const uncut = rows.slice(first, end).filter(isText);
  const rough = findLanes(uncut, size);
  const body = uncut.map((row) => ({ ...row, segments: row.segments.flatMap((one) => cutAtGutters(one, rough)) }));
  const filled = findLanes(body, size);
  if (filled.length < 2) return { start: top, end };
  const start = headerStart(top, first, filled, ground);
  const header = rows.slice(start, first).filter(isText);
  if (!isTable([...header, ...body], body, filled, ground)) return { start: top, end };
  const lanes = withEmptyColumns(filled, header.at(-1));
  const heads = headerEntries(header, body[0], lanes, ground);
  const depth = Math.max(0, ...heads.map(({ rowEnd }) => rowEnd));
  return { start, end, table: toTable([...heads, ...bodyEntries(body, depth, lanes, ground)]) };
}

export function layOutRows(rows: Row[], size: number, ruling: Ruling): Element[] {
  const tries = new Uint8Array(rows.length);
  const taken = new Uint8Array(rows.length);
  const ground: Ground = { rows: rows.map(withPieces), size, ruling, isTaken: (index) => taken[index] > 0 };
  const tables: Required<Found>[] = [];
  for (const seed of seedsOf(ground)) {
    if (taken[seed] || tries[seed] >= MOST_TRIES) continue;
    const { start, end, table } = tableRound(seed, ground);
    for (let index = start; index < end; index++) tries[index] = Math.min(MOST_TRIES, tries[index] + 1);
    if (!table) continue;
    taken.fill(1, start, end);
    tables.push({ start, end, table });
  }
  tables.sort((a, b) => a.start - b.start);
  return [
    ...tables.flatMap(({ start, table }, index) => [
      ...layOutFlow(rows.slice(tables[index - 1]?.end ?? 0, start)),
      table,
    ]),
    ...layOutFlow(rows.slice(tables.at(-1)?.end ?? 0)),
  ];
}
