/** Rules that run through a line: along it they strike it out, and across it they part the cells of a table. */
import { type Box, overlaps, union } from '../../../page/box.ts';
import { isHan } from '../../../page/characters.ts';
import { type Rect, RowIndex, toRect } from '../../../page/rect.ts';
import { splitWhere, sumOf } from '../../../page/statistics.ts';
import type { Word } from '../../../page/text.ts';
import { withOrdinaryCharacters } from '../look-alikes.ts';
import type { Character, LayerLine, SpeltLine } from '../text-lines.ts';

/** Above the baseline, in font sizes. Underlines are lower, and the bars of roots and fractions higher. */
const STRIKE_HEIGHT = { least: 0.12, most: 0.55 };
const THICKEST_STRIKE = 0.2;
/** A strike ends where its words do. A grid line or an arrow runs on past the label that lies on it. */
const LEAST_SHARE_OVER_TEXT = 0.75;

function isAtStrikeHeight(rule: Box, { x, y }: Pick<Character, 'x' | 'y'>, { turns, size }: LayerLine): boolean {
  const [across, down] = [rule.x + rule.width / 2 - x, rule.y + rule.height / 2 - y];
  const height = [-down, across, down, -across][turns] / size;
  const thickness = turns % 2 ? rule.width : rule.height;
  return thickness <= THICKEST_STRIKE * size && height >= STRIKE_HEIGHT.least && height <= STRIKE_HEIGHT.most;
}

function parts(rule: Box, { box, turns, size }: LayerLine): boolean {
  const inner = { x: box.x + size / 2, y: box.y + box.height / 2, width: box.width - size, height: 1 };
  return turns === 0 && rule.height > size && rule.height > rule.width && overlaps(rule, inner);
}

function wordsOf(characters: Character[], struck: Set<Character>): Word[] {
  const isApart = (a: Character, b: Character): boolean =>
    struck.has(a) !== struck.has(b) || /\s/.test(a.text + b.text) || isHan(a.text + b.text);
  return splitWhere(characters, isApart)
    .filter(([first]) => first.text.trim())
    .map((word) => ({
      text: withOrdinaryCharacters(word.map(({ text }) => text).join('')),
      box: word.map(({ box }) => box).reduce(union),
      confidence: 1,
      ...(struck.has(word[0]) && { struck: true }),
    }));
}

export class Crossings {
  readonly #rules: RowIndex<Rect & { box: Box }>;

  constructor(rules: Box[]) {
    this.#rules = new RowIndex(rules.map((box) => ({ ...toRect(box), box })));
  }

  /** The rules that may strike a line or part it. */
  through(line: LayerLine): Box[] {
    if (line.slanted) return [];
    const near = this.#rules.near(toRect(line.box), 0, 0).map(({ box }) => box);
    return near.filter((rule) => isAtStrikeHeight(rule, line.origin, line) || parts(rule, line));
  }

  /** Gives its words to each line that a rule runs through. */
  withWords(lines: SpeltLine[]): { lines: SpeltLine[]; strikes: Set<Box> } {
    const under = new Map<Box, Character[]>();
    const crossed = new Set<SpeltLine>();
    for (const line of lines) {
      for (const rule of this.through(line)) {
        const middle = ({ x, y, width, height }: Box): Box =>
          line.turns % 2 ? { ...rule, y: y + height / 2, height: 0.1 } : { ...rule, x: x + width / 2, width: 0.1 };
        const own = line.characters.filter(
          (one) => isAtStrikeHeight(rule, one, line) && overlaps(rule, middle(one.box)),
        );
        under.set(rule, [...(under.get(rule) ?? []), ...own]);
        crossed.add(line);
      }
    }
    const strikes = [...under].filter(([rule, characters]) => {
      const side = rule.width > rule.height ? 'width' : 'height';
      return sumOf(characters, ({ box }) => box[side]) >= LEAST_SHARE_OVER_TEXT * rule[side];
    });
    const struck = new Set(strikes.flatMap(([, characters]) => characters));
    return {
      lines: lines.map((line) => (crossed.has(line) ? { ...line, words: wordsOf(line.characters, struck) } : line)),
      strikes: new Set(strikes.map(([rule]) => rule)),
    };
  }
}
