/** Labels and values that only the layout ties together. */
import { areaOf } from '../../page/box.ts';
import type { Element } from '../../page/elements.ts';
import { gridOf } from '../../page/table.ts';
import { flatten, ownLines } from '../../page/tree.ts';
import type { ReadPage } from '../../protocol/page-result.ts';
import { valuesIn } from './values.ts';

export type Pair = [label: string, value: string];

const ENDS_AS_LABEL = /^[^:：]{1,30}[:：]$/;
/** A year may well head a column. */
const YEAR = /^(?:19|20)\d\d ?年?$/;

const isLabel = (text: string): boolean =>
  /^\p{L}.{0,30}$/u.test(text) && valuesIn(text).every(({ kind }) => kind === 'number');
const isValue = (text: string): boolean => valuesIn(text)[0]?.text === text;

/** A form's value often stands apart from its label, in a block of its own. Gives each such label's value. */
export function valuesBeside({ elements }: ReadPage): Map<string, string> {
  const lines = flatten(elements)
    .filter(({ kind }) => kind !== 'table')
    .flatMap(ownLines);
  return new Map(
    lines
      .filter((line) => areaOf(line.box) > 0 && ENDS_AS_LABEL.test(line.text))
      .flatMap(({ text, box }) => {
        const [value] = lines
          .filter((other) => other.box.x > box.x + box.width && Math.abs(other.box.y - box.y) < box.height / 2)
          .sort((a, b) => a.box.x - b.box.x);
        return value && !/[:：]$/.test(value.text) ? [[text, value.text] as const] : [];
      }),
  );
}

/** Two columns with no header, as in an invoice's totals, or a dashboard's figure with its caption. */
export function pairsIn(element: Element): Pair[] | undefined {
  if (element.kind === 'table') {
    const rows = gridOf(element);
    const isHeaderless = ENDS_AS_LABEL.test(rows[0][0]) || (isValue(rows[0][1] ?? '') && !YEAR.test(rows[0][1]));
    const arePairs = isHeaderless && rows.every((row) => row.length === 2 && isLabel(row[0]) && row[1]);
    return arePairs ? rows.map(([label, value]) => [label, value]) : undefined;
  }
  const lines = ownLines(element).map(({ text }) => text.trim());
  const [label, value] = lines.length === 2 ? [lines.find(isLabel), lines.find(isValue)] : [];
  return label && value && !isValue(label) ? [[label, value]] : undefined;
}
