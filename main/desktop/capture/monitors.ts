/** Relates Electron's displays, which are measured in scaled units, to the pictures that it takes of them. */
import type { Display, Size } from 'electron';
import { bestOf } from '../../page/statistics.ts';

type Monitor = Pick<Display, 'id' | 'size' | 'scaleFactor'>;

interface GrabbedPicture {
  /** Empty on Wayland, and sometimes wrong on X11. */
  displayId: string;
  size: Size;
}

const SAME_SHAPE = 0.01;

/** The greatest power of two that divides it. */
const roundnessOf = (length: number): number => length & -length;

/** A scaled length is rounded up on some systems and down on others, so several lengths in pixels give the same one. */
function lengthsBehind(scaled: number, scaleFactor: number): { likeliest: number; most: number } {
  const [least, most] = [Math.floor((scaled - 1) * scaleFactor) + 1, Math.ceil((scaled + 1) * scaleFactor) - 1];
  const all = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  return { likeliest: bestOf(all, roundnessOf) ?? most, most };
}

/**
 * Electron resizes a picture to fit the size that is asked for, and one pixel too many or too few blurs all of its
 * text. It is enough that one side is right and the other has room, and real monitors have at least one round side.
 */
export function sizeToAskFor({ size, scaleFactor }: Monitor): Size {
  if (Number.isInteger(scaleFactor)) return { width: size.width * scaleFactor, height: size.height * scaleFactor };
  const [across, down] = [lengthsBehind(size.width, scaleFactor), lengthsBehind(size.height, scaleFactor)];
  return roundnessOf(across.likeliest) >= roundnessOf(down.likeliest)
    ? { width: across.likeliest, height: down.most }
    : { width: across.most, height: down.likeliest };
}

/** For each monitor, the index of its picture: by its ID, else by its shape, else in order. Some may have none. */
export function pairWithPictures(monitors: Monitor[], pictures: GrabbedPicture[]): (number | undefined)[] {
  const shapeOf = ({ width, height }: Size): number => width / height;
  const tests: ((monitor: Monitor, picture: GrabbedPicture) => boolean)[] = [
    ({ id }, { displayId }) => String(id) === displayId,
    (monitor, picture) => Math.abs(shapeOf(monitor.size) / shapeOf(picture.size) - 1) < SAME_SHAPE,
    () => true,
  ];
  const pairs: (number | undefined)[] = monitors.map(() => undefined);
  for (const fits of tests) {
    for (const [place, monitor] of monitors.entries()) {
      const free = pictures.findIndex((picture, index) => !pairs.includes(index) && fits(monitor, picture));
      if (free >= 0) pairs[place] ??= free;
    }
  }
  return pairs;
}
