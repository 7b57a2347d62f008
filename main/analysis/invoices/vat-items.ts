/** The line items of a Chinese VAT invoice. */
import { centreX } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import type { Printed, PrintedRows, Row } from './printed-rows.ts';

/** From the left. */
const HEADINGS = {
  name: /(?:项目|货物|服务|劳务)[^名]{0,12}名称/g,
  model: /规格型号/g,
  unit: /单位/g,
  quantity: /数量/g,
  price: /单价/g,
  amount: /金[额額]/g,
  rate: /税率|征收率/g,
  tax: /税[额額]/g,
};
type Column = keyof typeof HEADINGS;
export type VatItem = Partial<Record<Column, string>>;

export const ITEM_COLUMNS: Record<Column, string> = {
  name: 'Item',
  model: 'Model',
  unit: 'Unit',
  quantity: 'Quantity',
  price: 'Unit price',
  amount: 'Amount',
  rate: 'Tax rate',
  tax: 'Tax',
};
const LEAST_HEADINGS = 3;
const NUMBER = /^-?\d[\d,]*(?:\.\d+)?$/;
const RATE = /^(?:[\d.]+[%％]|免税|不征税|\*+)$/;

export interface ItemHeader {
  row: Row;
  places: [Column, Printed][];
}

export function itemHeaderOf(page: PrintedRows): ItemHeader | undefined {
  for (const row of page.rows.filter(({ solid }) => /[金税][额額]/.test(solid))) {
    const places = (Object.keys(HEADINGS) as Column[]).flatMap((column) =>
      page
        .rowsNear(row.y)
        .flatMap((near) => near.find(HEADINGS[column]))
        .slice(0, 1)
        .map((place): [Column, Printed] => [column, place]),
    );
    if (places.length >= LEAST_HEADINGS) return { row, places };
  }
  return undefined;
}

/** Words start at the left of their column, which is at most this many line heights before its heading. */
const WORDS_OVERHANG = 2.5;

function wordsColumn(word: Printed, { places }: ItemHeader, size: number): Column {
  const started = places.filter(
    ([column, { left }]) => ['model', 'unit'].includes(column) && word.left > left - WORDS_OVERHANG * size,
  );
  return bestOf(started, ([, place]) => -Math.abs(centreX(place) - centreX(word)))?.[0] ?? 'name';
}

/** The figures are told by their order from the right, since they are seldom right under their headings. */
function itemOf(row: Row, header: ItemHeader, size: number): VatItem {
  const words = row.words();
  const item: VatItem = {};
  const figuresStart =
    header.places.find(([column]) => ['quantity', 'price', 'amount'].includes(column))?.[1].left ?? 0;
  const take = (column: Column, pattern: RegExp): void => {
    const last = words.at(-1);
    if (last && last.right > figuresStart && pattern.test(last.text)) item[column] = words.pop()?.text;
  };
  if (words.slice(0, -1).some(({ text }) => RATE.test(text))) take('tax', /^(?:-?\d[\d,.]*|\*+)$/);
  take('rate', RATE);
  // With no rate to count from, which figure is which is not known.
  if (item.rate) for (const column of ['amount', 'price', 'quantity'] as const) take(column, NUMBER);
  if (item.price && !item.quantity) {
    const price = header.places.find(([column]) => column === 'price')?.[1];
    const lone = row.words().findLast(({ text }) => text === item.price && text !== item.amount);
    if (price && lone && lone.right < price.left) [item.quantity, item.price] = [item.price, undefined];
  }
  for (const word of words) {
    const column = word.left > figuresStart && !item.rate ? 'name' : wordsColumn(word, header, size);
    item[column] = item[column] ? `${item[column]} ${word.text}` : word.text;
  }
  return item;
}

const hasFigures = ({ name = '', amount, rate }: VatItem): boolean =>
  Boolean(amount ?? rate) || /\d\.\d\d\b/.test(name);

/** A row with no figures is the rest of the name above it. */
export function vatItemsOf(rows: Row[], header: ItemHeader, size: number): VatItem[] {
  const items: VatItem[] = [];
  for (const item of rows.map((row) => itemOf(row, header, size))) {
    const above = items.at(-1);
    if (!above || (hasFigures(item) && hasFigures(above))) items.push(item);
    else
      for (const column of Object.keys(item) as Column[]) above[column] = (above[column] ?? '') + (item[column] ?? '');
  }
  return items.filter(hasFigures);
}
