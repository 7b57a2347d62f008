/** A receipt, or an invoice in no set form. */
import { centreY } from '../../page/rect.ts';
import { type Check, type Invoice, itemTable, knownFields } from './invoice.ts';
import { centsOf, checkProduct, compareAmounts, totalOf } from './money.ts';
import type { PrintedRows } from './printed-rows.ts';
import { type ReceiptItem, receiptLinesOf, type Sum, type SumKind } from './receipt-lines.ts';

/** Any table of figures may have a total, so that alone makes no receipt. */
export const RECEIPT_WORDS = /\b(?:receipt|invoice|sub ?-?total|cashier|change due)\b|^change\b|小票|收据|收银|找零/im;

const MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?`;
const DATE = new RegExp(
  String.raw`\b(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)(?!\d)|${MONTH} \d\d?,? \d{4}|\d\d?[ -]${MONTH},?[ -]\d{4})`,
  'i',
);
const NUMBER =
  /(?:\b(?:invoice|receipt|order|bill|check|trans(?:action)?)(?: ?(?:no\b\.?|number|id\b|#))?|单号|流水号)[ :：#]{1,4}((?=[\w/-]{0,20}\d)[\w/-]{3,30})/i;
const TAX_ID =
  /\b(?:tax id|(?:vat|gst)(?: reg\w*\.?)?(?: (?:no\b\.?|number|id))?|abn|ein)[ :#]{1,4}([A-Z]{0,3} ?\d[\d -]{6,16}[\dA-Z])/i;
const PARTY_LABELS = {
  Seller: /^(?:from|seller|sold by|vendor)(?:[:：]|$)/i,
  Buyer: /^(?:(?:bill(?:ed)?|sold|invoice) to[:：]?|(?:customer|buyer)(?:[:：]|$))/i,
};
/** In line heights. */
const NAME_BELOW = { down: 2.5, aside: 1 };

/** After its label, or under it. */
function partyOf(page: PrintedRows, label: RegExp): string | undefined {
  const phrases = page.rows.flatMap((row) => page.phrasesOf(row));
  const found = phrases.find(({ text }) => label.test(text));
  if (!found) return undefined;
  const below = phrases.find((phrase) => {
    const [down, aside] = [centreY(phrase) - centreY(found), Math.abs(phrase.left - found.left)].map(
      (gap) => gap / page.size,
    );
    return down > 0.5 && down < NAME_BELOW.down && aside < NAME_BELOW.aside;
  });
  return found.text.replace(label, '').trim() || below?.text;
}

/** A discount is printed with a minus or without. */
function signedCents({ kind, amount }: Sum): number | undefined {
  const cents = centsOf(amount);
  return kind === 'discount' && cents ? -Math.abs(cents) : cents;
}

/** Prices include tax in some countries and not in others, so either sum will do. */
function checkSums(items: ReceiptItem[], sums: Sum[], total: Sum): Check[] {
  const above = sums.slice(0, sums.indexOf(total));
  const those = (...kinds: SumKind[]): (number | undefined)[] =>
    above.filter(({ kind }) => kinds.includes(kind)).map(signedCents);
  const [subtotal, due] = [those('subtotal').at(0), centsOf(total.amount)];
  const ofItems = totalOf(items.map(({ amount }) => centsOf(amount)));
  const reached = (start: number | undefined): number | undefined => {
    const untaxed = totalOf([start, ...those('discount', 'extra')]);
    return untaxed === due ? untaxed : totalOf([untaxed, ...those('tax')]);
  };
  const after = sums.slice(sums.indexOf(total));
  const paid = totalOf(after.filter(({ kind }) => kind === 'paid').map(signedCents));
  const change = centsOf(after.find(({ kind }) => kind === 'change')?.amount);
  const isSubtotalNet = subtotal !== ofItems && ofItems === due;
  return [
    ...(subtotal === undefined || isSubtotalNet
      ? compareAmounts('the items, with any tax and charges, add up to the total', reached(ofItems), due)
      : compareAmounts('the items add up to the subtotal', ofItems, subtotal)),
    ...compareAmounts('the subtotal, with any tax and charges, is the total', reached(subtotal), due),
    ...compareAmounts(
      'what was paid, less the change, is the total',
      totalOf([paid && Math.abs(paid), change && -Math.abs(change)]),
      due,
    ),
  ];
}

export function receiptOf(page: PrintedRows): Invoice | undefined {
  const { items, sums } = receiptLinesOf(page.rows);
  const total = sums.find(({ kind }) => kind === 'total');
  if (!total || items.length === 0) return undefined;
  const texts = page.rows.flatMap((row) => [...page.phrasesOf(row), row].map(({ text }) => text));
  const first = (pattern: RegExp, among: string[] = texts): string | undefined =>
    among.map((text) => pattern.exec(text)?.at(-1)).find(Boolean);
  const [seller, buyer] = Object.values(PARTY_LABELS).map((label) => partyOf(page, label));
  const top = page.rows
    .slice(0, 2)
    .flatMap((row) => page.phrasesOf(row))
    .find(({ text }) => /\p{L}{2}/u.test(text) && !RECEIPT_WORDS.test(text));
  return {
    fields: knownFields([
      seller ? ['Seller', seller] : ['Name at the top', top?.text],
      ['Buyer', buyer],
      ['Tax ID', first(TAX_ID)],
      [
        'Number',
        first(
          NUMBER,
          texts.map((text) => text.replace(DATE, '')),
        ),
      ],
      [
        'Date',
        first(
          DATE,
          texts.map((text) => text.replace(/\b(?:due|expir|valid|until).*/i, '')),
        ),
      ],
      ...sums.map(({ label, amount }): [string, string] => [label, amount]),
    ]),
    items: itemTable(
      ['Item', 'Quantity', 'Unit price', 'Amount'],
      items.map(({ name, quantity, price, amount }) => [name, quantity, price, amount]),
    ),
    checks: [
      ...items.flatMap(({ quantity, price, amount }, index) => checkProduct(index + 1, quantity, price, amount)),
      ...checkSums(items, sums, total),
    ],
  };
}
