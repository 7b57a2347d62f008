/** Pictures of what each stage of perception did, for `look --trace`. */

import type { Box } from '../page/box.ts';
import type { Pixels } from '../page/pixels.ts';
import { fromPixels } from './image/view.ts';

export interface Outline {
  box: Box;
  /** As CSS names it. */
  colour: string;
  label?: string;
}

/** Absent unless asked for, so `await trace?.(…)` does not even build its arguments. */
export type Trace = (stage: string, pixels: Pixels, outlines?: Outline[]) => Promise<void>;

const LABEL_SIZE = 11;

/** Labels are text from the picture, and must not become markup. */
const escaped = (text: string): string =>
  text.replace(/[<>&\p{Cc}\p{Cn}]/gu, (sign) => (/[<>&]/.test(sign) ? `&#${sign.charCodeAt(0)};` : ''));

function toSvg({ box: { x, y, width, height }, colour, label }: Outline): string {
  const frame = `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="none" stroke="${colour}"/>`;
  if (!label) return frame;
  const place = `x="${x}" y="${Math.max(LABEL_SIZE, y - 1)}" font-size="${LABEL_SIZE}" font-family="sans-serif"`;
  return `${frame}<text ${place} fill="${colour}" stroke="white" stroke-width="2" paint-order="stroke">${escaped(label)}</text>`;
}

/** As a PNG. */
export function drawStage(pixels: Pixels, outlines: Outline[] = []): Promise<Uint8Array> {
  const { width, height } = pixels;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${outlines.map(toSvg).join('')}</svg>`;
  const layers = outlines.length > 0 ? [{ input: Buffer.from(svg), limitInputPixels: false }] : [];
  return fromPixels(pixels).toColourspace('srgb').composite(layers).png().toBuffer();
}
