/** TeX draws an accent as a glyph of its own, and then steps back to draw the letter. */
import { holdsCentreOf } from '../../../page/box.ts';
import { type Character, type LayerLine, type SpeltLine, withCharacters } from '../text-lines.ts';

const SPACING = '´`¨ˆ^˜~¯ˉ˘˙˚˝ˇ¸˛';
const COMBINING = '\u0301\u0300\u0308\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328';
/** The three that code is full of count only before a letter that takes them. */
const LOOSE_ACCENT = /[´¨ˆ˜¯ˉ˘˙˚˝ˇ¸˛]|[`^~][aeiouıAEIOU]|~[nN]/;
/** MuPDF may put a space between the two, and a letter may have two accents. */
const NEIGHBOURS = [1, -1, 2, -2];

export const mayHaveLooseAccents = (lines: LayerLine[]): boolean => lines.some(({ text }) => LOOSE_ACCENT.test(text));

export function withJoinedAccents(lines: SpeltLine[]): SpeltLine[] {
  // A raised accent may begin a line of its own, so neighbours are sought across lines.
  const all = lines.flatMap((line) => line.characters);
  const spellings = new Map<Character, string>();
  for (const [index, accent] of all.entries()) {
    const mark = COMBINING[accent.text ? SPACING.indexOf(accent.text) : -1];
    if (!mark) continue;
    const letter = NEIGHBOURS.map((step) => all[index + step]).find(
      (other) => other && /[^\P{L}\p{Lm}]/u.test(other.text) && holdsCentreOf(other.box, accent.box),
    );
    if (!letter) continue;
    const base = (spellings.get(letter) ?? letter.text).replace('ı', 'i').replace('ȷ', 'j');
    spellings.set(letter, (base + mark).normalize()).set(accent, '');
  }
  return lines.flatMap((line) => {
    if (!line.characters.some((character) => spellings.has(character))) return line;
    const characters = line.characters
      .map((character) => ({ ...character, text: spellings.get(character) ?? character.text }))
      .filter(({ text }) => text);
    return characters.length > 0 ? withCharacters(line, characters) : [];
  });
}
