/** Tells a table from what else is set in rows and columns: lists, code, menus, forms and the labels of a chart. */
import { channelsOf } from '../../../page/colour.ts';
import { boundsOf, heightOf, widthOf } from '../../../page/rect.ts';
import { shareOf, sumOf } from '../../../page/statistics.ts';
import { countsUp } from '../code.ts';
import { isRuledBetween } from '../ruling.ts';
import { commonPitch, isTyped, type Row, type Segment, segmentsOf } from '../segment.ts';
import { isFigure, isMarker, isShortcut } from './contents.ts';
import { isAligned, type Lane } from './lanes.ts';
import { countLinedUp, type Ground } from './stretch.ts';

/** The darkest channel of paper. */
const PAPER = 225;

const cellsIn = ({ members }: Lane): Segment[] => [...members.keys()].sort((a, b) => a.top - b.top);

/** Round numbers that fall by equal steps. */
function isAxis(lane: Lane): boolean {
  const values = cellsIn(lane).map(({ text }) => Number(text.replace('−', '-').replace(/[,%$ ]/g, '') || NaN));
  const steps = values.slice(1).map((value, index) => values[index] - value);
  const isYear = values[0] > 1900 && values[0] < 2100 && steps[0] <= 10;
  return (
    !isYear && steps.length > 1 && steps[0] > 0 && shareOf(steps, (step) => Math.abs(step / steps[0] - 1) < 0.01) > 0.7
  );
}

/** It has a background of its own, as a button, a tab or a field does, or it is the label of a toggle. */
function isInControl(segment: Segment, tableWidth: number): boolean {
  const { surface, words } = segment;
  if (words?.[0]?.tick) return true;
  return surface !== undefined && heightOf(surface) < 4 * heightOf(segment) && widthOf(surface) < 0.9 * tableWidth;
}

/** A report typed on paper is a table. What a terminal prints keeps its spacing. */
function isTypedReport(lanes: Lane[]): boolean {
  const values = lanes.slice(1).flatMap(cellsIn);
  return (
    lanes.length > 3 &&
    values.length >= 4 * (lanes.length - 1) &&
    shareOf(values, ({ text }) => isFigure(text) && !/[a-z:]/i.test(text)) > 0.85 &&
    values.every(({ colours }) => !colours || Math.min(...channelsOf(colours.background)) > PAPER)
  );
}

/** `rows` are those of the header and the body, and `lanes` hold the cells of the body. */
export function isTable(rows: Row[], body: Row[], lanes: Lane[], { size, ruling }: Ground): boolean {
  const full = rows.filter(({ segments }) => segments.length > 1).length;
  if (lanes.length < 2 || full < 2) return false;
  const bounds = boundsOf(rows);
  const ruledRows = rows.slice(1).filter((row, index) => isRuledBetween(rows[index], row, bounds, ruling)).length;
  const isRuledThroughout = ruledRows >= Math.max(2, 0.6 * (rows.length - 1));
  const segments = segmentsOf(rows);
  const first = rows.map((row) => row.segments[0]).filter(({ left }) => left < lanes[0].right);
  const placed = sumOf(lanes, ({ members }) => members.size);
  // A line with one cell may be the rest of a wrapped one, so it counts for half a row.
  const filled = placed / (lanes.length * sumOf(body, (row) => (row.segments.length > 1 ? 1 : 0.5)));

  const isList = lanes.length === 2 && shareOf(first, ({ text }) => isMarker(text)) > 0.6;
  const isNumberedCode = commonPitch(segments) !== undefined;
  const isListing =
    countsUp(first) && /^\W*\d/.test(first[0].text) && (lanes.length === 2 || filled < 0.8 || isNumberedCode);
  const isMenu = lanes.length === 2 && shareOf(rows, ({ segments: [, keys] }) => !keys || isShortcut(keys.text)) > 0.9;
  const isChart = isAxis(lanes[0]) && (filled < 0.8 || isAxis(lanes[lanes.length - 1]));
  const isForm = !isRuledThroughout && shareOf(segments, (segment) => isInControl(segment, widthOf(bounds))) > 0.3;
  if (isList || isListing || isMenu || isChart || isForm) return false;
  // Figures and Chinese are monospaced in any typeface.
  const words = segments.filter(({ text }) => /[a-z]{3}/i.test(text));
  const isTerminal = isTyped(rows) || (ruledRows === 0 && words.length > 2 && commonPitch(words) !== undefined);
  if (isTerminal && !isRuledThroughout && !isTypedReport(lanes)) return false;

  // A legend or a grid of labels has only words, and the axes of a chart only figures.
  const figures = shareOf(segments, ({ text }) => /\d/.test(text));
  const isHeaded = ruledRows > 0 || rows[0].segments.every(({ bold, text }) => bold ?? /[:：]$/.test(text));
  const isLabelled = first.every(({ text }) => /[:：]$/.test(text));
  // Two rows are a table only if they line up throughout, and the first names what the second has.
  const isPair = rows.length === 2 && !isLabelled;
  const [head, last] = [rows[0], rows[rows.length - 1]];
  if (isPair && (countLinedUp(last, head, size) < last.segments.length || isFigure(head.segments[0].text)))
    return false;
  if (rows.length < 4 && ((figures === 0 && !isHeaded && !isLabelled) || (figures === 1 && lanes.length === 2)))
    return false;

  if (isPair && lanes.length === 2 && figures === 0) return false;

  const linedUp = lanes.filter(({ members }) => members.size > 1).length;
  return (
    (full > 2 || (lanes.length > 2 && rows.every((row) => row.segments.length >= lanes.length - 1)) || ruledRows > 0) &&
    (body.length < 2 || linedUp >= Math.max(2, 0.6 * lanes.length) || ruledRows > 0) &&
    filled >= (ruledRows > 0 ? 0.35 : 0.45) &&
    full >= 0.3 * rows.length &&
    placed >= 0.75 * segmentsOf(body).length &&
    shareOf(lanes, (lane) => isAligned(lane, size)) > 0.7
  );
}
