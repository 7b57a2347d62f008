/** Finds the character grid of monospaced runs, and makes each cell hold exactly one character. */
import { widthOf } from '../../page/rect.ts';
import { shareOf, splitWhere } from '../../page/statistics.ts';
import { centreOf, confidenceOf, type Glyph, type GlyphRun, isSpace, mean, textOf } from './glyph.ts';
import { splitLigatures } from './ligatures.ts';
import { ACCENTED, ASCII, HAN, TREE_LINES } from './shapes.ts';

/** Other characters may come from a second typeface, with a width of its own. */
const ONE_CELL = new Set(ASCII + ACCENTED + TREE_LINES);
const WIDTH_TOLERANCE = 0.2;
const LEAST_REGULAR_SHARE = 0.75;
const MOST_MISFITS = 0.4;
/** With fewer cells than this, a run takes its pitch from the longer runs of the page. */
const ENOUGH_CELLS = 12;
const PITCH_TOLERANCE = 0.1;
const SURE = 0.75;
/** In cells. */
const NARROW = 0.65;
const STROKE_SHORTFALL = 0.3;

interface Measure {
  pitch: number;
  cells: number;
  monospaced: number;
}

const isStroke = (glyph: Glyph): boolean => TREE_LINES.includes(textOf(glyph));
const isSureLetter = (glyph: Glyph): boolean => /[a-z]/i.test(textOf(glyph)) && confidenceOf(glyph) > SURE;
const fillsOneCell = (glyph: Glyph): boolean => ONE_CELL.has(textOf(glyph));

function measure(glyphs: Glyph[]): Measure | undefined {
  const plain = glyphs.filter(fillsOneCell);
  // Strokes join up, so the edges between them are guesses.
  const sample = [plain.filter((glyph) => !isStroke(glyph)), plain].find(({ length }) => length > 0) ?? glyphs;
  // Chinese characters are of one width in every typeface.
  if (sample.length === 0 || sample.some((glyph) => textOf(glyph) === HAN)) return undefined;
  const widths = sample.map(widthOf).sort((a, b) => a - b);
  const typical = widths[widths.length >> 1];
  const regular = (glyph: Glyph): boolean => Math.abs(widthOf(glyph) / typical - 1) < WIDTH_TOLERANCE;
  const cells = sample.filter(regular).length;
  // Most letters of a proportional typeface are about as wide as each other. Its i and m give it away.
  const misfits = shareOf(
    sample.filter((glyph) => /[ijlmtwIMW]/.test(textOf(glyph))),
    (glyph) => !regular(glyph),
  );
  if (cells < LEAST_REGULAR_SHARE * sample.length || misfits > MOST_MISFITS) return undefined;
  // So does a line of prose with much code in it, by a few letters that are surely too narrow.
  if (sample.filter((glyph) => isSureLetter(glyph) && widthOf(glyph) < NARROW * typical).length > 1) return undefined;
  // Summing neighbours, single spaces among them, cancels the errors of the edges between.
  const pitch = mean(
    glyphs
      .filter((glyph) => regular(glyph) && (textOf(glyph) === ' ' || sample === glyphs || fillsOneCell(glyph)))
      .map(widthOf),
  );
  return { pitch, cells, monospaced: mean(sample.map((glyph) => glyph.monospaced)) };
}

/** The pitch that this run shares with others, weighted towards the longest, where it is most exact. */
function sharedPitch(own: Measure, references: Measure[]): number | undefined {
  const tolerance = Math.min(PITCH_TOLERANCE, 0.005 + 0.3 / own.cells);
  let [sum, total] = [0, 0];
  for (const { pitch, cells } of references) {
    if (Math.abs(pitch / own.pitch - 1) > tolerance) continue;
    sum += pitch * cells ** 2;
    total += cells ** 2;
  }
  return total > 0 ? sum / total : undefined;
}

/** A row of equal characters is counted by its width, so repeats are neither dropped nor doubled. */
function recount(row: Glyph[], pitch: number): Glyph[] {
  const [{ left }, { right }] = [row[0], row[row.length - 1]];
  const cells = (right - left) / pitch;
  const count = Math.max(1, Math.round(cells));
  const whole = Math.abs(cells - count) < WIDTH_TOLERANCE;
  if (count === row.length || !((fillsOneCell(row[0]) && whole) || textOf(row[0]) === ' ')) return row;
  const surest = row.reduce((a, b) => (confidenceOf(b) > confidenceOf(a) ? b : a));
  const width = (right - left) / count;
  return Array.from({ length: count }, (_, i) => ({
    ...surest,
    left: left + i * width,
    right: left + (i + 1) * width,
  }));
}

/** The strokes of a tree or a box join up, so only their length tells how many characters they are. */
function recountStrokes(strokes: Glyph[], pitch: number): Glyph[] {
  const levels = strokes.filter((glyph) => textOf(glyph) === '─');
  if (levels.length === 0) return strokes;
  const [{ left }, { right }] = [strokes[0], strokes[strokes.length - 1]];
  // Strokes from a second typeface may be wider than their cells.
  const count = Math.max(strokes.length - levels.length + 1, Math.floor((right - left) / pitch + STROKE_SHORTFALL));
  const counted = strokes
    .toSpliced(strokes.indexOf(levels[0]), 0, ...Array<Glyph>(Math.max(0, count - strokes.length)).fill(levels[0]))
    .filter((glyph) => levels.indexOf(glyph) < levels.length + count - strokes.length);
  const width = (right - left) / counted.length;
  return counted.map((glyph, i) => ({ ...glyph, left: left + i * width, right: left + (i + 1) * width, wholeness: 1 }));
}

/** Two pieces that share one cell are one character: the surer of them. */
function joinSlivers(glyphs: Glyph[], pitch: number): Glyph[] {
  const joined: Glyph[] = [];
  for (const glyph of glyphs) {
    const last = joined.at(-1);
    const mayBeOne = last && [last, glyph].every(fillsOneCell) && ![last, glyph].some(isSureLetter);
    if (mayBeOne && glyph.right - last.left < pitch * (1 + WIDTH_TOLERANCE)) {
      const surer = confidenceOf(glyph) * widthOf(glyph) > confidenceOf(last) * widthOf(last) ? glyph : last;
      joined[joined.length - 1] = { ...surer, left: last.left, right: glyph.right };
    } else joined.push(glyph);
  }
  return joined;
}

/** A space needs a cell of its own: the margins of two narrow characters make none. */
function dropNarrowSpaces(glyphs: Glyph[], pitch: number): Glyph[] {
  return glyphs.filter((glyph, i) => {
    const [before, after] = [glyphs[i - 1], glyphs[i + 1]];
    if (!isSpace(glyph) || !before || !after) return true;
    // A terminal gives a Chinese character two cells, however narrow its typeface draws it.
    if (textOf(before) === HAN && textOf(after) === HAN) return centreOf(after) - centreOf(before) > 2.4 * pitch;
    const isBetweenCells = fillsOneCell(before) && fillsOneCell(after);
    return !isBetweenCells || widthOf(glyph) > NARROW * pitch || centreOf(after) - centreOf(before) > 1.5 * pitch;
  });
}

/** Taken from the first few characters: further on, a wide symbol may have pushed the text off the grid. */
function originOf(glyphs: Glyph[], pitch: number): number {
  const [opening] = splitWhere(glyphs.slice(0, ENOUGH_CELLS), (a, b) => !fillsOneCell(a) || !fillsOneCell(b));
  return fillsOneCell(opening[0])
    ? mean(opening.map((glyph, i) => centreOf(glyph) - (i + 0.5) * pitch))
    : opening[0].left;
}

export function fitGrids(runs: GlyphRun[]): void {
  const measures = runs.map((run) => measure(run.glyphs));
  const references = measures.filter((m): m is Measure => !!m && m.monospaced > 0.5 && m.cells >= ENOUGH_CELLS / 2);
  runs.forEach((run, i) => {
    const own = measures[i];
    if (!own) return;
    const shared = sharedPitch(own, references);
    // A few characters say little about their typeface, so fitting the page's grid counts in their favour.
    if (own.monospaced < (shared ? 0.15 : 0.6)) return;
    const pitch = shared ?? own.pitch;
    run.glyphs = splitWhere(
      dropNarrowSpaces(joinSlivers(run.glyphs, pitch), pitch),
      (a, b) => textOf(a) !== textOf(b),
    ).flatMap((row) => recount(row, pitch));
    run.glyphs = splitWhere(run.glyphs, (a, b) => !isStroke(a) || !isStroke(b)).flatMap((strokes) =>
      recountStrokes(strokes, pitch),
    );
    // Chinese typefaces draw the signs themselves that wide.
    if (!run.glyphs.some((glyph) => textOf(glyph) === HAN)) run.glyphs = splitLigatures(run.glyphs, pitch);
    run.grid = { origin: originOf(run.glyphs, pitch), pitch };
  });
}
