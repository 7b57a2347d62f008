/** Tells a model that repeats itself from a page that does. */

/** Six or more copies of up to 600 characters. */
const REPETITION = /(.{1,600}?)\1{5,}/g;
const SHORTEST_LOOP = 200;
/** Rules and empty table cells repeat for a while in honest answers. */
const SHORTEST_LOOP_OF_PUNCTUATION = 2000;
const GRAM_LENGTH = 5;
/** The model may add markup to each copy, and OCR may misread some. */
const SHARE_THAT_THE_SOURCE_REPEATS = 0.3;

const lettersOf = (text: string): string => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '');

function sourceRepeats(source: string, unit: string, copies: number): boolean {
  const cycle = unit.repeat(GRAM_LENGTH + 1);
  const grams = Array.from({ length: unit.length }, (_, start) => cycle.slice(start, start + GRAM_LENGTH));
  const copiesPerGram = Math.ceil(GRAM_LENGTH / unit.length);
  const repeated = grams.filter((gram) => (source.split(gram).length - 1) * copiesPerGram >= copies / 2);
  return repeated.length >= grams.length * SHARE_THAT_THE_SOURCE_REPEATS;
}

/** `source` is what the model was reading. */
export function isLoop(answer: string, source: string): boolean {
  return [...answer.replace(/\s+/g, '').matchAll(REPETITION)].some(([run, unit]) => {
    if (!lettersOf(unit)) return run.length >= SHORTEST_LOOP_OF_PUNCTUATION;
    return run.length >= SHORTEST_LOOP && !sourceRepeats(lettersOf(source), lettersOf(unit), run.length / unit.length);
  });
}
