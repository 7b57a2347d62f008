/** Finds the runs of text in a photo with PP-OCR's detector, which has learned from real ones. */
import type { Pixels } from '../../page/pixels.ts';
import { weightedQuantile } from '../../page/statistics.ts';
import type { Pause } from '../contract.ts';
import { wholeOf } from '../image/bitmap.ts';
import { findCores } from '../ink/cores.ts';
import { lengthOf, type Ribbon, stringCores } from '../ink/ribbons.ts';
import type { Detector } from './detector.ts';

/** The weights mark a line shrunk by area over perimeter; growing it by this many times that restores it. */
const UNSHRINK = 1.4;
/** The height of a restored line, in ems. */
const LINE_HEIGHT = 1.1;

export async function detectRibbons(detector: Detector, pixels: Pixels, pause: Pause): Promise<Ribbon[]> {
  const area = wholeOf(pixels);
  const { heat, width } = await detector.detect(pixels, area, pause);
  return findCores({ data: heat, width, area }).flatMap((pieces) => {
    const thickness = weightedQuantile(pieces, (piece) => piece.thickness, lengthOf);
    const length = Math.max(...pieces.map(({ right }) => right)) - Math.min(...pieces.map(({ left }) => left));
    const growth = (UNSHRINK * length * thickness) / (2 * (length + thickness));
    const em = (thickness + 2 * growth) / LINE_HEIGHT;
    const whole = pieces.filter((piece) => piece.thickness > thickness / 2 && lengthOf(piece) > thickness / 2);
    return stringCores(whole.map((piece) => ({ ...piece, em }))).map((ribbon) => ({
      ...ribbon,
      left: ribbon.left - growth / 2,
      right: ribbon.right + growth / 2,
      unseen: true,
    }));
  });
}
