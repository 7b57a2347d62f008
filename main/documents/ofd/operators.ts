/** The text and paths of an OFD page as PDF operators. Both are in millimetres from the top left. */
import { attributeOf, childrenOf, type Tag } from '../packages/xml.ts';
import { operands, type TextFont } from '../pdf/text-font.ts';

/** In ems. A step within these is the glyph's width in the file's own font; a longer one has a gap in it. */
const ADVANCE = { least: 0.1, most: 1.2 };
const POINTS_OF_A_COMMAND: Record<string, number> = { S: 2, M: 2, L: 2, Q: 4, B: 6, A: 7, C: 0 };

export function numbersOf(text: string | undefined): number[] {
  return (text?.match(/\S+/g) ?? []).map(Number).filter(Number.isFinite);
}

export const numberAt = (tag: Tag | undefined, name: string): number | undefined =>
  numbersOf(attributeOf(tag, name)).at(0);

/** The step from each character to the next. `g 3 4.2` stands for 4.2 three times, and the last step goes on. */
export function stepsOf(text: string | undefined, count: number): number[] {
  const steps: number[] = [];
  for (const [, times = '1', step] of text?.matchAll(/(?:g\s+(\d+)\s+)?(\S+)/g) ?? []) {
    for (let left = Number(times); left > 0 && steps.length < count; left--) steps.push(Number(step) || 0);
  }
  while (steps.length > 0 && steps.length < count) steps.push(steps[steps.length - 1]);
  return steps;
}

function charactersOf(code: Tag): string[] {
  const text = code.text.replace(/\s*\n\s*/g, '');
  return [...text.replace(/\\(00[\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))];
}

/** Each glyph is stretched to its step, so that another font than the file's opens no gaps within words. */
export function textOperators(object: Tag, font: TextFont): string {
  const size = numberAt(object, 'Size') || 1;
  const narrowing = numberAt(object, 'HScale') ?? 1;
  const shown: string[] = [];
  let [startX, startY] = [0, 0];
  for (const code of childrenOf(object, 'TextCode')) {
    [startX, startY] = [numberAt(code, 'X') ?? startX, numberAt(code, 'Y') ?? startY];
    const characters = charactersOf(code);
    const [across, down] = ['DeltaX', 'DeltaY'].map((name) => stepsOf(attributeOf(code, name), characters.length - 1));
    let [x, y] = [startX, startY];
    for (const [index, character] of characters.entries()) {
      const natural = font.widthOf(character) * size * narrowing;
      const step = across[index] ?? (down.length > 0 ? 0 : natural);
      const isWidth = step >= ADVANCE.least * size && step <= ADVANCE.most * size && !down[index];
      const stretch = (isWidth ? step / natural : 1) * narrowing;
      shown.push(`${operands(size * stretch, 0, 0, -size, x, y)} Tm ${font.encode(character)} Tj`);
      [x, y] = [x + step, y + (down[index] ?? 0)];
    }
  }
  return `BT /Text 1 Tf\n${shown.join('\n')}\nET`;
}

/** An arc is drawn as a line to its end, and a quadratic curve as a cubic one, since only rules are read. */
export function pathOperators(data: string): string {
  return [...data.matchAll(/([SMLQBAC])([^SMLQBAC]*)/g)]
    .flatMap(([, command, rest]) => {
      const values = numbersOf(rest);
      if (values.length !== POINTS_OF_A_COMMAND[command]) return [];
      if (command === 'C') return 'h';
      if (command === 'A') return `${operands(...values.slice(-2))} l`;
      return `${operands(...values)} ${{ L: 'l', Q: 'v', B: 'c' }[command] ?? 'm'}`;
    })
    .join(' ');
}
