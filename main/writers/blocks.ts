/** Cuts running text into blocks that each have one place and one look, as the elements of a web page do. */
import { union } from '../page/box.ts';
import type { Panel } from '../page/design.ts';
import { type Element, isWritten } from '../page/elements.ts';
import { labelsOf, partOf } from '../page/labels.ts';
import { holderOf, holds } from '../page/nesting.ts';
import { shareOf, splitWhere } from '../page/statistics.ts';
import type { Line } from '../page/text.ts';
import { ownLines } from '../page/tree.ts';

/** In ems: the items of one menu are closer than this, and the lines of one paragraph than that. */
const WIDEST_GAP = { across: 4, down: 1.3 };
/** With this share of its text in panels of their own, a table is a row of cards or buttons. */
const IN_CARDS = 0.8;

export const gapAcross = (a: Line, b: Line): number => b.box.x - a.box.x - a.box.width;
const emOf = ({ size, box }: Line): number => size ?? box.height;
const isSameType = (a: Line, b: Line): boolean => Math.abs(emOf(a) / emOf(b) - 1) < 0.12;

/** Labels stay in one row where they are close, alike and on one panel. */
function rowsOf(line: Line, panels: Panel[]): Line[] {
  const labels = splitWhere(line.phrases ?? [], (_before, { apart }) => Boolean(apart)).map((phrases) => ({
    phrases,
    label: partOf(line, phrases),
  }));
  const groups = splitWhere(
    labels,
    ({ label: a }, { label: b }) =>
      holderOf(a, panels) !== holderOf(b, panels) ||
      gapAcross(a, b) > WIDEST_GAP.across * emOf(a) ||
      Math.abs(emOf(a) / emOf(b) - 1) > 0.2,
  );
  return groups.map((group) =>
    partOf(
      line,
      group.flatMap(({ phrases }) => phrases),
    ),
  );
}

function followsOn(above: Line, line: Line, panels: Panel[]): boolean {
  const gap = line.box.y - above.box.y - above.box.height;
  return (
    line.box.y > above.box.y + above.box.height / 2 &&
    gap <= WIDEST_GAP.down * emOf(line) &&
    Math.max(gapAcross(above, line), gapAcross(line, above)) < 0 &&
    isSameType(above, line) &&
    above.bold === line.bold &&
    holderOf(above, panels) === holderOf(line, panels)
  );
}

/** A table, or several lines of code, stay whole. */
export function blocksWithin(element: Element, panels: Panel[]): Element[] {
  const lines = ownLines(element);
  if (!isWritten(element) || lines.some(({ phrases }) => !phrases)) return [element];
  if (element.kind === 'table' || (element.kind === 'code' && lines.length > 1)) {
    const cards = panels.filter(({ box }) => !holds(box, element.box));
    if (shareOf(lines.flatMap(labelsOf), (label) => holderOf(label, cards)) < IN_CARDS) return [element];
  }
  const rows = lines.flatMap((line) => rowsOf(line, panels));
  return splitWhere(rows, (above, row) => !followsOn(above, row, panels)).map((own) => {
    const block = { box: own.map(({ box }) => box).reduce(union), lines: own };
    return element.kind === 'heading'
      ? { ...block, kind: 'heading', level: element.level }
      : { ...block, kind: 'text' };
  });
}
