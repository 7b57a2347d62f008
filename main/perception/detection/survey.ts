/** Finds the runs of text in a photo with PP-OCR's detector, which has learned from real ones. */
import { intersection, padded, scaled } from '../../page/box.ts';
import { channelsOf } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { type Rect, toBox, wholeRectOf } from '../../page/rect.ts';
import { weightedQuantile } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { resample } from '../image/view.ts';
import { type Core, findCores } from '../ink/cores.ts';
import { lengthOf, type Ribbon, stringCores } from '../ink/ribbons.ts';
import type { Errand, NetworkPool } from '../networks/pool.ts';
import { tilesOf } from '../networks/tiles.ts';
import type { Plane } from '../scene/maps.ts';

/** A page is reduced by its short side, so that a long one keeps its detail. */
const MAX_SHORT_SIDE = 1280;
const MIN_LONG_SIDE = 640;
/** In pixels. The detector finds type of this em as well as any that is larger. */
const AMPLE_EM = 12;
/** The weights mark a line shrunk by area over perimeter; growing it by this many times that restores it. */
const UNSHRINK = 1.4;
/** The height of a restored line, in ems. */
const LINE_HEIGHT = 1.1;

/** In pixels. Anything thinner is a crumb of the map. */
const THINNEST = 3;

const thicknessOf = (cores: Core[]): number => weightedQuantile(cores, ({ thickness }) => thickness, lengthOf);

/** Where the detector is unsure, its map is a chequerboard. */
function smoothed(heat: Uint8Array, width: number): Uint8Array {
  const smooth = heat.slice();
  for (let at = 0; at < heat.length - width - 1; at++)
    smooth[at] = (heat[at] + heat[at + 1] + heat[at + width] + heat[at + width + 1]) >> 2;
  return smooth;
}

/** What is known of a page before the detector looks at it. */
export interface Foreknowledge {
  /** That of its smallest type. */
  em: number;
  /** Text that needs no second look. */
  settled: (Rect & { background: number })[];
}

function scaleFor({ width, height }: Pixels, em: number = 0): number {
  const enlarged = Math.min(2, Math.max(1, MIN_LONG_SIDE / Math.max(width, height)));
  return Math.min(MAX_SHORT_SIDE / Math.min(width, height), enlarged, AMPLE_EM / em);
}

/** An even area costs the detector nothing. */
function paintOver({ data, width, height }: Pixels, settled: Foreknowledge['settled'], scale: number): void {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  for (const { background, ...rect } of settled) {
    const { x, y, ...size } = intersection(padded(scaled(toBox(rect), scale), 1), { x: 0, y: 0, width, height });
    const colour = Buffer.from(channelsOf(background));
    for (let row = y; row < y + size.height; row++)
      bytes.fill(colour, 3 * (row * width + x), 3 * (row * width + x + size.width));
  }
}

/** On a reduced copy. */
async function heatOf(networks: NetworkPool, pixels: Pixels, pause: Pause, known?: Foreknowledge): Promise<Plane> {
  const scale = scaleFor(pixels, known?.em);
  const [width, height] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  const reduced = await resample(pixels, wholeRectOf(pixels), width, height);
  paintOver(reduced, known?.settled ?? [], scale);
  const plane = { data: new Uint8Array(width * height), width, height, step: 1 };
  function* errands(): Generator<Errand<'detector'>> {
    for (const { shown, paste } of tilesOf(reduced)) yield { asked: shown, take: (heat) => paste(heat, plane) };
  }
  await networks.run('detector', errands(), pause);
  return plane;
}

export async function detectRibbons(
  networks: NetworkPool,
  pixels: Pixels,
  pause: Pause,
  known?: Foreknowledge,
): Promise<Ribbon[]> {
  const area = wholeRectOf(pixels);
  const { data: heat, width } = await heatOf(networks, pixels, pause, known);
  const blobs = findCores({ data: smoothed(heat, width), width, area });
  const usual = thicknessOf(blobs.filter((pieces) => pieces.length === 1).flat());
  const ribbons = blobs.flatMap((pieces) => {
    // Lines that had to be parted have lost some of their thickness.
    const thickness = Math.max(thicknessOf(pieces), pieces.length > 1 ? usual : 0);
    const length = Math.max(...pieces.map(({ right }) => right)) - Math.min(...pieces.map(({ left }) => left));
    const growth = (UNSHRINK * length * thickness) / (2 * (length + thickness));
    const em = (thickness + 2 * growth) / LINE_HEIGHT;
    const whole = pieces.filter(
      (piece) => piece.thickness > Math.max(THINNEST, thickness / 3) && lengthOf(piece) > thickness / 2,
    );
    return stringCores(whole.map((piece) => ({ ...piece, em }))).map((ribbon) => ({
      ...ribbon,
      left: ribbon.left - growth,
      right: ribbon.right + growth,
      unseen: true,
    }));
  });
  return ribbons.sort((a, b) => lengthOf(b) - lengthOf(a));
}
