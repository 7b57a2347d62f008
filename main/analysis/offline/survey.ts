/** Finds what a picture holds besides text, on a coarse grid: photos, charts, drawings and codes. */
import { areaOf, type Box, intersection, overlaps, padded, union, wholeOf } from '../../page/box.ts';
import { apart } from '../../page/colour.ts';
import type { PagePicture } from '../../reading/page-picture.ts';
import { type ColourAt, colourReader, paletteOf, SAME_COLOUR, samplesOf } from './colours.ts';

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

/** A chart's curve has little ink, so it counts by the share of the whole that it sweeps. */
const CURVE = { sweep: 0.12, timesTheText: 2 };

/** So do the boxes and arrows of a diagram, which has too few words for an application's window. */
const DIAGRAM = { sweep: 0.25, mostCharacters: 120 };

export interface Survey {
  background: { colour: number; share: number };
  graphics: Box[];
  mostlyPicture: boolean;
}

interface Graphic {
  box: Box;
  weight: number;
  cells: { box: Box; weight: number }[];
}

/** From 0 for a plain surface to 1 for something drawn. `surfaces` are the colours that text stands on. */
function weightOf(colourAt: ColourAt, cell: Box, surfaces: number[]): number {
  const step = cell.width / SAMPLES_ACROSS_A_CELL;
  const first = colourAt(cell.x, cell.y);
  let [variesAcross, variesDown] = [false, false];
  for (let y = cell.y; y < cell.y + cell.height; y += step) {
    for (let x = cell.x; x < cell.x + cell.width; x += step) {
      const colour = colourAt(x, y);
      variesAcross ||= apart(colour, colourAt(cell.x, y)) > SAME_COLOUR;
      variesDown ||= apart(colour, colourAt(x, cell.y)) > SAME_COLOUR;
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

/** `tables` are left out like text, rules and all. */
export function survey({ pixels, lines: read }: PagePicture, tables: Box[]): Survey {
  // What OCR could make no word of is more likely a drawing.
  const lines = read.filter(({ text }) => /[\p{L}\p{N}]/u.test(text) || !text.includes('\uFFFD'));
  const whole = wholeOf(pixels);
  const colourAt = colourReader(pixels);
  const commonest = (box: Box): { colour: number; share: number } => paletteOf(samplesOf(colourAt, box))[0];
  const background = commonest(whole);
  const surfaces = [
    ...new Set([background, ...lines.map(({ box }) => commonest(padded(box, 2)))].map(({ colour }) => colour)),
  ];

  const side = Math.max(SMALLEST_CELL, Math.ceil(Math.sqrt(areaOf(whole)) / CELLS_ACROSS));
  const [columns, rows] = [Math.ceil(pixels.width / side), Math.ceil(pixels.height / side)];
  const cellAt = (index: number): Box => ({
    x: (index % columns) * side,
    y: Math.floor(index / columns) * side,
    width: side,
    height: side,
  });
  const written = [...lines.map(({ box }) => padded(box, 2)), ...tables.map((box) => padded(box, 2 * side))];
  const weights = new Map<number, number>();
  for (let index = 0; index < columns * rows; index++) {
    const cell = cellAt(index);
    const weight = written.some((box) => overlaps(box, cell)) ? 0 : weightOf(colourAt, cell, surfaces);
    if (weight > 0) weights.set(index, weight);
  }

  const textIn = (box: Box): number => lines.reduce((sum, line) => sum + areaOf(intersection(line.box, box)), 0);
  // A frame round a window is nearly all straight edges, and a button is little more than its label.
  const isFrame = ({ weight, cells }: Graphic): boolean =>
    weight - cells.length * WEIGHT_OF_A_STRAIGHT_EDGE < LEAST_WEIGHT_OF_A_GRAPHIC;
  const isControl = ({ box, weight }: Graphic): boolean =>
    textIn(box) >= Math.max(areaOf(box) * CONTROL.textShare, (weight * side * side) / CONTROL.timesTheText);
  const curves = graphicsOf(new Map([...weights].filter(([, weight]) => weight === 1)), columns, cellAt);
  const hasCurve = curves.some(
    ({ box }) =>
      areaOf(box) >= Math.max(areaOf(whole) * CURVE.sweep, textIn(whole) * CURVE.timesTheText) &&
      textIn(box) < areaOf(box) * CONTROL.textShare,
  );
  const graphics = graphicsOf(weights, columns, cellAt).filter(
    (graphic) =>
      !isFrame(graphic) &&
      !isControl(graphic) &&
      !surrounds(
        graphic,
        lines.map((line) => line.box),
      ),
  );
  const drawn = graphics.reduce((sum, { weight }) => sum + weight * side * side, 0);
  const boxes = graphics.map(({ box }) => intersection(box, whole));
  const spread = boxes.length > 0 ? areaOf(boxes.reduce(union)) / areaOf(whole) : 0;
  const isDiagram =
    lines.reduce((sum, line) => sum + line.text.length, 0) <= DIAGRAM.mostCharacters &&
    boxes.some((box) => areaOf(box) >= areaOf(whole) * DIAGRAM.sweep);
  const mostlyPicture =
    (hasCurve || isDiagram || drawn > textIn(whole) * MOSTLY.timesTheText) &&
    (spread >= MOSTLY.spread || (lines.length === 0 && drawn > 0));
  return { background, graphics: boxes, mostlyPicture };
}
