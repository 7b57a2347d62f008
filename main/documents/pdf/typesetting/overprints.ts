/** A bold face or a shadow is faked by printing the same characters again, a hair away. */
import { areaOf, intersection, overlaps } from '../../../page/box.ts';
import { splitWhere } from '../../../page/statistics.ts';
import { type Character, type LayerLine, type SpeltLine, withCharacters } from '../text-lines.ts';

/** In font sizes. */
const OVERPRINT = 0.15;
/** What printing letter by letter leaves: "TToottaall". */
const STUTTER = /(\S)\1{1,3}(?!\1)(\S)\2{1,3}(?!\2)(\S)\3/;

export function mayBeOverprinted(lines: LayerLine[]): boolean {
  const lastWithText = new Map<string, LayerLine>();
  const isOver = ({ box }: LayerLine, other?: LayerLine): boolean =>
    other !== undefined &&
    overlaps(box, other.box) &&
    areaOf(intersection(box, other.box)) > Math.min(areaOf(box), areaOf(other.box)) / 2;
  return lines.some((line, index) => {
    const twin = lastWithText.get(line.text);
    lastWithText.set(line.text, line);
    return isOver(line, twin) || isOver(line, lines[index - 1]) || STUTTER.test(line.text);
  });
}

/** The characters so far, by their text and the square of the page that they start in. */
class Printed {
  static readonly #SQUARE = 16;
  readonly #squares = new Map<string, Character[]>();

  /** The character that this one repeats. If there is none, it is noted. */
  originalOf(character: Character, size: number): Character | undefined {
    const { text, x, y, box } = character;
    // In a narrow face, the two letters of "ll" are little further apart than an overprint.
    const reach = Math.min(OVERPRINT * size, Math.min(box.width, box.height) / 2, Printed.#SQUARE / 2);
    const keyOf = (across: number, down: number): string =>
      `${text} ${Math.floor((x + across) / Printed.#SQUARE)} ${Math.floor((y + down) / Printed.#SQUARE)}`;
    const original = [keyOf(-reach, -reach), keyOf(reach, -reach), keyOf(-reach, reach), keyOf(reach, reach)]
      .flatMap((key) => this.#squares.get(key) ?? [])
      .find((other) => Math.abs(other.x - x) <= reach && Math.abs(other.y - y) <= reach);
    if (!original) this.#squares.set(keyOf(0, 0), [...(this.#squares.get(keyOf(0, 0)) ?? []), character]);
    return original;
  }
}

export function withoutOverprints(lines: SpeltLine[]): SpeltLine[] {
  const printed = new Printed();
  const repeated = new Set<Character | undefined>();
  const firstPrints = lines.map(({ characters, size }) => {
    let original: Character | undefined;
    return characters.filter((character) => {
      // The later letters of a ligature have no place of their own, and go with the first.
      if (areaOf(character.box) > 0) original = printed.originalOf(character, size);
      repeated.add(original);
      return !original;
    });
  });
  return lines.flatMap((line, index) => {
    const kept = firstPrints[index];
    const bold = line.bold || kept.every((one) => repeated.has(one) || !one.text.trim());
    if (kept.length === line.characters.length) return { ...line, bold };
    const isApart = (a: Character, b: Character): boolean =>
      Math.hypot(b.x - a.x, b.y - a.y) > Math.max(a.box.width, a.box.height) + line.size / 2;
    return splitWhere(kept, isApart).map((piece) => withCharacters({ ...line, bold }, piece));
  });
}
