/** Melts the dots of a printed photo or a dithered background into greys. Left as they are, they look like endless small print. */
import { type Pixels } from '../../page/pixels.ts';
import { boundsOf, type Rect } from '../../page/rect.ts';
import { median } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { transformed, type View } from './view.ts';

/** The page is judged in squares of this side. Lines of small type have a gap within it, and large type has few edges. */
const CELL = 32;
/** The step in lightness from a dot to its ground, and the width in pixels that blur may spread it over. */
const EDGE = { step: 96, width: 2 };
/** Every row and column through a screen crosses a dot. In its palest and darkest parts, one in so many does. */
const WIDEST_GAP = { sure: 0, likely: 7 };
/** On average, along a row or a column of a square. */
const LEAST_DOTS = { sure: 2.5, likely: 1.5 };
/** In squares: a smaller screen is an icon, a pattern or a piece of a code. */
const LEAST_AREA = 48;
/** In pixels. A QR code has larger ones. */
const LARGEST_DOT = 6;
/** The blur's sigma, in dots. */
const BLUR = 1.1;
const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
/** In pixels, the longest first. */
const PARTS = [24, 16, 8];
const CELLS_BETWEEN_PAUSES = 1000;

interface Texture {
  /** The most rows or columns together that cross no dot. */
  gap: number;
  /** How many a row or a column crosses, and their size. */
  dots: number;
  dotSize: number;
}

/** Of the rows of a square or, with the steps exchanged, of its columns. Nothing if they are plainly no screen. */
function textureAlong(pixels: Pixels, corner: number, along: number, across: number): Texture | undefined {
  const { data, channels } = pixels;
  // Green stands for lightness.
  const lightnessAt = (at: number): number => data[at * channels + (channels === 1 ? 0 : 1)];
  let [gap, blank, edges, light, dark] = [0, 0, 0, 0, 0];
  for (let line = corner; line < corner + CELL * across; line += across) {
    const before = edges;
    for (let at = line, side = 0, length = 0; at < line + (CELL - EDGE.width) * along; at += along, length++) {
      const step = lightnessAt(at + EDGE.width * along) - lightnessAt(at);
      const near = lightnessAt(at + along) - lightnessAt(at);
      const turn = Math.abs(near) >= EDGE.step ? Math.sign(near) : Math.abs(step) >= EDGE.step ? Math.sign(step) : 0;
      if (turn === 0 || turn === side) continue;
      if (turn > 0) dark += length;
      else light += length;
      side = turn;
      length = 0;
      edges++;
    }
    blank = edges - before < 2 ? blank + 1 : 0;
    gap = Math.max(gap, blank);
    if (gap > WIDEST_GAP.likely) return undefined;
  }
  return { gap, dots: edges / 2 / CELL, dotSize: (2 * Math.min(light, dark)) / edges };
}

function textureAt(pixels: Pixels, corner: number): Texture | undefined {
  const rows = textureAlong(pixels, corner, 1, pixels.width);
  const columns = rows && rows.dots >= LEAST_DOTS.likely ? textureAlong(pixels, corner, pixels.width, 1) : undefined;
  if (!rows || !columns) return undefined;
  const [dots, dotSize] = [Math.min(rows.dots, columns.dots), Math.max(rows.dotSize, columns.dotSize)];
  return dots >= LEAST_DOTS.likely && dotSize <= LARGEST_DOT
    ? { gap: Math.max(rows.gap, columns.gap), dots, dotSize }
    : undefined;
}

const isSure = (texture?: Texture): boolean =>
  texture !== undefined && texture.gap <= WIDEST_GAP.sure && texture.dots >= LEAST_DOTS.sure;

interface Screen {
  cells: Rect[];
  dotSize: number;
}

const cellAt = (x: number, y: number): Rect => ({ left: x, top: y, right: x + CELL, bottom: y + CELL });

/** Spreads from square to square. At its edge it goes on by a part of one, which spares the caption beside it. */
async function growScreen(pixels: Pixels, start: Rect, seen: Set<number>, pause: Pause): Promise<Screen | undefined> {
  const textureOf = ({ left, top, right, bottom }: Rect): Texture | undefined =>
    left < 0 || top < 0 || right > pixels.width || bottom > pixels.height
      ? undefined
      : textureAt(pixels, top * pixels.width + left);
  const [cells, edges, dotSizes]: [Rect[], Rect[], number[]] = [[start], [], []];
  seen.add(start.top * pixels.width + start.left);
  for (const [count, { left, top }] of cells.entries()) {
    if (count % CELLS_BETWEEN_PAUSES === 0) await pause();
    for (const [across, down] of SIDES) {
      const shifted = (by: number): Rect => cellAt(left + by * across, top + by * down);
      const next = shifted(CELL);
      if (seen.has(next.top * pixels.width + next.left)) continue;
      const texture = textureOf(next);
      if (texture) {
        seen.add(next.top * pixels.width + next.left);
        cells.push(next);
        if (isSure(texture)) dotSizes.push(texture.dotSize);
      } else edges.push(...PARTS.map(shifted).filter(textureOf).slice(0, 1));
    }
  }
  return dotSizes.length >= LEAST_AREA ? { cells: [...cells, ...edges], dotSize: median(dotSizes) } : undefined;
}

/** Each screen grows from a square that is surely one. One square in nine is tried as that. */
async function findScreens(pixels: Pixels, pause: Pause): Promise<Screen[]> {
  const [seen, screens]: [Set<number>, Screen[]] = [new Set(), []];
  for (let y = CELL; y + CELL <= pixels.height; y += 3 * CELL) {
    for (let x = CELL; x + CELL <= pixels.width; x += 3 * CELL) {
      if (seen.has(y * pixels.width + x) || !isSure(textureAt(pixels, y * pixels.width + x))) continue;
      const screen = await growScreen(pixels, cellAt(x, y), seen, pause);
      if (screen) screens.push(screen);
    }
  }
  return screens;
}

export async function withoutHalftones(view: View, pause: Pause): Promise<View> {
  const screens = await findScreens(view.pixels, pause);
  if (screens.length === 0) return view;
  const { width, height, channels } = view.pixels;
  const data = new Uint8Array(view.pixels.data);
  for (const { cells, dotSize } of screens) {
    const { left, top, right, bottom } = boundsOf(cells);
    const area = { left, top, width: right - left, height: bottom - top };
    const smooth = await transformed(view.pixels, (image) => image.extract(area).blur(BLUR * Math.max(1, dotSize)));
    for (const cell of cells) {
      for (let y = cell.top; y < cell.bottom; y++) {
        const from = ((y - top) * area.width + cell.left - left) * channels;
        data.set(smooth.data.subarray(from, from + CELL * channels), (y * width + cell.left) * channels);
      }
    }
  }
  return { ...view, pixels: { data, width, height, channels } };
}
