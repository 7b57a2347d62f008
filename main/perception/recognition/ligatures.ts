/** An arrow or a sign that is two cells wide is a ligature, and stands for the two characters that were typed. */
import { widthOf } from '../../page/rect.ts';
import { splitWhere } from '../../page/statistics.ts';
import { type Glyph, isSpace, textOf } from './glyph.ts';

/** What was typed, by what its ligature may be taken for, whole or in halves. */
const LIGATURES = new Map(
  Object.entries({
    '->': '→ -→ —→ –→ ─→ —> –> ─> →> →→',
    '<-': '← ←- ←— <— <–',
    '=>': '=→',
    '!=': '≠ ≠= =≠',
    '<=': '≤ ≤= <≤ <',
    '>=': '≥ ≥= >≥ >',
    '||': '|',
  }).flatMap(([typed, forms]) => forms.split(' ').map((form) => [form, typed])),
);
/** In cells. A real arrow often comes from another typeface, and is wider than its cell. */
const LEAST_WIDTH = { sign: 1.2, other: 1.6 };
const STRETCHED_SPACE = { least: 1.1, most: 1.7 };

/** A narrow ligature stands in the middle of its two cells, and the spaces on both sides seem wider for it. */
function spareWidth(neighbours: (Glyph | undefined)[], pitch: number): number {
  const [before, after] = neighbours.map((glyph) => (glyph && isSpace(glyph) ? widthOf(glyph) / pitch : 0));
  return [before, after].every((cells) => cells > STRETCHED_SPACE.least && cells < STRETCHED_SPACE.most)
    ? before + after - 2
    : 0;
}

export function splitLigatures(glyphs: Glyph[], pitch: number): Glyph[] {
  const groups = splitWhere(glyphs, (a, b) => !LIGATURES.has(textOf(a) + textOf(b)));
  return groups.flatMap((parts, at) => {
    const form = parts.map(textOf).join('');
    const typed = LIGATURES.get(form);
    if (!typed) return parts;
    const [{ left }, { right }] = [parts[0], parts[parts.length - 1]];
    const cells = (right - left) / pitch + spareWidth([groups[at - 1]?.at(-1), groups[at + 1]?.[0]], pitch);
    if (cells < (/[≠≤≥=]/.test(form) ? LEAST_WIDTH.sign : LEAST_WIDTH.other)) return parts;
    const edges = [left, (left + right) / 2, right];
    return [...typed].map((text, i) => ({
      ...parts[0],
      left: edges[i],
      right: edges[i + 1],
      readings: [[text, 1]],
      wholeness: 1,
    }));
  });
}
