/** Finds photos and drawings on a coarse grid: what is neither text nor background, and nothing else accounts for. */
import { areaOf, between, type Box, intersection, overlaps, padded, union, wholeOf } from '../../page/box.ts';
import { apart, colourNameOf, fromHex, toHex } from '../../page/colour.ts';
import type { Background, Panel, Picture } from '../../page/design.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';
import { sumOf } from '../../page/statistics.ts';
import type { Line } from '../../page/text.ts';
import type { Pause } from '../contract.ts';
import { colourNear, paletteOf, samplesOf } from './palette.ts';

/** Two colours closer than this are one surface. */
const SAME_COLOUR = 20;
const MAIN_COLOURS = { most: 4, leastShare: 0.04, samples: 5000 };
const CELLS_ACROSS = 96;
const SMALLEST_CELL = 8;
const SAMPLES_ACROSS_A_CELL = 8;
/** A rule or a border is drawn too, but says far less than a curve or a filled shape. */
const WEIGHT_OF_A_STRAIGHT_EDGE = 0.25;
const LEAST_WEIGHT_OF_A_GRAPHIC = 12;
/** A button or a pane: text covers this share of it, and what is drawn is at most this many times the text. */
const CONTROL = { textShare: 0.12, timesTheText: 2 };
/** A window's shadow or a plain backdrop: it lies round all the text, and this share of it at most has any detail. */
const SURROUND = { detail: 0.15, amongTheText: 0.05 };
const WEIGHT_OF_A_FILL = 0.9;
/** Mostly picture: graphics outweigh the text this many times, and spread over this share of the whole. */
const MOSTLY = { timesTheText: 1.5, spread: 0.2 };

/** A page with this much text, over this share of its area, is worth reading for that alone. */
const TEXT_PAGE = { characters: 200, cover: 0.1 };

/** A chart's curve has little ink, so it counts by the share of the whole that it sweeps. */
const CURVE = { sweep: 0.12, timesTheText: 2 };

/** So do the boxes and arrows of a diagram, which has too few words for an application's window. */
const DIAGRAM = { sweep: 0.25, mostCharacters: 120 };

/** What is known of the page already. */
export interface Known {
  background: Background;
  lines: Line[];
  /** Those that hold text. */
  panels: Panel[];
  /** The boxes of tables, controls, charts and the like. */
  explained: Box[];
}

interface Graphic {
  box: Box;
  weight: number;
  cells: { box: Box; weight: number }[];
}

const textIn = (box: Box, lines: Line[]): number => sumOf(lines, (line) => areaOf(intersection(line.box, box)));

/** From 0 for a plain surface to 1 for something drawn. `surfaces` are the colours that text stands on. */
function weightOf(pixels: Pixels, cell: Box, surfaces: number[]): number {
  const step = cell.width / SAMPLES_ACROSS_A_CELL;
  const first = colourNear(pixels, cell.x, cell.y);
  let [variesAcross, variesDown] = [false, false];
  for (let y = cell.y; y < cell.y + cell.height; y += step) {
    const row = Math.min(pixels.height - 1, y | 0) * pixels.width;
    const leftmost = colourAt(pixels, row + cell.x);
    for (let x = cell.x; x < cell.x + cell.width; x += step) {
      const column = Math.min(pixels.width - 1, x | 0);
      const colour = colourAt(pixels, row + column);
      const topmost = colourAt(pixels, cell.y * pixels.width + column);
      if (colour === leftmost && colour === topmost) continue;
      variesAcross ||= apart(colour, leftmost) > SAME_COLOUR;
      variesDown ||= apart(colour, topmost) > SAME_COLOUR;
      if (variesAcross && variesDown) return 1;
    }
  }
  if (variesAcross || variesDown) return WEIGHT_OF_A_STRAIGHT_EDGE;
  return surfaces.some((surface) => apart(surface, first) <= SAME_COLOUR) ? 0 : WEIGHT_OF_A_FILL;
}

/** Joins cells that touch, or have one empty cell between them. */
function graphicsOf(weights: Map<number, number>, columns: number, cellAt: (index: number) => Box): Graphic[] {
  const reach = [-2, -1, 0, 1, 2];
  const graphics: Graphic[] = [];
  for (const [start] of weights) {
    const graphic: Graphic = { box: cellAt(start), weight: 0, cells: [] };
    const members = new Set([start]);
    for (const index of members) {
      const cell = { box: cellAt(index), weight: weights.get(index) ?? 0 };
      graphic.box = union(graphic.box, cell.box);
      graphic.weight += cell.weight;
      graphic.cells.push(cell);
      weights.delete(index);
      for (const across of reach.filter(
        (offset) => (index % columns) + offset >= 0 && (index % columns) + offset < columns,
      )) {
        for (const down of reach)
          if (weights.has(index + down * columns + across)) members.add(index + down * columns + across);
      }
    }
    graphics.push(graphic);
  }
  return graphics;
}

function surrounds({ box, cells }: Graphic, lines: Box[]): boolean {
  if (lines.length === 0) return false;
  const text = lines.reduce(union);
  const shareOf = (test: (cell: Graphic['cells'][number]) => boolean): number =>
    cells.filter(test).length / cells.length;
  return (
    areaOf(intersection(text, box)) >= areaOf(text) - 1 &&
    shareOf((cell) => cell.weight === 1) <= SURROUND.detail &&
    shareOf((cell) => overlaps(cell.box, text)) <= SURROUND.amongTheText
  );
}

/** A drawing of thin lines would be nearly all background. */
function mainColoursOf(pixels: Pixels, box: Box, background: number): string[] {
  const samples = samplesOf(pixels, box, MAIN_COLOURS.samples);
  const drawn = samples.filter((sample) => apart(sample, background) > SAME_COLOUR);
  return paletteOf(drawn.length > 0 ? drawn : samples, colourNameOf)
    .filter(({ share }) => share >= MAIN_COLOURS.leastShare)
    .slice(0, MAIN_COLOURS.most)
    .map(({ colour }) => toHex(colour));
}

class Grid {
  readonly side: number;
  readonly columns: number;
  readonly rows: number;

  constructor({ width, height }: Pixels) {
    this.side = Math.max(SMALLEST_CELL, Math.ceil(Math.sqrt(width * height) / CELLS_ACROSS));
    [this.columns, this.rows] = [Math.ceil(width / this.side), Math.ceil(height / this.side)];
  }

  cellAt = (index: number): Box => {
    const { side, columns } = this;
    return { x: (index % columns) * side, y: Math.floor(index / columns) * side, width: side, height: side };
  };

  /** 1 for each cell that one of the boxes touches. */
  touchedBy(boxes: Box[]): Uint8Array {
    const { side, columns, rows } = this;
    const touched = new Uint8Array(columns * rows);
    for (const { x, y, width, height } of boxes) {
      const [from, to] = [Math.max(0, Math.floor(x / side)), Math.min(columns, Math.ceil((x + width) / side))];
      for (let row = Math.max(0, Math.floor(y / side)); row < Math.min(rows, (y + height) / side); row++)
        touched.fill(1, row * columns + from, row * columns + to);
    }
    return touched;
  }
}

/** Four strips that cover a panel's border, corners and shadow. */
function outlineOf({ box, radius = 0, shadow }: Panel): Box[] {
  const outer = padded(box, shadow ? 12 : 2);
  const inner = padded(box, -Math.min(2 + radius / 3, box.width / 2, box.height / 2));
  const [right, bottom] = [outer.x + outer.width, outer.y + outer.height];
  return [
    between(outer.x, outer.y, right, inner.y),
    between(outer.x, inner.y + inner.height, right, bottom),
    between(outer.x, outer.y, inner.x, bottom),
    between(inner.x + inner.width, outer.y, right, bottom),
  ];
}

function isMostlyPicture(graphics: Graphic[], curves: Graphic[], lines: Line[], whole: Box, side: number): boolean {
  const [written, characters] = [textIn(whole, lines), sumOf(lines, ({ text }) => text.length)];
  const isText = characters >= TEXT_PAGE.characters && written > TEXT_PAGE.cover * areaOf(whole);
  if (graphics.length === 0 || isText) return false;
  const hasCurve = curves.some(
    ({ box }) =>
      areaOf(box) >= Math.max(areaOf(whole) * CURVE.sweep, written * CURVE.timesTheText) &&
      textIn(box, lines) < areaOf(box) * CONTROL.textShare,
  );
  const drawn = sumOf(graphics, ({ weight }) => weight * side * side);
  const boxes = graphics.map(({ box }) => intersection(box, whole));
  const isDiagram =
    characters <= DIAGRAM.mostCharacters && boxes.some((box) => areaOf(box) >= areaOf(whole) * DIAGRAM.sweep);
  return (
    (hasCurve || isDiagram || drawn > written * MOSTLY.timesTheText) &&
    (areaOf(boxes.reduce(union)) >= areaOf(whole) * MOSTLY.spread || lines.length === 0)
  );
}

export async function findPictures(
  { pixels, pause }: { pixels: Pixels; pause: Pause },
  known: Known,
): Promise<Picture[]> {
  // What OCR could make no word of is more likely a drawing.
  const lines = known.lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text) || !text.includes('\uFFFD'));
  const background = fromHex(known.background.colour);
  const grounds = lines.flatMap(({ phrases = [] }) => phrases.map(({ colours }) => colours.background));
  const surfaces = [background, ...new Set([...known.panels.map(({ fill }) => fill), ...grounds].map(fromHex))];
  const grid = new Grid(pixels);
  const { side, columns, cellAt } = grid;
  const taken = grid.touchedBy([
    ...lines.map(({ box }) => padded(box, 2)),
    ...known.explained.map((box) => padded(box, side)),
    ...known.panels.flatMap(outlineOf),
  ]);
  const weights = new Map<number, number>();
  for (let index = 0; index < taken.length; index++) {
    const weight = taken[index] ? 0 : weightOf(pixels, cellAt(index), surfaces);
    if (weight > 0) weights.set(index, weight);
  }
  await pause();

  // A frame round a window is nearly all straight edges, and a button is little more than its label.
  const isFrame = ({ weight, cells }: Graphic): boolean =>
    weight - cells.length * WEIGHT_OF_A_STRAIGHT_EDGE < LEAST_WEIGHT_OF_A_GRAPHIC;
  const isControl = ({ box, weight }: Graphic): boolean =>
    textIn(box, lines) >= Math.max(areaOf(box) * CONTROL.textShare, (weight * side * side) / CONTROL.timesTheText);
  const written = lines.map(({ box }) => box);
  const curves = graphicsOf(new Map([...weights].filter(([, weight]) => weight === 1)), columns, cellAt);
  const graphics = graphicsOf(weights, columns, cellAt).filter(
    (graphic) => !isFrame(graphic) && !isControl(graphic) && !surrounds(graphic, written),
  );
  const whole = wholeOf(pixels);
  const dominant = isMostlyPicture(graphics, curves, lines, whole, side);
  return graphics.map(({ box }) => ({
    kind: 'picture',
    box: intersection(box, whole),
    colours: mainColoursOf(pixels, box, background),
    ...(dominant && { dominant }),
  }));
}
