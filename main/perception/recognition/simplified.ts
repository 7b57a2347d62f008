/** Blur makes 額 of 额. On a page of Simplified Chinese, a choice that the pixels leave open goes to a Simplified form. */
import { isHan } from '../../page/characters.ts';
import { shareOf } from '../../page/statistics.ts';
import { type GlyphRun, ranked, textOf } from './glyph.ts';

/** The codes of GB 2312, the standard set of 6,763 Simplified characters. */
const CODES = { rows: [0xb0, 0xf7], cells: [0xa1, 0xfe] };
/** A Traditional or Japanese page has a third of its characters outside that set. */
const SIMPLIFIED_PAGE = { characters: 20, share: 0.88 };
const OUTSIDE_THE_SET = 1 / 8;

const upTo = ([first, last]: number[]): number[] => Array.from({ length: last - first + 1 }, (_, at) => first + at);
let simplified: Set<string> | undefined;

function isSimplified(character: string): boolean {
  simplified ??= new Set(
    new TextDecoder('gbk').decode(
      Uint8Array.from(upTo(CODES.rows).flatMap((row) => upTo(CODES.cells).flatMap((cell) => [row, cell]))),
    ),
  );
  return simplified.has(character);
}

export function favourSimplified(runs: GlyphRun[]): void {
  const chinese = runs.flatMap(({ glyphs }) => glyphs).filter((glyph) => isHan(textOf(glyph)));
  if (chinese.length < SIMPLIFIED_PAGE.characters) return;
  if (shareOf(chinese, (glyph) => isSimplified(textOf(glyph))) < SIMPLIFIED_PAGE.share) return;
  for (const glyph of chinese.filter((one) => !isSimplified(textOf(one)))) {
    const weighed = glyph.readings.map(([text, share]): [string, number] => [
      text,
      isSimplified(text) ? share : share * OUTSIDE_THE_SET,
    ]);
    if (isSimplified(ranked(weighed)[0][0])) glyph.readings = ranked(weighed);
  }
}
