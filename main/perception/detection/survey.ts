/** Finds the runs of text in a photo with PP-OCR's detector, which has learned from real ones. */
import type { Pixels } from '../../page/pixels.ts';
import type { Pause } from '../contract.ts';
import { wholeOf } from '../image/bitmap.ts';
import { findCores } from '../ink/cores.ts';
import { type Ribbon, stringCores } from '../ink/ribbons.ts';
import type { Detector } from './detector.ts';

/** The weights mark a line shrunk by area over perimeter; growing it by this many times that restores it. */
const UNSHRINK = 1.4;
/** The height of a restored line, in ems. */
const LINE_HEIGHT = 1.1;

export async function detectRibbons(detector: Detector, pixels: Pixels, pause: Pause): Promise<Ribbon[]> {
  const area = wholeOf(pixels);
  const { heat, width } = await detector.detect(pixels, area, pause);
  const level = findCores({ data: heat, width, area }).filter(
    ({ left, right, thickness }) => right - left > thickness / 2,
  );
  return level.flatMap((core) => {
    const { left, right, thickness } = core;
    const growth = (UNSHRINK * (right - left) * thickness) / (2 * (right - left + thickness));
    return stringCores([
      { ...core, left: left - growth / 2, right: right + growth / 2, em: (thickness + 2 * growth) / LINE_HEIGHT },
    ]).map((ribbon) => ({ ...ribbon, unseen: true }));
  });
}
