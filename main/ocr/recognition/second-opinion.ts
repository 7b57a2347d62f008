/** Chooses the words of a run that PP-OCR should read too, and hands each its share of what PP-OCR saw. */
import { splitWhere } from '../statistics.ts';
import { confidenceOf, isHan, isSpace, mean, textOf, type Glyph, type Run } from './glyph.ts';
import type { PpOcr, Sighting } from './pp-ocr.ts';
import { adopt, adoptOtherScript, reconcile } from './reconcile.ts';
import type { Pause } from './session.ts';
import { FOREIGN, HAN, MARKS, TREE_LINES, UNREADABLE } from './shapes.ts';

/** The shape network is left alone with words that it is this sure of. */
const SURE = 0.9;
/** Below this mean confidence, it has met type or wear that it does not know. */
const LOST = 0.75;
/** In line heights. PP-OCR is slower and less exact on anything longer. */
const LONGEST_SPAN = 24;
const LONGEST_WORD = 20;
/** Sure glyphs between two doubtful words are read along with them, if there are no more than this. */
const LONGEST_BRIDGE = 3;

const isChinese = (glyph: Glyph): boolean => textOf(glyph) === HAN;
const rightOf = (word: Glyph[]): number => word[word.length - 1].right;

function toWords(glyphs: Glyph[]): Glyph[][] {
  const kind = (glyph: Glyph): unknown => (isSpace(glyph) ? ' ' : isChinese(glyph));
  return splitWhere(glyphs, (a, b) => kind(a) !== kind(b)).flatMap((word) => {
    const size = Math.ceil(word.length / Math.ceil(word.length / LONGEST_WORD));
    return Array.from({ length: Math.ceil(word.length / size) }, (_, i) => word.slice(i * size, (i + 1) * size));
  });
}

function needsSecondOpinion(glyph: Glyph): boolean {
  const text = textOf(glyph);
  if (text === HAN || text === FOREIGN || text === UNREADABLE) return true;
  return confidenceOf(glyph) < SURE && !` ${TREE_LINES}${MARKS}`.includes(text);
}

/** Groups the wanted words, and short gaps between them, into spans that are each read in one go. */
function toSpans(words: Glyph[][], wanted: (word: Glyph[]) => boolean, longest: number): Glyph[][][] {
  const spans: Glyph[][][] = [];
  let bridge: Glyph[][] = [];
  for (const word of words) {
    if (!wanted(word)) {
      bridge.push(word);
      continue;
    }
    const span = spans.at(-1);
    if (span && bridge.flat().length <= LONGEST_BRIDGE && rightOf(word) - span[0][0].left <= longest) {
      span.push(...bridge, word);
    } else spans.push([word]);
    bridge = [];
  }
  return spans;
}

/** The nearest word that is not a space. At the border of Chinese and Latin, the script outweighs a small distance. */
function ownerOf({ centre, readings }: Sighting, words: Glyph[][], height: number): Glyph[] {
  const distance = (word: Glyph[]): number => Math.max(0, word[0].left - centre, centre - rightOf(word))
    + (isHan(readings[0][0]) === isChinese(word[0]) ? 0 : height / 4) + (isSpace(word[0]) ? Infinity : 0);
  return words.reduce((a, b) => (distance(b) < distance(a) ? b : a));
}

/** `everything` asks for every word, for weights that may know letters which the shape network does not. */
export async function consult(run: Run, ppOcr: PpOcr, everything: boolean, pause: Pause): Promise<void> {
  const { image, glyphs } = run;
  const { height } = image.box;
  const lost = !run.grid && mean(glyphs.map(confidenceOf)) < LOST;
  const words = toWords(glyphs);
  const wanted = (word: Glyph[]): boolean => !isSpace(word[0]) && (everything || lost || word.some(needsSecondOpinion));
  const settled = new Map<Glyph[], Glyph[]>();
  for (const span of toSpans(words, wanted, LONGEST_SPAN * height)) {
    await pause();
    const sightings = await ppOcr.read(image, span[0][0].left, rightOf(span[span.length - 1]));
    const whole = lost && adopt(span.flat(), sightings);
    const inked = sightings.filter(({ readings }) => readings[0][0] !== ' ');
    const owners = inked.map((sighting) => ownerOf(sighting, span, height));
    span.forEach((word, i) => {
      const own = inked.filter((_, j) => owners[j] === word);
      if (whole) settled.set(word, i === 0 ? whole : []);
      else if (wanted(word)) settled.set(word, (everything && adoptOtherScript(word, own)) || reconcile(word, own, !!run.grid));
    });
  }
  run.glyphs = words.flatMap((word) => settled.get(word) ?? word);
}
