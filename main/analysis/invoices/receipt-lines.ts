/** The rows of a receipt that end in an amount: its items, and the sums below them. */
import type { Row } from './printed-rows.ts';

const AMOUNT = String.raw`[-−(]?(?:[A-Z]{0,3} ?[$€£¥￥] ?)?-?(?:\d{1,3}(?:[,.]\d{3}){1,4}|\d{1,9})[.,]\d\d(?: ?[€元])?[-)]?`;
/** A till prints a letter for the kind of tax after it. */
const ENDS_IN_AMOUNT = new RegExp(String.raw`(?<![\w.,/-])(${AMOUNT})(?: ?[A-Z*]{1,3})?$`);
const QUANTITY = String.raw`\d{1,6}(?:[.,]\d{1,3})?`;
/** "Latte 2 x 4.50", "2 Latte 4.50" and "2 x Latte", each before the amount. */
const ITEM_FORMS = [
  new RegExp(
    String.raw`^(?<name>.*?) ?(?<!\S)(?<quantity>${QUANTITY})(?: ?(?:kg|lbs?|ea|pcs|hrs?|h))?(?: ?[x×@*] ?| )(?<price>${AMOUNT})(?: ?/\w+)?(?: [\d.]+ ?%)?$`,
    'i',
  ),
  new RegExp(String.raw`^(?<quantity>${QUANTITY})(?: ?[x×])? (?<name>\D.*?) @? ?(?<price>${AMOUNT})$`, 'i'),
  /^(?<quantity>\d{1,3}) ?[x×] (?<name>.+)$/i,
];
/** No receipt has a longer row, and the patterns are slow on one. */
const LONGEST_ROW = 200;

/** The first that fits the words before an amount. */
const SUM_KINDS = {
  subtotal: /\bsub ?-?total|\btotal (?:before|ex\w*\.?) |\bnet (?:total|amount)|\btotal net|小计/i,
  change: /\bchange\b|找零/i,
  note: /\b(?:you saved|total sav\w+|savings|items? sold|points)\b|已省|积分/i,
  total:
    /^(?:grand |order |invoice )?total(?! (?:tax|vat|gst|discount))\b|\b(?:amount|balance) (?:due|payable)|^balance\b|^(?:合计|总计|总额|应付|应收)/i,
  tax: /^(?:\w+ ){0,2}(?:tax(?:es)?|vat|[ghp]st)\b|税/i,
  discount: /^(?:\w+ )?(?:discount|coupon|promo\w*|voucher)\b|优惠|折扣/i,
  extra:
    /^(?:tip|gratuity|shipping|delivery(?: fee)?|postage|freight|handling|service (?:charge|fee)|round\w*)\b|运费|配送费|服务费|抹零/i,
  paid: /^(?:cash|tender\w*|(?:amount )?paid|payment|visa|master ?card|amex|debit|credit|card)\b|^(?:现金|实收|实付|微信|支付宝)/i,
};
export type SumKind = keyof typeof SUM_KINDS;

export interface Sum {
  kind: SumKind;
  label: string;
  amount: string;
}

export interface ReceiptItem {
  name: string;
  quantity?: string;
  price?: string;
  amount: string;
}

function kindOf(label: string): SumKind | undefined {
  return (Object.keys(SUM_KINDS) as SumKind[]).find((kind) => SUM_KINDS[kind].test(label));
}

/** Until the first subtotal or total, a row is an item, even if it is a discount or a delivery. */
export function receiptLinesOf(rows: Row[]): { items: ReceiptItem[]; sums: Sum[] } {
  const [items, sums]: [ReceiptItem[], Sum[]] = [[], []];
  for (const [index, { text }] of rows.entries()) {
    const match = text.length <= LONGEST_ROW && ENDS_IN_AMOUNT.exec(text);
    if (!match) continue;
    const [label, amount] = [text.slice(0, match.index).replace(/[\s:：.]+$/, ''), match[1]];
    const kind = kindOf(label);
    if (sums.length > 0 || kind === 'subtotal' || kind === 'total' || kind === 'tax') {
      if (kind) sums.push({ kind, label, amount });
      continue;
    }
    const { name = label, quantity, price } = ITEM_FORMS.map((form) => form.exec(label)?.groups).find(Boolean) ?? {};
    // A long name has a row to itself, above its figures.
    const above = rows[index - 1]?.text.slice(0, LONGEST_ROW) ?? '';
    items.push({ name: name || (ENDS_IN_AMOUNT.test(above) ? '' : above), quantity, price, amount });
  }
  return { items, sums };
}
