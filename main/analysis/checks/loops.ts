/** Tells a model that repeats itself from a page that does. */
import { plainForms } from '../../protocol/plain-forms.ts';

const LEAST_COPIES = 6;
const LONGEST_UNIT = 600;
const SHORTEST_LOOP = 200;
/** Rules and empty table cells repeat for a while in honest answers. */
const SHORTEST_LOOP_OF_PUNCTUATION = 2000;
const GRAM_LENGTH = 5;
/** The model may add markup to each copy, and OCR may misread some. */
const SHARE_THAT_THE_SOURCE_REPEATS = 0.3;

interface Repetition {
  unit: string;
  copies: number;
}

const lettersOf = (text: string): string => plainForms(text).replace(/[^\p{L}\p{N}]/gu, '');

/** The stretches in which each character equals the one `period` further on. Most of a text is jumped over unseen. */
function* stretchesWith(period: number, text: string, taken: Uint8Array): Generator<[start: number, end: number]> {
  const span = Math.max(SHORTEST_LOOP, LEAST_COPIES * period) - period;
  const repeats = (at: number): boolean => !taken[at] && text.charCodeAt(at) === text.charCodeAt(at + period);
  for (let probe = span - 1; probe + period < text.length; probe += span) {
    if (!repeats(probe)) continue;
    let start = probe;
    while (start > 0 && repeats(start - 1)) start--;
    while (repeats(probe)) probe++;
    if (probe - start >= span) yield [start, probe + period];
  }
}

/** Short units first, so that each stretch is found once, with its smallest unit. */
function* repetitionsIn(text: string): Generator<Repetition> {
  const taken = new Uint8Array(text.length);
  for (let period = 1; period <= LONGEST_UNIT; period++) {
    for (const [start, end] of stretchesWith(period, text, taken)) {
      taken.fill(1, start, end);
      yield { unit: text.slice(start, start + period), copies: Math.floor((end - start) / period) };
    }
  }
}

function gramsOf(unit: string): string[] {
  const cycle = unit.repeat(GRAM_LENGTH + 1);
  return Array.from({ length: unit.length }, (_, start) => cycle.slice(start, start + GRAM_LENGTH));
}

/** How often each of these stands in the text without overlapping itself. */
function countGrams(grams: string[], text: string): Map<string, { count: number; freeFrom: number }> {
  const counts = new Map(grams.map((gram) => [gram, { count: 0, freeFrom: 0 }]));
  for (let at = 0; counts.size > 0 && at + GRAM_LENGTH <= text.length; at++) {
    const entry = counts.get(text.slice(at, at + GRAM_LENGTH));
    if (!entry || at < entry.freeFrom) continue;
    entry.count++;
    entry.freeFrom = at + GRAM_LENGTH;
  }
  return counts;
}

/** `source` is what the model was reading. */
export function isLoop(answer: string, source: string): boolean {
  const wordy: { grams: string[]; copies: number }[] = [];
  for (const { unit, copies } of repetitionsIn(answer.replace(/\s+/g, ''))) {
    const letters = lettersOf(unit);
    if (letters) wordy.push({ grams: gramsOf(letters), copies });
    else if (unit.length * copies >= SHORTEST_LOOP_OF_PUNCTUATION) return true;
  }
  if (wordy.length === 0) return false;
  const inSource = countGrams(
    wordy.flatMap(({ grams }) => grams),
    lettersOf(source),
  );
  return wordy.some(({ grams, copies }) => {
    const copiesPerGram = Math.ceil(GRAM_LENGTH / grams.length);
    const repeated = grams.filter((gram) => (inSource.get(gram)?.count ?? 0) * copiesPerGram >= copies / 2);
    return repeated.length < grams.length * SHARE_THAT_THE_SOURCE_REPEATS;
  });
}
