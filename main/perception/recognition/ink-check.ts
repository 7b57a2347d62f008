/** Holds the glyphs of a run against its ink: no character without ink, and no ink taken for a space. */
import { UNREADABLE } from '../../page/characters.ts';

import type { LineInk } from '../contract.ts';
import { type Glyph, isSpace, ranked } from './glyph.ts';

const FAINT_INK = 40;
const FULL_INK = 128;
/** In line heights. Less ink than a square of this side is dust. */
const SMALLEST_MARK = 0.08;

interface Mark {
  left: number;
  right: number;
  pixels: number;
}

/** The stretches of inked columns between blank ones. */
function findMarks({ ink, box }: LineInk): Mark[] {
  const marks: Mark[] = [];
  for (let x = 0; x < box.width; x++) {
    let [inked, pixels] = [false, 0];
    for (let at = x; at < ink.length; at += box.width) {
      if (ink[at] > FAINT_INK) inked = true;
      if (ink[at] > FULL_INK) pixels++;
    }
    if (!inked) continue;
    if (marks.at(-1)?.right !== box.x + x) marks.push({ left: box.x + x, right: 0, pixels: 0 });
    const mark = marks[marks.length - 1];
    mark.right = box.x + x + 1;
    mark.pixels += pixels;
  }
  return marks;
}

/** The likeliest reading of a supposed space that holds a mark, with the spaces that are left beside it. */
function uncover(space: Glyph, marks: Mark[], height: number): Glyph[] {
  const others = space.readings.slice(1);
  const reach = height / 4;
  const [first, last] = [marks[0].left, marks[marks.length - 1].right];
  const left = first - space.left > reach ? first : space.left;
  const right = space.right - last > reach ? last : space.right;
  const glyph = {
    ...space,
    left,
    right,
    wholeness: 0.5,
    readings: ranked(others.length > 0 ? others : [[UNREADABLE, 1]]),
  };
  return [{ ...space, right: left }, glyph, { ...space, left: right }].filter((part) => part.right > part.left);
}

export function checkAgainstInk(glyphs: Glyph[], line: LineInk): Glyph[] {
  const { height } = line.box;
  const marks = findMarks(line);
  let next = 0;
  return glyphs.flatMap((glyph) => {
    while (next < marks.length && marks[next].right <= glyph.left) next++;
    let end = next;
    while (end < marks.length && marks[end].left < glyph.right) end++;
    if (!isSpace(glyph)) return end > next ? glyph : { ...glyph, readings: [[' ', 1]] };
    const held = marks
      .slice(next, end)
      .filter(
        ({ left, right, pixels }) =>
          left >= glyph.left - 0.5 && right <= glyph.right + 0.5 && pixels >= (SMALLEST_MARK * height) ** 2,
      );
    return held.length > 0 ? uncover(glyph, held, height) : glyph;
  });
}
