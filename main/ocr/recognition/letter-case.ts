/** Tells c from C, and the other letters that differ only in size, by measuring them against the nearest letters that do not. */
import { bestOf } from '../statistics.ts';
import { confidenceOf, reweighed, textOf, type Glyph, type Run } from './glyph.ts';
import { toPatch } from './patch.ts';

const SMALL = 'cosuvwxz';
const LARGE = `${SMALL.toUpperCase()}0`;
const PLAINLY_SMALL = /[aemnr]/;
const PLAINLY_TALL = /[ABDEFGHKLMNPRTYbdhk2-9]/;
const PLAIN = 0.9;
const SETTLED = 0.995;
/** In line heights. Further off, the type may be of another size. */
const REACH = 12;
/** As shares of the model's height. */
const SAME_HEIGHT = 0.1;
const OTHER_HEIGHT = 0.18;
const WRONG_SIZE = 1 / 30;

const against = (texts: string): Record<string, number> => Object.fromEntries([...texts].map((text) => [text, WRONG_SIZE]));

function heightAgainst(run: Run, glyph: Glyph, kind: RegExp): number | undefined {
  const distance = (other: Glyph): number => Math.abs(other.left - glyph.left);
  const models = run.glyphs.filter((other) =>
    distance(other) < REACH * run.image.box.height && kind.test(textOf(other)) && confidenceOf(other) > PLAIN);
  const model = bestOf(models, (other) => -distance(other));
  return model && toPatch(run, glyph).height / toPatch(run, model).height;
}

export function settleLetterCase(run: Run): void {
  for (const glyph of run.glyphs) {
    if (!(SMALL + LARGE).includes(textOf(glyph)) || glyph.readings[0][1] > SETTLED) continue;
    const [small, tall] = [heightAgainst(run, glyph, PLAINLY_SMALL), heightAgainst(run, glyph, PLAINLY_TALL)];
    const isSmall = (small === undefined || small < 1 + SAME_HEIGHT) && (tall === undefined || tall < 1 - OTHER_HEIGHT);
    const isLarge = (small === undefined || small > 1 + OTHER_HEIGHT) && (tall === undefined || tall > 1 - SAME_HEIGHT);
    if (isSmall !== isLarge) glyph.readings = reweighed(glyph.readings, against(isSmall ? LARGE : SMALL));
  }
}
