/** Tells whether two pictures show the same in some place, whatever compression did and OCR made of it. */
import { type Box, intersection, padded, scaled, union, wholeOf } from '../page/box.ts';
import { apart, blue, green, red, toHex } from '../page/colour.ts';
import { colourAt, type Pixels } from '../page/pixels.ts';

/** From the first picture to the second, in pixels. */
export interface Shift {
  dx: number;
  dy: number;
}

export interface Spot {
  box: Box;
  /** The colours of the pixel that differs most. */
  from: string;
  to: string;
  /** In which of the two it is all of one colour. */
  plain?: 'before' | 'after';
}

/** A pixel differs by this much in any channel. Compression keeps only lightness, and rings at strong edges. */
const PIXEL = { clean: 10, grainy: 26, shareOfContrast: 0.33 };
/** So does the mean colour of an area. */
const MEAN = { clean: 1.5, grainy: 7 };
/** A full stop that became a comma differs in this many pixels. */
const FEWEST_PIXELS = 2;
/** In pixels. Compression smears hue over this much. */
const CELL = 16;
/** The mean colour of a cell that has changed differs by this much. Drawing the same edge twice never does. */
const CELL_MEAN = { clean: 2.5, grainy: 14 };
/** In pixels, and as a share of the contrast nearby: how far compression carries colour, and how much of it. */
const BLOCK = 7;
const SMEAR = 0.05;
const MOST_SPOTS = 200;
const NO_SHIFT = { dx: 0, dy: 0 };

/** Clear pixels count as mid-grey, against which both light and dark show. */
function shownAt(pixels: Pixels, x: number, y: number): number {
  const index = y * pixels.width + x;
  const [colour, alpha] = [colourAt(pixels, index), pixels.channels === 4 ? pixels.data[4 * index + 3] / 255 : 1];
  if (alpha === 1) return colour;
  const mixed = (value: number): number => value * alpha + 128 * (1 - alpha);
  return (mixed(red(colour)) << 16) | (mixed(green(colour)) << 8) | mixed(blue(colour));
}

const lumaOf = (colour: number): number => (77 * red(colour) + 151 * green(colour) + 28 * blue(colour)) >> 8;

interface Tally {
  /** How far apart the two mean colours are. */
  drift: number;
  /** How many pixels differ. */
  differing: number;
  furthest: [number, number];
  /** The range of lightness in each. */
  contrasts: [number, number];
}

export class Likeness {
  readonly #before: Pixels;
  readonly #after: Pixels;
  readonly #grainy: boolean;

  constructor(before: Pixels, after: Pixels, grainy: boolean) {
    this.#before = before;
    this.#after = after;
    this.#grainy = grainy;
  }

  /** The box is in the first picture. */
  isSame(box: Box, shift: Shift = NO_SHIFT): boolean {
    const tally = this.#tally(box, shift);
    return Boolean(tally && tally.differing < FEWEST_PIXELS && tally.drift <= MEAN[this.#grainy ? 'grainy' : 'clean']);
  }

  /** How far the mean colour has moved. Compression leaves that alone, and so does a shift by part of a pixel. */
  drift(box: Box, shift: Shift): number {
    return this.#tally(box, shift)?.drift ?? 0;
  }

  /** The places that differ, apart from cells that are passed over. */
  async spots(isPassedOver: (cell: Box) => boolean, pause: () => Promise<void>): Promise<Spot[]> {
    const whole = intersection(wholeOf(this.#before), wholeOf(this.#after));
    let boxes: Box[] = [];
    for (let y = 0; y < whole.height && boxes.length < MOST_SPOTS; y += CELL) {
      if (y % (8 * CELL) === 0) await pause();
      for (let x = 0; x < whole.width; x += CELL) {
        const cell = intersection({ x, y, width: CELL, height: CELL }, whole);
        const { drift = 0, differing = 0 } = this.#tally(cell, NO_SHIFT) ?? {};
        const differs = drift > CELL_MEAN[this.#grainy ? 'grainy' : 'clean'] || differing > CELL / 2;
        if (!differs || isPassedOver(cell)) continue;
        const touches = (box: Box): boolean =>
          box.y + box.height >= y - CELL && box.x <= x + 2 * CELL && box.x + box.width >= x - CELL;
        boxes = [...boxes.filter((box) => !touches(box)), boxes.filter(touches).reduce(union, cell)];
      }
    }
    return boxes.map((box) => {
      const { furthest, contrasts } = this.#tally(box, NO_SHIFT) as Tally;
      const [wasPlain, isPlain] = contrasts.map((contrast) => contrast < PIXEL.clean);
      const plain = wasPlain === isPlain ? undefined : wasPlain ? 'before' : 'after';
      return { box, from: toHex(furthest[0]), to: toHex(furthest[1]), plain };
    });
  }

  /** Compression rings all through a block that has an edge anywhere in it. */
  #contrastRound(box: Box): number {
    const { x, y, width, height } = intersection(padded(box, BLOCK), wholeOf(this.#before));
    let [low, high] = [255, 0];
    for (let down = y; down < y + height; down++) {
      for (let across = x; across < x + width; across++) {
        const luma = lumaOf(shownAt(this.#before, across, down));
        [low, high] = [Math.min(low, luma), Math.max(high, luma)];
      }
    }
    return high - low;
  }

  /** Undefined where the box lies outside one of the pictures. */
  #tally(box: Box, shift: Shift): Tally | undefined {
    const [dx, dy] = [Math.round(shift.dx), Math.round(shift.dy)];
    const shared = intersection(wholeOf(this.#before), { ...wholeOf(this.#after), x: -dx, y: -dy });
    const area = intersection(scaled(box, 1), shared);
    const count = area.width * area.height;
    if (count === 0) return undefined;
    const differences = new Uint32Array(256);
    let [reds, greens, blues, most] = [0, 0, 0, -1];
    let [lowBefore, highBefore, lowAfter, highAfter] = [255, 0, 255, 0];
    let furthest: Tally['furthest'] = [0, 0];
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        const was = shownAt(this.#before, x, y);
        const is = shownAt(this.#after, x + dx, y + dy);
        const lumaBefore = lumaOf(was);
        const lumaAfter = lumaOf(is);
        lowBefore = Math.min(lowBefore, lumaBefore);
        highBefore = Math.max(highBefore, lumaBefore);
        lowAfter = Math.min(lowAfter, lumaAfter);
        highAfter = Math.max(highAfter, lumaAfter);
        if (was === is) continue;
        reds += red(is) - red(was);
        greens += green(is) - green(was);
        blues += blue(is) - blue(was);
        const distance = apart(was, is);
        differences[this.#grainy ? Math.abs(lumaAfter - lumaBefore) : distance]++;
        if (distance > most) [most, furthest] = [distance, [was, is]];
      }
    }
    const contrasts: Tally['contrasts'] = [highBefore - lowBefore, highAfter - lowAfter];
    const around = this.#grainy && most > PIXEL.clean ? Math.max(...contrasts, this.#contrastRound(area)) : 0;
    const least = this.#grainy ? Math.max(PIXEL.grainy, PIXEL.shareOfContrast * around) : PIXEL.clean;
    return {
      drift: Math.max(0, Math.max(Math.abs(reds), Math.abs(greens), Math.abs(blues)) / count - SMEAR * around),
      differing: most < 0 ? 0 : differences.subarray(Math.ceil(least)).reduce((sum, pixels) => sum + pixels, 0),
      furthest,
      contrasts,
    };
  }
}
