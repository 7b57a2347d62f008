/**
 * A typed | or _ has the very pixels of a rule, and a tree's branch those of a dash, so the scene network guesses at
 * them. In a crisp picture their exact lengths tell, and the maps are corrected.
 */
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { boundsOf, centreX, grown, heightOf, type Rect, RowIndex, widthOf } from '../../page/rect.ts';
import type { Pause } from '../contract.ts';
import { INK_KINDS, type InkKind, type SceneMaps, valueAt } from '../scene/maps.ts';
import { type Blob, findBlobs } from './blobs.ts';
import { maskInk, measureContrast } from './contrast.ts';
import { findDashedLines } from './dashes.ts';
import { ERASED, removeLinework } from './linework.ts';
import type { PagePiece } from './pieces.ts';
import type { SizedCore } from './ribbons.ts';
import { type Figure, typedMiddleOf } from './typed-signs.ts';

/** In ems. */
const CAPITAL_HEIGHT = 0.74;
/** Likelihoods out of 255. */
const LIKELY = { ink: 60, text: 110, line: 140 };
/** A blob that the network takes this much of for text is text. */
const TEXT_SHARE = 0.85;
/** Only these can be mistaken for typed signs. */
const AMBIGUOUS: (InkKind | 'text')[] = ['rule', 'underline', 'caret', 'icon', 'strike'];

const kindsOf = (...names: InkKind[]): Set<number> => new Set(names.map((name) => INK_KINDS.indexOf(name)));
const THROUGH_TEXT = kindsOf('strike', 'underline', 'mark');
const LIKE_RULES = kindsOf('rule', 'caret', 'icon');
const FIGURES_BETWEEN_PAUSES = 500;

export interface SettledStrokes {
  rules: Rect[];
  /** Of the typed signs, for which the network has seen no line. */
  cores: SizedCore[];
  /** Dashed lines, where the network may have seen a line of text. */
  dashed: Rect[];
}

/** The layers of a piece, and how far down the page it starts. */
interface Sheet {
  pixels: Pixels;
  contrast: Uint8Array;
  labels: Int32Array;
  width: number;
  top: number;
}

function eachPlace(rect: Rect, { width, top }: Sheet, visit: (at: number, x: number, y: number) => void): void {
  for (let y = rect.top; y < rect.bottom; y++)
    for (let x = rect.left; x < rect.right; x++) visit(y * width + x, x, y + top);
}

function toFigure(blob: Blob, sheet: Sheet, maps: SceneMaps): Figure & Blob {
  const { left, top, right, bottom, label, mass } = blob;
  const figure = {
    left,
    top,
    right,
    bottom,
    label,
    mass,
    peak: 0,
    colour: 0,
    widestRow: 0,
    kind: 'text' as Figure['kind'],
  };
  const [rows, votes] = [new Int32Array(heightOf(blob)), new Int32Array(INK_KINDS.length)];
  let ofText = 0;
  eachPlace(blob, sheet, (at, x, y) => {
    if (sheet.labels[at] !== blob.label) return;
    rows[y - sheet.top - blob.top]++;
    if (sheet.contrast[at] > figure.peak) {
      figure.peak = sheet.contrast[at];
      figure.colour = colourAt(sheet.pixels, at);
    }
    if (valueAt(maps.text, x, y) > LIKELY.text) ofText++;
    else votes[valueAt(maps.kind, x, y)] += valueAt(maps.other, x, y);
  });
  figure.widestRow = blob.top + rows.indexOf(Math.max(...rows)) + 0.5;
  const isOnLine = valueAt(maps.level, centreX(blob), sheet.top + figure.widestRow) > LIKELY.line;
  const isLetterLike = Math.min(widthOf(blob), heightOf(blob)) > 3 && blob.mass > 2 * (widthOf(blob) + heightOf(blob));
  if (ofText > (isLetterLike || isOnLine ? 0.5 : TEXT_SHARE) * blob.mass) return figure;
  return { ...figure, kind: Math.max(...votes) > 0 ? INK_KINDS[votes.indexOf(Math.max(...votes))] : 'rule' };
}

function makeText(figure: Rect & { label: number }, sheet: Sheet, { text, other }: SceneMaps): void {
  eachPlace(figure, sheet, (at, x, y) => {
    const place = y * text.width + x;
    if (sheet.labels[at] !== figure.label) return;
    for (const near of [place, place - 1, place + 1, place - text.width, place + text.width]) other.data[near] = 0;
    text.data[place] = 255;
  });
}

function makeOther(figure: Rect, name: InkKind, sheet: Sheet, { text, other, kind }: SceneMaps): void {
  eachPlace(grown(figure, 1), sheet, (at, x, y) => {
    text.data[y * text.width + x] = 0;
    if (sheet.labels[at] > 0) other.data[y * text.width + x] = 255;
    kind.data[Math.floor(y / kind.step) * kind.width + Math.floor(x / kind.step)] = INK_KINDS.indexOf(name);
  });
}

function isTypedRow(stroke: Rect, sheet: Sheet, { level, other, kind }: SceneMaps): boolean {
  let [all, onLine] = [0, 0];
  eachPlace(stroke, sheet, (_at, x, y) => {
    all++;
    const isThroughText = valueAt(other, x, y) > LIKELY.line && THROUGH_TEXT.has(valueAt(kind, x, y));
    if (valueAt(level, x, y) > LIKELY.ink && !isThroughText) onLine++;
  });
  return widthOf(stroke) > heightOf(stroke) && onLine > 0.6 * all;
}

/** A stroke counts where the network sees ink too, and not that of a line of text, a mark or an underline. */
function isRule(stroke: Rect, sheet: Sheet, maps: SceneMaps): boolean {
  let [all, agreed] = [0, 0];
  eachPlace(stroke, sheet, (_at, x, y) => {
    const isText = valueAt(maps.text, x, y) > LIKELY.ink;
    const isLine = valueAt(maps.other, x, y) > LIKELY.ink && LIKE_RULES.has(valueAt(maps.kind, x, y));
    all++;
    if (isLine || (isText && valueAt(maps.level, x, y) < LIKELY.line)) agreed++;
  });
  return agreed > 0.3 * all;
}

export async function settleStrokes(
  { pixels, map, top, from, to }: PagePiece,
  maps: SceneMaps,
  em: number,
  pause: Pause,
): Promise<SettledStrokes> {
  const { width } = pixels;
  const contrast = measureContrast(pixels, map.owners);
  await pause();
  const mask = maskInk(contrast, width);
  const whole = findBlobs(mask, width);
  await pause();
  const { labels, blobs, rules: strokes } = removeLinework(mask, width, whole, CAPITAL_HEIGHT * em);
  const sheet = { pixels, contrast, labels, width, top };
  await pause();
  const stems = new RowIndex(strokes.filter((stroke) => heightOf(stroke) > widthOf(stroke)));
  const typedRows = new Set(
    strokes.filter((stroke) => stems.near(stroke, 1, 1).length === 0 && isTypedRow(stroke, sheet, maps)),
  );
  const rules = strokes.filter((stroke) => !typedRows.has(stroke) && isRule(stroke, sheet, maps));
  // A row of equals signs or dashes may join up, on the line that the network sees there.
  for (const stroke of typedRows) {
    eachPlace(stroke, sheet, (at, x, y) => {
      if (mask[at] === ERASED) [maps.text.data[y * width + x], maps.other.data[y * width + x]] = [255, 0];
    });
  }
  const own = new Set(blobs.map(({ label }) => label));
  for (const { left, right, top: upper, bottom } of rules) {
    const round = {
      left: Math.max(0, left - 1),
      right: Math.min(width, right + 1),
      top: Math.max(0, upper - 1),
      bottom: Math.min(pixels.height, bottom + 1),
    };
    eachPlace(round, sheet, (at, x, y) => {
      if (!own.has(labels[at])) maps.text.data[y * width + x] = 0;
      else if (mask[at] === 1 && valueAt(maps.level, x, Math.max(0, y - em / 2)) > LIKELY.line)
        maps.text.data[y * width + x] = 255;
      if (mask[at] !== ERASED) return;
      maps.other.data[y * width + x] = 255;
      maps.kind.data[Math.floor(y / maps.kind.step) * maps.kind.width + Math.floor(x / maps.kind.step)] =
        INK_KINDS.indexOf('rule');
    });
  }

  const small = blobs
    .filter((blob) => heightOf(blob) < 2 * em && widthOf(blob) < 12 * em)
    .map((blob) => toFigure(blob, sheet, maps));
  const index = new RowIndex(small);
  const dashed = findDashedLines(small, index, em);
  for (const { dashes, heads } of dashed) {
    for (const dash of dashes) makeOther(dash, 'rule', sheet, maps);
    for (const head of heads) makeOther(head, 'icon', sheet, maps);
  }
  const drawn = new Set(dashed.flatMap(({ dashes, heads }) => [...dashes, ...heads]));
  const figures = small.filter((figure) => !drawn.has(figure));

  const cores: SizedCore[] = [];
  for (const [count, figure] of figures.entries()) {
    if (count % FIGURES_BETWEEN_PAUSES === 0) await pause();
    const isOurs = figure.top + top >= from && figure.top + top < to;

    const isOnLine = valueAt(maps.level, centreX(figure), top + figure.widestRow) > LIKELY.text;
    const isFlat = heightOf(figure) < em / 4 && widthOf(figure) > em / 2;
    const isStroke =
      figure.kind === 'text'
        ? Math.min(widthOf(figure), heightOf(figure)) < em / 4 ||
          (widthOf(figure) < 0.7 * em && heightOf(figure) < 0.85 * em)
        : isFlat && isOnLine && figure.kind !== 'underline';
    if (isOurs && isStroke) makeText(figure, sheet, maps);
    const isOpen =
      AMBIGUOUS.includes(figure.kind) || (figure.kind === 'text' && !isOnLine && heightOf(figure) > em / 2);
    const middle = isOurs && isOpen ? typedMiddleOf(figure, index, em) : undefined;
    if (middle === undefined) continue;
    for (const part of [figure, ...index.near(figure, -1, -1)]) makeText(part, sheet, maps);
    // A dash does not show where its line is.
    if (heightOf(figure) > em / 4)
      cores.push({
        left: figure.left,
        right: figure.right,
        thickness: 0,
        em,
        middles: [[centreX(figure), top + middle]],
        faint: true,
      });
  }
  const placed = rules.map((rule) => ({
    ...rule,
    top: Math.max(from, rule.top + top),
    bottom: Math.min(to, rule.bottom + top),
  }));
  return {
    rules: placed.filter((rule) => heightOf(rule) > 0),
    cores,
    dashed: dashed.map((line) => ({
      ...boundsOf([line, ...line.heads]),
      top: line.top + top,
      bottom: line.bottom + top,
    })),
  };
}
