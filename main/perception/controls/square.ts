/** Tells a ticked box from a colourful icon, which the network cannot always do. */
import { apart } from '../../page/colour.ts';
import type { Pixels } from '../../page/pixels.ts';
import { centreX, centreY, heightOf, type Rect, widthOf } from '../../page/rect.ts';
import { medianColour } from '../design/palette.ts';
import { coloursIn } from './looks.ts';

/** In levels: a side is as even as the first, and differs from what is outside it by the second. */
const SIDE = { even: 40, edge: 14 };
/** As shares of the patch: how much of each side is looked at, and how near the centre a side may be. */
const [MIDDLE, INNERMOST] = [0.4, 0.22];
/** In pixels: the patch may fall so far short of the box. */
const SLACK = 4;

interface Side {
  /** From the centre. */
  distance: number;
  colour: number;
}

/** The even lines that stand out from those beyond them. */
function sidesAt(half: number, lineAt: (distance: number) => number[]): Side[] {
  const sides: Side[] = [];
  for (let distance = Math.floor(2 * half * INNERMOST); distance <= half + SLACK; distance++) {
    const [line, beyond] = [lineAt(distance), lineAt(distance + 2)];
    const colour = medianColour(line);
    const isEven = line.every((other) => apart(other, colour) < SIDE.even);
    if (line.length > 0 && isEven && line.every((other, at) => apart(other, beyond[at] ?? other) > SIDE.edge)) {
      sides.push({ distance, colour });
    }
  }
  return sides;
}

/** Whether four straight sides make a square there, with its top and left of one colour. */
export function holdsSquare(pixels: Pixels, patch: Rect): boolean {
  const [x, y] = [Math.floor(centreX(patch)), Math.floor(centreY(patch))];
  const half = Math.max(widthOf(patch), heightOf(patch)) / 2;
  const reach = half * MIDDLE;
  const row = (top: number): number[] => coloursIn(pixels, { left: x - reach, right: x + reach, top, bottom: top + 1 });
  const column = (left: number): number[] =>
    coloursIn(pixels, { left, right: left + 1, top: y - reach, bottom: y + reach });
  const [tops, bottoms] = [-1, 1].map((sign) => sidesAt(half, (distance) => row(y + sign * distance)));
  const [lefts, rights] = [-1, 1].map((sign) => sidesAt(half, (distance) => column(x + sign * distance)));
  return tops.some((top) =>
    lefts.some(
      (left) =>
        apart(top.colour, left.colour) < SIDE.even &&
        bottoms.some((bottom) =>
          rights.some((right) => Math.abs(top.distance + bottom.distance - left.distance - right.distance) <= 1),
        ),
    ),
  );
}
