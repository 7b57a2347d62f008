import { createHash } from 'node:crypto';

/** Seeded choices: the same seed (any text) always gives the same sequence. */
export function createRandom(seed) {
  let state = createHash('sha256').update(String(seed)).digest().readUInt32LE() || 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x9e3779b1) >>> 0) / 2 ** 32;
  };
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  const pick = (choices) => choices[int(0, choices.length - 1)];
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  return {
    /** A whole number, both ends included. */
    int,
    pick,
    times,
    between: (least, most) => least + next() * (most - least),
    chance: (probability) => next() < probability,
    string: (characters, length) => times(length, () => pick([...characters])).join(''),
    shuffled: (items) =>
      items
        .map((item) => [next(), item])
        .sort((a, b) => a[0] - b[0])
        .map(([, item]) => item),
    /** One of `[weight, choice]` pairs. */
    weighted(pairs) {
      let rest = next() * pairs.reduce((sum, [weight]) => sum + weight, 0);
      return (pairs.find(([weight]) => (rest -= weight) < 0) ?? pairs.at(-1))[1];
    },
  };
}
