/** Tells c from C, I from l, and other letters that differ only in height, by measuring them against plainer letters nearby. */
import { confidenceOf, type Glyph, type GlyphRun, reweighed, textOf } from './glyph.ts';
import { toPatch } from './patch.ts';

const SMALL = 'cosuvwxz';
const LARGE = `${SMALL.toUpperCase()}0`;
const PLAINLY_SMALL = /[aemnr]/;
const PLAINLY_TALL = /[ABDEFGHKLMNPRTYbdhk2-9]/;
const FLAT_CAPITAL = /[BDEFHKLMNPRT]/;
const ASCENDER = /[bdhk]/;
const PLAIN = 0.9;
const SETTLED = 0.995;
/** In line heights. Further off, the type may be of another size. */
const REACH = 20;
/** As shares of the model's height. */
const SAME_HEIGHT = 0.1;
const OTHER_HEIGHT = 0.18;
/** Its least height in those of a capital or else in ems, and its greatest width in its own height. */
const DIVIDER = { height: 1.22, ems: 0.9, width: 0.2 };
const WRONG_SIZE = 1 / 30;

function modelsFor(run: GlyphRun, glyph: Glyph, kind: RegExp): Glyph[] {
  const distance = (other: Glyph): number => Math.abs(other.left - glyph.left);
  return run.glyphs
    .filter(
      (other) =>
        distance(other) < REACH * run.image.box.height && kind.test(textOf(other)) && confidenceOf(other) > PLAIN,
    )
    .sort((a, b) => distance(a) - distance(b));
}

function wrongCase(run: GlyphRun, glyph: Glyph): string {
  const [small, tall] = [PLAINLY_SMALL, PLAINLY_TALL]
    .map((kind) => modelsFor(run, glyph, kind).at(0))
    .map((model) => model && toPatch(run, glyph).height / toPatch(run, model).height);
  const isSmall = (small === undefined || small < 1 + SAME_HEIGHT) && (tall === undefined || tall < 1 - OTHER_HEIGHT);
  const isLarge = (small === undefined || small > 1 + OTHER_HEIGHT) && (tall === undefined || tall > 1 - SAME_HEIGHT);
  return isSmall === isLarge ? '' : isSmall ? LARGE : SMALL;
}

/** In many typefaces a capital stops a pixel short of b, d and l. That counts only where the models agree to the pixel. */
function wrongBar(run: GlyphRun, glyph: Glyph): string {
  const [capitals, ascenders] = [FLAT_CAPITAL, ASCENDER].map((kind) =>
    modelsFor(run, glyph, kind).map((model) => toPatch(run, model).height),
  );
  if (new Set(capitals).size !== 1 || new Set(ascenders).size !== 1 || capitals[0] >= ascenders[0]) return '';
  const { height } = toPatch(run, glyph);
  return height === capitals[0] ? 'l' : height === ascenders[0] ? 'I' : '';
}

/** A divider is a bare stem that is taller than any digit or capital. PP-OCR reads it as 1 or l. */
function isDivider(run: GlyphRun, glyph: Glyph): boolean {
  if (!/^[1lI!;:|│\ufffd\ue000]$/.test(textOf(glyph)) || confidenceOf(glyph) > SETTLED) return false;
  const [model] = modelsFor(run, glyph, /[2-9A-HK-PR-Z]/);
  const { height, inkWidth, isUnbroken } = toPatch(run, glyph);
  const least = model ? DIVIDER.height * toPatch(run, model).height : DIVIDER.ems * run.image.size;
  return height >= least && inkWidth <= DIVIDER.width * height && isUnbroken;
}

export function settleByHeight(run: GlyphRun): void {
  for (const glyph of run.glyphs)
    if (isDivider(run, glyph))
      Object.assign(glyph, { readings: [[textOf(glyph) === '│' ? '│' : '|', 1]], wholeness: PLAIN });
  for (const glyph of run.glyphs.filter(({ readings }) => readings[0][1] < SETTLED)) {
    const text = textOf(glyph);
    const wrong = (SMALL + LARGE).includes(text)
      ? wrongCase(run, glyph)
      : 'Il'.includes(text)
        ? wrongBar(run, glyph)
        : '';
    glyph.readings = reweighed(glyph.readings, Object.fromEntries([...wrong].map((reading) => [reading, WRONG_SIZE])));
  }
}
