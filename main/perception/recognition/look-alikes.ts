/**
 * In many sans-serif typefaces I, l and | are one bare bar, and in typewriter faces 1 and l are nearly one shape.
 * Where the pixels leave a choice open, the kind of character on either side tips it. Clear pixels outweigh that.
 */
import { isHan } from '../../page/characters.ts';
import { sumOf } from '../../page/statistics.ts';
import { type Glyph, type GlyphRun, ranked, reweighed, textOf } from './glyph.ts';

export const BARS = 'Il|';
/** Capitals that are only a larger copy of the small letter. */
const ENLARGED = /[COSUVWXZ0]/;
/** Code is typed in ASCII, however its typeface curls a quotation mark or stretches a dash. */
const TYPED: Record<string, string> = { '‘': "'", '’': "'", '“': '"', '”': '"', '–': '-' };
/** These open a line of a test run. Further along a line of code, an x is likelier. */
const CROSSES = '✗✕×';
/** Programs print rows of these, to underline or to divide. */
const REPEATED = '~^=*#';
const STRONGLY = 30;
const MILDLY = 5;

/** How much likelier each reading of a bar is between those neighbours. */
function oddsOfBar(before: string, after: string, onGrid: boolean): Record<string, number> {
  const opens = !/[\p{Letter}\p{Number}_./'’-]/u.test(before);
  const alone = opens && /[ '’]/.test(after);
  const touchesLetter = /\p{Letter}/u.test(before + after);
  const inNumber = !touchesLetter && (alone || /\d/.test(before + after));
  const inWord = /[g-z]/.test(before) && /[a-z]/.test(after);
  const digit = inNumber ? 2 * MILDLY : inWord ? 1 / MILDLY : 1;
  if (onGrid) return { 1: digit, '|': alone ? digit : 1 };
  const amongCapitals = /\p{Lu}/u.test(after) && (opens || /\p{Lu}/u.test(before));
  // Few words begin with l and a consonant, and many with I and one.
  const beforeConsonant = opens && /[b-df-hj-np-tv-xzI/]/.test(after);
  return {
    1: digit,
    'I': amongCapitals || alone || beforeConsonant ? STRONGLY : /[a-z]/.test(before) ? 1 / MILDLY : 1,
    '|': alone ? STRONGLY : touchesLetter ? 1 / STRONGLY : 1,
  };
}

function oddsOf(text: string, before: string, after: string, onGrid: boolean): Record<string, number> | undefined {
  if (onGrid && before === after && REPEATED.includes(before)) return { [before]: STRONGLY };
  if (text === '1' || BARS.includes(text)) return oddsOfBar(before, after, onGrid);
  if (text in TYPED) return onGrid ? { [TYPED[text]]: STRONGLY } : undefined;
  if (text === '—' && (before === '─' || after === '─')) return { '─': STRONGLY };
  const amongSmall = /[g-z]/.test(before + after) && !/[A-Z\d]/.test(before + after) && /[a-z]/.test(before);
  return amongSmall && ENLARGED.test(text) ? { [text === '0' ? 'o' : text.toLowerCase()]: MILDLY } : undefined;
}

function oddsOfPlace(text: string, at: number, { glyphs, grid }: GlyphRun): Record<string, number> | undefined {
  if (grid && at > 0 && CROSSES.includes(text)) return { x: MILDLY };
  // Wear fills the ring of a Chinese full stop, and few lines end in the comma of a list.
  return at === glyphs.length - 1 && text === '、' ? { '。': STRONGLY } : undefined;
}

export function weighLookAlikes(run: GlyphRun): void {
  const { glyphs, grid } = run;
  const beside = (glyph?: Glyph): string => (glyph && !isHan(textOf(glyph)) ? textOf(glyph) : ' ');
  glyphs.forEach((glyph, i) => {
    const odds =
      oddsOfPlace(textOf(glyph), i, run) ?? oddsOf(textOf(glyph), beside(glyphs[i - 1]), beside(glyphs[i + 1]), !!grid);
    if (odds) glyph.readings = reweighed(glyph.readings, odds);
  });
}

/** On a grid every dash is one cell long, and ligatures join hyphens up. Only a lone, plain one is a longer dash. */
export function foldDashes({ glyphs, grid }: GlyphRun): void {
  for (const [at, glyph] of grid ? glyphs.entries() : []) {
    const isBetweenSpaces = [glyphs[at - 1], glyphs[at + 1]].every((other) => other && textOf(other) === ' ');
    if (isBetweenSpaces && glyph.readings[0][1] > 0.9) continue;
    const dashes = textOf(glyph) === '─' ? '' : '-–—─';
    const share = sumOf(glyph.readings, ([text, probability]) => (dashes.includes(text) ? probability : 0));
    if (share > 0.5)
      glyph.readings = ranked([['-', share], ...glyph.readings.filter(([text]) => !dashes.includes(text))]);
  }
}
