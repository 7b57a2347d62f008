/** U+00AD marks where a word could have been broken. Some fonts also give that code to the hyphen that is seen. */
import { areaOf } from '../../../page/box.ts';
import { type Character, type LayerLine, type SpeltLine, withCharacters } from '../text-lines.ts';

const SOFT_HYPHEN = '\xad';

/** One that ends a line is seen, and needs no closer look. */
export const hasInnerSoftHyphen = ({ text }: LayerLine): boolean => text.slice(0, -1).includes(SOFT_HYPHEN);

function takesRoom({ x, y, box }: Character, next?: Character): boolean {
  return !next || (areaOf(box) > 0 && Math.hypot(next.x - x, next.y - y) > Math.min(box.width, box.height) / 2);
}

export function withoutSoftHyphens(line: SpeltLine): SpeltLine {
  if (!hasInnerSoftHyphen(line)) return line;
  const characters: Character[] = [];
  let next: Character | undefined;
  for (const character of line.characters.toReversed()) {
    if (character.text !== SOFT_HYPHEN) characters.push(character);
    else if (takesRoom(character, next)) characters.push({ ...character, text: '-' });
    if (areaOf(character.box) > 0) next = character;
  }
  return withCharacters(line, characters.reverse());
}
