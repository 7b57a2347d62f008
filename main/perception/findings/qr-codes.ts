/** Finds and decodes QR codes. The decoder is slow, so it is shown only what has a code's three corner squares. */
import { ColourRow } from '../image/rows.ts';
import { between, type Box, holdsCentreOf, intersection, padded, scaled, wholeOf } from '../../page/box.ts';
import { green, toHex } from '../../page/colour.ts';
import type { Picture } from '../../page/design.ts';
import type { Pixels } from '../../page/pixels.ts';
import { toBox } from '../../page/rect.ts';
import type { Pause } from '../contract.ts';
import { colourNear } from '../design/palette.ts';
import { fromPixels } from '../image/view.ts';
import type { Finder } from './finder.ts';

/** A line through the middle of a corner square crosses bands of these widths, in modules. */
const BANDS = [1, 1, 3, 1, 1];
const LEAST_CONTRAST = 60;
/** From the middle of one corner square to the next, in modules: the smallest code and the largest. */
const SPAN = { least: 12, most: 180 };
/** From a corner square's middle to the outside of the quiet zone, in modules, also where the code is turned. */
const MARGIN = 9;
const PIXELS_PER_MODULE = 4;
const MOST_SQUARES = 90;
const MOST_TRIES = 40;
const PIXELS_BETWEEN_PAUSES = 4_000_000;

interface Square {
  x: number;
  y: number;
  module: number;
}

/** The width of a module, if the six edges that start at `from` are those of a corner square. */
function moduleAt(edges: ArrayLike<number>, from: number): number | undefined {
  const module = (edges[from + 5] - edges[from]) / 7;
  for (let band = 0; band < BANDS.length; band++) {
    const width = edges[from + band + 1] - edges[from + band];
    if (!(Math.abs(width - BANDS[band] * module) <= 0.55 * module)) return undefined;
  }
  return module;
}

/** Looks both ways from a point for the bands of a corner square. Gives the offset of its middle, in steps. */
function middleOf(isDark: (steps: number) => boolean, module: number): number | undefined {
  const edgesTowards = (sign: number): number[] => {
    const edges: number[] = [];
    for (let steps = 1; edges.length < 3 && steps < 7 * module; steps++)
      if (isDark(sign * steps) !== isDark(sign * (steps - 1))) edges.push(sign * (steps - 0.5));
    return edges;
  };
  const edges = [...edgesTowards(-1).reverse(), ...edgesTowards(1)];
  const found = moduleAt(edges, 0);
  return found && found > module / 2 ? (edges[0] + edges[5]) / 2 : undefined;
}

async function findSquares(pixels: Pixels, pause: Pause): Promise<Square[]> {
  const { width, height } = pixels;
  const row = new ColourRow(pixels);
  const squares: Square[] = [];
  const edges = new Int32Array(width);
  const rowsAtOnce = 2 * Math.ceil(PIXELS_BETWEEN_PAUSES / width / 2);
  for (let y = 0; y < height && squares.length < MOST_SQUARES; y += 2) {
    if (y % rowsAtOnce === 0) await pause();
    const { ends, colours } = row.read(y);
    let [darkest, lightest, count] = [255, 0, 0];
    for (let at = 0; at < row.count; at++) {
      darkest = Math.min(darkest, green(colours[at]));
      lightest = Math.max(lightest, green(colours[at]));
    }
    if (lightest - darkest < LEAST_CONTRAST) continue;
    const middle = (darkest + lightest) / 2;
    for (let at = 1; at < row.count; at++)
      if (green(colours[at]) < middle !== green(colours[at - 1]) < middle) edges[count++] = ends[at - 1];
    const isDark = (across: number, down: number): boolean => green(colourNear(pixels, across, down)) < middle;
    for (let from = 0; from + 5 < count; from++) {
      const module = moduleAt(edges, from);
      if (!module) continue;
      const x = (edges[from] + edges[from + 5]) >> 1;
      const offset = middleOf((steps) => isDark(x, y + steps), module);
      if (offset === undefined) continue;
      const square = { x, y: Math.round(y + offset), module };
      const isKnown = squares.some((other) => Math.hypot(other.x - x, other.y - square.y) < 3 * module);
      if (!isKnown && middleOf((steps) => isDark(x + steps, square.y + steps), module) !== undefined)
        squares.push(square);
    }
  }
  return squares.slice(0, MOST_SQUARES);
}

/** The areas round three squares of one size at the corners of a right angle, the smallest first. */
function candidatesOf(squares: Square[]): { box: Box; module: number }[] {
  const candidates = squares.flatMap((corner) => {
    const arms = squares
      .map(({ x, y, module }) => ({ x, y, module, length: Math.hypot(x - corner.x, y - corner.y) }))
      .filter(({ module }) => Math.abs(module / corner.module - 1) < 0.4)
      .filter(
        ({ length }) => length >= (SPAN.least * corner.module) / Math.SQRT2 && length <= SPAN.most * corner.module,
      );
    return arms.flatMap((a, index) =>
      arms.slice(index + 1).flatMap((b) => {
        const cosine =
          ((a.x - corner.x) * (b.x - corner.x) + (a.y - corner.y) * (b.y - corner.y)) / a.length / b.length;
        if (Math.abs(cosine) > 0.3 || Math.abs(a.length / b.length - 1) > 0.3) return [];
        const [xs, ys] = (['x', 'y'] as const).map((axis) => [
          corner[axis],
          a[axis],
          b[axis],
          a[axis] + b[axis] - corner[axis],
        ]);
        const box = between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
        return { box: padded(box, Math.ceil(MARGIN * corner.module)), module: corner.module };
      }),
    );
  });
  return candidates.sort((a, b) => a.box.width - b.box.width);
}

async function decode(pixels: Pixels, box: Box, module: number): Promise<Picture | undefined> {
  const { default: jsQR } = await import('jsqr');
  const area = intersection(box, wholeOf(pixels));
  const zoom =
    module < PIXELS_PER_MODULE ? Math.ceil(PIXELS_PER_MODULE / module) : Math.min(1, (2 * PIXELS_PER_MODULE) / module);
  const { width, height } = scaled(area, zoom);
  const part = await fromPixels(pixels)
    .extract({ left: area.x, top: area.y, width: area.width, height: area.height })
    .resize(width, height, { fit: 'fill' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer();
  const code = jsQR(new Uint8ClampedArray(part), width, height);
  if (!code?.data) return undefined;
  const { topLeftCorner, topRightCorner, bottomLeftCorner, bottomRightCorner, topLeftFinderPattern } = code.location;
  const corners = [topLeftCorner, topRightCorner, bottomLeftCorner, bottomRightCorner];
  const [xs, ys] = [corners.map(({ x }) => area.x + x / zoom), corners.map(({ y }) => area.y + y / zoom)];
  const ink = colourNear(pixels, area.x + topLeftFinderPattern.x / zoom, area.y + topLeftFinderPattern.y / zoom);
  return {
    kind: 'picture',
    box: scaled(between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)), 1),
    colours: [toHex(ink)],
    decoded: code.data,
  };
}

export const findQrCodes: Finder = async (scene) => {
  const codes: Picture[] = [];
  let tries = 0;
  for (const { box, module } of candidatesOf(await findSquares(scene.pixels, scene.pause))) {
    if (codes.some((code) => holdsCentreOf(box, code.box)) || tries++ >= MOST_TRIES) continue;
    await scene.pause();
    const code = await decode(scene.pixels, box, module);
    if (code && !codes.some((known) => holdsCentreOf(known.box, code.box))) codes.push(code);
  }
  // OCR may take a code's squares for letters.
  const isMisread = (box: Box): boolean =>
    codes.some((code) => holdsCentreOf(code.box, box) && box.width <= 1.2 * code.box.width);
  scene.segments = scene.segments.filter((segment) => !isMisread(toBox(segment)));
  return codes;
};
