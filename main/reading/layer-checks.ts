/** Judges whether a text layer says what the page shows. */
import type { Layer, LayerSpan } from '../documents/document.ts';
import { holdsCentreOf } from '../page/box.ts';
import { isHan } from '../page/characters.ts';
import type { Content, Element } from '../page/elements.ts';
import { wordsOf } from '../page/text.ts';
import { linesOf, plainTextOf } from '../page/tree.ts';
import { plainForms } from '../protocol/plain-forms.ts';
import { hasNotice } from './page-parts.ts';

/** What a font without a usable mapping leaves behind. */
const UNMAPPED = /[\ufffd\p{Co}\p{Cn}\0-\x08\x0e-\x1f\x7f-\x9f]/gu;
/** Chinese outside the common block, Latin-1 signs and letters: rare in writing, and usual in a wrong encoding. */
const UNUSUAL = /[\u00a1-\u024f\u3400-\u4dbf]/g;
/** Dots that lead to a page number, and rules made of signs. */
const LEADERS = /([^\p{L}\p{N}])(?: ?\1){2,}/gu;
const LEAST_CHARACTERS = 4;
const LONGEST_SAMPLE = 600;
const LEAST_LETTERS = 20;
/** Languages written in Latin letters have well over this share of vowels, and shifted alphabets have less. */
const LEAST_VOWELS = 0.3;
/** Runs of letters that fill much of English, code and their neighbours, and that a wrong encoding seldom hits on. */
const COMMON_RUNS =
  /the|and|ing|ion|ent|ter|for|int|con|com|pro|res|ate|ati|ver|est|str|all|ser|ess|der|ine|ite|out|len|ize/gi;
const LEAST_COMMON_RUNS = 0.08;
/** Any Chinese or Japanese writing has some of these, and characters picked at random have none. */
const COMMON_CHINESE =
  /[的一是不了在有和人中大为為上个個以要时時用于於出分对對成会會可年日月本公司名号號金数數第文方行理\u3040-\u30ff]/g;
const LEAST_CHINESE = 16;
/** OCR cannot judge the letters of a formula. */
const MATH_FONT = /math|symbol|dingbat|(?:cm|tx|px)(?:mi|sy|ex)|ms[ab]m/i;
const SURE = 0.85;
const LEAST_AGREEMENT = 0.5;
/** The share of an earlier OCR's letters that may differ from ours. */
const MOST_UNCONFIRMED = 0.02;
const UNCONFIRMED_CONFIDENCE = 0.5;

const countOf = (text: string, pattern: RegExp): number => text.length - text.replace(pattern, '').length;

/** Letters and digits alone, without accents, which is what two readers can be expected to agree on. */
function skeletonOf(text: string): string {
  return plainForms(text, 'NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

export function hasUnmapped(text: string): boolean {
  return text.search(UNMAPPED) >= 0;
}

/** A stray symbol or an icon does not count. */
export function isUnmapped({ text }: LayerSpan): boolean {
  const unmapped = countOf(text, UNMAPPED);
  return unmapped >= 3 && unmapped >= 0.2 * text.length;
}

/** Only a reason to look: code, formulae and hashes look odd too. */
function looksOdd(spaced: string): boolean {
  const text = spaced.replace(/\s+/g, '').replace(LEADERS, '');
  if (text.length < LEAST_CHARACTERS) return false;
  const letters = countOf(text, /[a-z]+/gi);
  if (countOf(spaced, COMMON_RUNS) >= Math.max(LEAST_CHARACTERS, LEAST_COMMON_RUNS * text.length)) return false;
  const chinese = countOf(text, /[\u4e00-\u9fff]+/g);
  return (
    (chinese >= LEAST_CHINESE && countOf(text, COMMON_CHINESE) < 0.02 * chinese) ||
    (letters >= LEAST_LETTERS && countOf(text, /[aeiouy]+/gi) < LEAST_VOWELS * letters) ||
    countOf(text, /[!-/:-@[-`{-~]+/g) > 0.4 * text.length ||
    countOf(text, UNUSUAL) > 0.3 * text.length
  );
}

const weightOf = ({ text }: LayerSpan): number => text.replace(LEADERS, '').length;

/** For each font whose text looks odd, the span that will best show whether it is right. */
export function oddSamples(spans: LayerSpan[]): LayerSpan[] {
  const fonts = new Map<string, LayerSpan[]>();
  for (const span of spans) {
    // A form's values have no font: they are stored as text.
    if (span.font && !span.slanted) (fonts.get(span.font) ?? fonts.set(span.font, []).get(span.font))?.push(span);
  }
  return [...fonts.values()]
    .filter(
      (group) =>
        !MATH_FONT.test(group[0].font) &&
        looksOdd(
          group
            .map((span) => span.text)
            .join(' ')
            .slice(0, LONGEST_SAMPLE),
        ),
    )
    .map((group) => group.reduce((longest, span) => (weightOf(span) > weightOf(longest) ? span : longest)))
    .filter((sample) => weightOf(sample) >= LEAST_CHARACTERS);
}

function pairsOf(text: string): string[] {
  const characters = [
    ...plainForms(text.replace(LEADERS, ''), 'NFKD')
      .replace(/[\s\p{M}]/gu, '')
      .toLowerCase(),
  ];
  return characters.slice(1).map((character, index) => characters[index] + character);
}

/** OCR must be sure of something else. Where it cannot read the span, the layer stands. */
export function contradicts(seen: Content, span: LayerSpan): boolean {
  const lines = linesOf(seen);
  if (hasNotice(seen, 'foreign_script') || skeletonOf(plainTextOf(seen)).length < 2) return false;
  if (lines.reduce((sum, line) => sum + line.confidence, 0) < SURE * lines.length) return false;
  const [read, stored] = [new Set(pairsOf(plainTextOf(seen))), pairsOf(span.text)];
  return stored.filter((pair) => read.has(pair)).length < LEAST_AGREEMENT * stored.length;
}

/**
 * The elements of an earlier OCR, if ours bears them out: every number and line, and nearly every word. They then add
 * the accents and signs that our weights lack. A word that ours does not confirm is marked as doubtful.
 */
export function confirmed(earlier: Content, ours: Content): Element[] | undefined {
  const [theirs, known] = [skeletonOf(plainTextOf(earlier)), skeletonOf(plainTextOf(ours))];
  const unknownIn = (text: string): string[] => text.split(/\s+/).filter((word) => !known.includes(skeletonOf(word)));
  const numbersOf = (text: string): string => (text.match(/\d+(?:[.,:]\d+)*/g) ?? []).sort().join();
  const allowance = MOST_UNCONFIRMED * known.length;
  const lines = linesOf(earlier);
  const sound =
    Math.abs(theirs.length - known.length) <= allowance &&
    unknownIn(plainTextOf(earlier)).join('').length <= allowance &&
    numbersOf(plainTextOf(earlier)) === numbersOf(plainTextOf(ours)) &&
    lines.every(({ text }) => unknownIn(text).length <= 1);
  if (!sound) return undefined;
  for (const line of lines) {
    const unknown = unknownIn(line.text);
    if (unknown.length === 0) continue;
    line.words = wordsOf(line).map((word) =>
      unknown[0].includes(word.text) && !known.includes(skeletonOf(isHan(word.text) ? unknown[0] : word.text))
        ? { ...word, confidence: UNCONFIRMED_CONFIDENCE, doubtful: true }
        : word,
    );
  }
  return earlier.elements;
}

/** Invisible text that repeats what is shown, or is a scanner's own OCR of a picture, is harmless. */
export function hidesText({ visible, hidden, pictures }: Layer, shown: Content): boolean {
  if (hidden.length === 0) return false;
  const joined = (parts: { text: string }[]): string => skeletonOf(parts.map(({ text }) => text).join(''));
  const [known, stored] = [skeletonOf(plainTextOf(shown)), joined(visible)];
  const isOnPicture = ({ box }: LayerSpan): boolean => pictures.some((picture) => holdsCentreOf(picture.box, box));
  if (hidden.some((span) => !isOnPicture(span) && !known.includes(skeletonOf(span.text)))) return true;
  const seen = joined(linesOf(shown).filter(({ text }) => !stored.includes(skeletonOf(text))));
  const triples = hidden
    .filter(({ text }) => !stored.includes(skeletonOf(text)))
    .filter(isOnPicture)
    .flatMap(({ text }) => skeletonOf(text).match(/.{3}/gu) ?? []);
  return triples.filter((triple) => !seen.includes(triple)).length > triples.length / 2;
}
