/** Finds the runs of text in a photo with PP-OCR's detector, which has learned from real ones. */
import type { Pixels } from '../../page/pixels.ts';
import { weightedQuantile } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { wholeOf } from '../image/bitmap.ts';
import { type Core, findCores } from '../ink/cores.ts';
import { lengthOf, type Ribbon, stringCores } from '../ink/ribbons.ts';
import type { Detector } from './detector.ts';

/** The weights mark a line shrunk by area over perimeter; growing it by this many times that restores it. */
const UNSHRINK = 1.4;
/** The height of a restored line, in ems. */
const LINE_HEIGHT = 1.1;

/** In pixels. Anything thinner is a crumb of the map. */
const THINNEST = 3;

const thicknessOf = (cores: Core[]): number => weightedQuantile(cores, ({ thickness }) => thickness, lengthOf);

/** Where the detector is unsure, its map is a chequerboard. */
function smoothed(heat: Uint8Array, width: number): Uint8Array {
  const last = heat.length - width - 1;
  return heat.map((value, at) =>
    at < last ? (value + heat[at + 1] + heat[at + width] + heat[at + width + 1]) >> 2 : value,
  );
}

export async function detectRibbons(detector: Detector, pixels: Pixels, pause: Pause): Promise<Ribbon[]> {
  const area = wholeOf(pixels);
  const { heat, width } = await detector.detect(pixels, area, pause);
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
