/** A fresh number and row of shapes that exist only as pixels. */
import { randomInt } from 'node:crypto';
import type { EncodedPicture } from '../../page/pixels.ts';
import { plainForms } from '../../protocol/plain-forms.ts';
import { drawOperators } from '../../writers/drawing.ts';

const [WIDTH, HEIGHT] = [560, 336];
const CODE_LENGTH = 6;
const SHAPE_COUNT = 3;

/** Each with its PDF operators, and the words that a model may use for it. */
const COLOURS = {
  red: { draw: '0.9 0.1 0.1 rg', words: /\bred\b|红/ },
  green: { draw: '0.1 0.65 0.2 rg', words: /\bgreen\b|绿/ },
  blue: { draw: '0.1 0.3 0.95 rg', words: /\bblue\b|蓝/ },
  yellow: { draw: '1 0.87 0 rg', words: /\b(?:yellow|gold)\b|黄/ },
};
const SHAPES = {
  circle: {
    draw: '60 0 m 60 33 33 60 0 60 c -33 60 -60 33 -60 0 c -60 -33 -33 -60 0 -60 c 33 -60 60 -33 60 0 c',
    words: /circle|\bdis[ck]\b|圆/,
  },
  square: { draw: '-56 -56 112 112 re', words: /square|rectangle|方|矩形/ },
  triangle: { draw: '-64 -56 m 64 -56 l 0 60 l', words: /triangle|三角/ },
};

export interface Challenge {
  code: string;
  shapes: { colour: keyof typeof COLOURS; shape: keyof typeof SHAPES }[];
}

function anyOf<Name extends string>(choices: Record<Name, unknown>): Name {
  const names = Object.keys(choices) as Name[];
  return names[randomInt(names.length)];
}

export function newChallenge(): Challenge {
  // No digit or colour comes twice, because small models miscount repeats.
  const digits = new Set<number>();
  while (digits.size < CODE_LENGTH) digits.add(randomInt(1, 10));
  const colours = new Set<keyof typeof COLOURS>();
  while (colours.size < SHAPE_COUNT) colours.add(anyOf(COLOURS));
  return { code: [...digits].join(''), shapes: [...colours].map((colour) => ({ colour, shape: anyOf(SHAPES) })) };
}

export function drawChallenge({ code, shapes }: Challenge): EncodedPicture {
  const row = shapes.map(
    ({ colour, shape }, index) =>
      `q 1 0 0 1 ${110 + 170 * index} 95 cm ${COLOURS[colour].draw} ${SHAPES[shape].draw} f Q`,
  );
  const content = [`BT /Plain 96 Tf 6 Tc 105 215 Td (${code}) Tj ET`, ...row].join('\n');
  return drawOperators(content, WIDTH, HEIGHT);
}

/** Whether the text names just these, in this order, once or over again. */
function names(text: string, choices: Record<string, { words: RegExp }>, expected: string[]): boolean {
  const named = Object.entries(choices)
    .flatMap(([name, { words }]) => [...text.matchAll(new RegExp(words, 'g'))].map(({ index }) => ({ name, index })))
    .sort((a, b) => a.index - b.index);
  return (
    named.length >= expected.length && named.every(({ name }, place) => name === expected[place % expected.length])
  );
}

export function markAnswer({ code, shapes }: Challenge, answer: string): { code: boolean; shapes: boolean } {
  const text = plainForms(answer).toLowerCase();
  return {
    code:
      text
        .replace(/(?<=\d)[ ,-](?=\d)/g, '')
        .match(/\d+/g)
        ?.includes(code) ?? false,
    shapes:
      names(
        text,
        COLOURS,
        shapes.map(({ colour }) => colour),
      ) &&
      names(
        text,
        SHAPES,
        shapes.map(({ shape }) => shape),
      ),
  };
}
