/** Browsers and word processors write vertical Chinese and Japanese as upright characters, each a line of its own. */
import { union } from '../../../page/box.ts';
import { splitWhere } from '../../../page/statistics.ts';
import type { LayerLine } from '../text-lines.ts';

const ONE_CHARACTER = /^[\p{Script=Han}\u2e80-\u2fd5\u3001-\u30ff\uac00-\ud7af\ufe10-\ufe48\uff01-\uff60]$/u;
/** A short number stands upright in the place of one character. */
const UPRIGHT_NUMBER = /^\d{1,2}$/;
const [TURNED_FORMS, PLAIN_FORMS] = [
  '︐︑︒︓︔︕︖︙︱︵︶︹︺︻︼︽︾︿﹀﹁﹂﹃﹄',
  '，、。：；！？…—（）〔〕【】《》〈〉「」『』',
];
/** In font sizes. The rows of a table, and the entries of a list, are further apart. */
const WIDEST_PITCH = 1.35;
const OFF_CENTRE = 0.35;
const LEAST_CHARACTERS = 3;

const isCharacter = ({ text, turns }: LayerLine): boolean => turns === 0 && ONE_CHARACTER.test(text.trim());
/** Latin words lie on their side. */
const mayBeInColumn = (line: LayerLine): boolean =>
  !line.slanted && (line.turns === 1 || isCharacter(line) || UPRIGHT_NUMBER.test(line.text));

function isBelow(above: LayerLine, line: LayerLine): boolean {
  if (!mayBeInColumn(line) || !mayBeInColumn(above)) return false;
  const { box, size } = line;
  const middleOf = (one: LayerLine): number => one.box.x + one.box.width / 2;
  const end = above.box.y + (above.turns === 1 ? above.box.height : (above.box.height + size) / 2);
  const start = box.y + (line.turns === 1 ? 0 : (box.height - size) / 2);
  const gap = (start - end) / size;
  return Math.abs(middleOf(line) - middleOf(above)) <= OFF_CENTRE * size && gap > -0.6 && gap <= WIDEST_PITCH - 1;
}

export function withColumns(lines: LayerLine[]): LayerLine[] {
  if (!lines.some((line) => line.vertical ?? isCharacter(line))) return lines;
  return splitWhere(lines, (above, line) => !isBelow(above, line)).flatMap((run) => {
    if (!run.some((line) => line.vertical) && run.filter(isCharacter).length < LEAST_CHARACTERS) return run;
    const text = [...run.map((line) => line.text.trim()).join('')]
      .map((character) => PLAIN_FORMS[TURNED_FORMS.indexOf(character)] ?? character)
      .join('');
    const box = run.map((line) => line.box).reduce(union);
    return { ...run[0], text, box, turns: 0, vertical: true, monospaced: false, words: undefined };
  });
}
