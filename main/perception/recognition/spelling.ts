/** Writes settled glyphs out as characters: spaces, the width of punctuation, and ink that has no reading. */
import { isHan, UNREADABLE } from '../../page/characters.ts';
import { widthOf } from '../../page/rect.ts';
import { splitWhere } from '../../page/statistics.ts';
import type { RecognisedCharacter, RecognisedLine } from '../contract.ts';
import {
  centreOf,
  confidenceOf,
  type Glyph,
  type GlyphRun,
  isSpace,
  isVariantOf,
  type Readings,
  textOf,
} from './glyph.ts';
import { ASCII, FOREIGN, FULL_WIDTH, isUnnamed, TREE_LINES } from './shapes.ts';

const CURSOR = '█';
const RIGHT_TO_LEFT = /(?=\p{Letter})[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const EVERYDAY_SIGNS = `✓✔✗✘✕✖×❯●€£¥${TREE_LINES}`;
const LEAST_SURE = { everyday: 0.3, rare: 0.5 };
const LEAST_FOREIGN_LETTERS = 2;
/** In line heights. A narrower gap beside Chinese punctuation, or in spaced-out Chinese, is part of the type. */
const CHINESE_GAP = 0.7;
const DOUBLE_DASH = 1.5;
const WORN = 0.9;
const MOST_RIVALS = 4;

function isTypeGap(glyphs: Glyph[], at: number, height: number): boolean {
  const [before, after] = [textOf(glyphs[at - 1]), textOf(glyphs[at + 1])];
  const chinese = (isHan(before) && isHan(after)) || FULL_WIDTH.includes(before) || FULL_WIDTH.includes(after);
  return chinese && widthOf(glyphs[at]) < CHINESE_GAP * height;
}

/** Off a grid, a gap is one space however wide: justified type stretches them. */
function singleSpaces(glyphs: Glyph[]): Glyph[] {
  return splitWhere(glyphs, (a, b) => !isSpace(a) || !isSpace(b)).map((row) => ({
    ...row[0],
    right: row[row.length - 1].right,
  }));
}

/** Without the terminal's cursor at its end, or an icon at either. */
function trimmed(glyphs: Glyph[]): Glyph[] {
  const [last, before] = [glyphs.at(-1), glyphs.at(-2)];
  const cursor = last && textOf(last) === CURSOR && !(before && textOf(before) === CURSOR);
  const isText = (glyph: Glyph, at: number): boolean =>
    !isSpace(glyph) && textOf(glyph) !== UNREADABLE && !(isGuess(glyph) && !isPrice(glyphs, at));
  const own = cursor ? glyphs.slice(0, -1) : glyphs;
  return own.slice(Math.max(0, own.findIndex(isText)), own.findLastIndex(isText) + 1);
}

/** An icon that the network has never seen comes out as whichever sign is nearest, and not surely. */
function isGuess(glyph: Glyph): boolean {
  const text = textOf(glyph);
  return (
    /\p{Symbol}/u.test(text) &&
    !ASCII.includes(text) &&
    confidenceOf(glyph) < (EVERYDAY_SIGNS.includes(text) ? LEAST_SURE.everyday : LEAST_SURE.rare)
  );
}

const isPrice = (glyphs: Glyph[], at: number): boolean =>
  /\p{Currency_Symbol}/u.test(textOf(glyphs[at])) &&
  glyphs.slice(Math.max(0, at - 2), at + 3).some((glyph) => /\d/.test(textOf(glyph)));

function rivalsOf({ readings: [[best, bestShare], ...others] }: Glyph): Readings {
  return others
    .slice(0, MOST_RIVALS)
    .filter(([text]) => !isUnnamed(text) && !isVariantOf(best, text))
    .map(([text, share]) => [text, share / bestShare]);
}

function toCharacter(glyphs: Glyph[], at: number, amongChinese: boolean): RecognisedCharacter {
  const glyph = glyphs[at];
  const { left, right } = glyph;
  if (isUnnamed(textOf(glyph)) || (isGuess(glyph) && !isPrice(glyphs, at)))
    return { text: UNREADABLE, left, right, confidence: 0 };
  const text = amongChinese || !FULL_WIDTH.includes(textOf(glyph)) ? textOf(glyph) : textOf(glyph).normalize('NFKC');
  return { text, left, right, confidence: Math.min(1, confidenceOf(glyph)), rivals: rivalsOf(glyph) };
}

/** The weights read from left to right, so the letters and words of Arabic and Hebrew arrive last first. */
function inReadingOrder(characters: RecognisedCharacter[]): RecognisedCharacter[] {
  const ordered = [...characters];
  const kinds = characters.map(({ text }) => (RIGHT_TO_LEFT.test(text) ? 'r' : text === ' ' ? ' ' : '-')).join('');
  for (const {
    index,
    0: { length },
  } of kinds.matchAll(/r[r ]*r/g)) {
    characters
      .slice(index, index + length)
      .reverse()
      .forEach(({ text, confidence, rivals }, i) => {
        ordered[index + i] = { ...ordered[index + i], text, confidence, rivals };
      });
  }
  return ordered;
}

/**
 * A Chinese dash is two characters drawn as one line, a bracket is as wide as its partner, and in worn or handwritten
 * Chinese a full stop has no hole.
 */
function withChineseStops(glyphs: Glyph[], { image, clarity }: GlyphRun): Glyph[] {
  return glyphs.flatMap((glyph, at): Glyph[] => {
    const [before, after] = [glyphs[at - 1], glyphs[at + 1]].map((other) => (other ? textOf(other) : ''));
    if (
      /^[-–—─]$/.test(textOf(glyph)) &&
      widthOf(glyph) > DOUBLE_DASH * image.box.height &&
      isHan(before + after) &&
      !(before + after).includes('—')
    ) {
      const dash: Glyph = { ...glyph, readings: [['—', 1]] };
      return [
        { ...dash, right: centreOf(glyph) },
        { ...dash, left: centreOf(glyph) },
      ];
    }
    const opener = glyphs.slice(0, at).findLast((other) => /[()（）]/.test(textOf(other)));
    if (textOf(glyph) === ')' && confidenceOf(glyph) < WORN && opener && textOf(opener) === '（')
      return [{ ...glyph, readings: [['）', glyph.readings[0][1]]] }];
    const isStop = textOf(glyph) === '.' && clarity < WORN && isHan(before) && !/[!-~]/.test(after);
    return [isStop ? { ...glyph, readings: [['。', glyph.readings[0][1]]] } : glyph];
  });
}

const hasChinese = (run: GlyphRun): boolean => run.glyphs.some((glyph) => isHan(textOf(glyph)));

export function spell(runs: GlyphRun[]): RecognisedLine[] {
  const chinesePage = runs.some(hasChinese);
  return runs.map((run) => {
    const { grid, clarity } = run;
    const glyphs = trimmed(grid ? run.glyphs : singleSpaces(run.glyphs));
    const foreignScript = glyphs.filter((glyph) => textOf(glyph) === FOREIGN).length >= LEAST_FOREIGN_LETTERS;
    if (!foreignScript && glyphs.every((glyph) => isSpace(glyph) || isUnnamed(textOf(glyph))))
      return { characters: [], clarity };
    const amongChinese = grid ? hasChinese(run) : chinesePage;
    const characters = (hasChinese(run) ? withChineseStops(glyphs, run) : glyphs)
      .filter((glyph, i, all) => !isSpace(glyph) || grid || !amongChinese || !isTypeGap(all, i, run.image.box.height))
      .map((_, at, kept) => toCharacter(kept, at, amongChinese));
    return {
      characters: inReadingOrder(characters),
      clarity,
      ...(grid && { grid }),
      ...(foreignScript && { foreignScript }),
    };
  });
}
