/** Chooses the frames of an animation that are worth reading, from small grey copies of them all. */
import type { Sharp } from 'sharp';
import type { KeyFrames } from '../document.ts';
import type { Decoder } from './decoder.ts';

/** Each costs as much as a screenshot. */
const MOST_READ = 12;
/** Of the frames that are decoded, at their full size. A longer animation is examined only this far. */
const MOST_PIXELS = 1_500_000_000;
const MOST_EXAMINED = 1000;
/** A changed digit still shows at this size. */
const SMALL_PIXELS = 200_000;
/** Dithering changes a pixel by less, and no character changes fewer pixels. */
const LEAST_CHANGE = { grey: 24, pixels: 2 };
/** Browsers show a frame that states no delay for this long. */
const USUAL_DELAY_MS = 100;

/** A stretch in which the picture stands still. */
interface Still {
  number: number;
  milliseconds: number;
  /** From the still before it. */
  changedPixels: number;
}

function changeBetween(a: Uint8Array, b: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < a.length; at++) if (Math.abs(a[at] - b[at]) >= LEAST_CHANGE.grey) count++;
  return count;
}

/** Of too many, the first, the last, and those that bring most and stay longest. */
function weightiest(stills: Still[]): Still[] {
  const weightOf = (still: Still): number =>
    still === stills[0] || still === stills.at(-1) ? Number.MAX_VALUE : still.changedPixels * still.milliseconds;
  return stills.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_READ);
}

interface SmallFrames {
  frames: { pixels: Uint8Array; milliseconds: number }[];
  /** Also those that were not examined. */
  count: number;
}

export async function smallFrames(decoder: Decoder): Promise<SmallFrames> {
  const { count, delays = [], strip } = decoder;
  const { width, height } = await decoder.frame(0);
  const examined = Math.max(1, Math.min(count, MOST_EXAMINED, Math.floor(MOST_PIXELS / (width * height))));
  const smallWidth = Math.ceil(width * Math.min(1, Math.sqrt(SMALL_PIXELS / (width * height))));
  const small = (image: Sharp): Promise<Buffer> =>
    image.resize({ width: smallWidth }).flatten({ background: 'grey' }).greyscale().raw().toBuffer();
  const all = strip && (await small(strip(examined)));
  const frames: SmallFrames['frames'] = [];
  for (let index = 0; index < examined; index++) {
    const pixels =
      all?.subarray((index * all.length) / examined, ((index + 1) * all.length) / examined) ??
      (await small(await (await decoder.frame(index)).decode()));
    frames.push({ pixels, milliseconds: delays[index] || USUAL_DELAY_MS });
  }
  return { frames, count };
}

export async function keyFramesOf({ frames, count }: SmallFrames, pause: () => Promise<void>): Promise<KeyFrames> {
  const stills: Still[] = [];
  for (const [index, { pixels, milliseconds }] of frames.entries()) {
    await pause();
    const last = stills.at(-1);
    const changedPixels = last ? changeBetween(frames[last.number - 1].pixels, pixels) : Infinity;
    if (last && changedPixels < LEAST_CHANGE.pixels) last.milliseconds += milliseconds;
    else stills.push({ number: index + 1, milliseconds, changedPixels });
  }
  const numbers = weightiest(stills).map(({ number }) => number);
  return { numbers: numbers.sort((a, b) => a - b), passedOver: stills.length - numbers.length + count - frames.length };
}
