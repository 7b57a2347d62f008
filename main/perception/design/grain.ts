/** Tells a picture whose colours are exact from one that was compressed, scaled with ringing, or photographed. */
import { apart } from '../../page/colour.ts';
import { colourAt, type Pixels } from '../../page/pixels.ts';

const SAMPLES = 60_000;
const SHARP_EDGE = 60;
/** Noise is a peak or a trough no higher than this. A gradient or a shadow has none. */
const FAINT = 16;
/** Clean type has such ripples beside fewer of its edges. */
const RIPPLED_SHARE = 0.2;

export function isGrainy(pixels: Pixels): boolean {
  const { width, height } = pixels;
  const count = width * (height - 4) - 4;
  const greenAt = (index: number): number => (colourAt(pixels, index) >> 8) & 255;
  let [edges, rippled] = [0, 0];
  // A fractional stride keeps the samples from lining up in a few columns.
  for (let place = 0; place < count; place += Math.max(1, count / SAMPLES + Math.SQRT1_2)) {
    const at = Math.floor(place);
    const before = greenAt(at);
    const here = greenAt(at + 1);
    const next = greenAt(at + 2);
    if (Math.max(Math.abs(here - before), Math.abs(here - next)) > FAINT) continue;
    if (apart(colourAt(pixels, at + 1), colourAt(pixels, at + 1 + 3 * width)) < SHARP_EDGE) continue;
    // A level rule is the same all along, also after compression.
    if (colourAt(pixels, at + 3 * width) === colourAt(pixels, at + 2 + 3 * width)) continue;
    edges++;
    if ((here - before) * (here - next) > 0) rippled++;
  }
  return edges === 0 ? false : rippled / edges > RIPPLED_SHARE;
}
