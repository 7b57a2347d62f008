/** Amounts in figures and in China's financial numerals, and checks on them. */
import type { Check } from './invoice.ts';

const DIGITS = '零壹贰叁肆伍陆柒捌玖';
const TRADITIONAL = new Map(Object.entries({ 貳: '贰', 參: '叁', 陸: '陆', 萬: '万', 億: '亿', 圓: '元', 圆: '元' }));
export const AMOUNT_IN_WORDS =
  /(?:[（(]?负数?[)）]?)?[零壹贰貳叁參肆伍陆陸柒捌玖拾][零壹贰貳叁參肆伍陆陸柒捌玖拾佰仟万萬亿億圆圓元角分\ufffd]+[整正]?/;
const FOUR_PLACES = /^(?:([1-9])仟)?(?:([1-9])佰)?(?:([1-9]?)拾)?([1-9])?$/;

/** Undefined for what is no number. The last point or comma is a decimal one, unless three digits and no other sign follow a comma. */
export function numberOf(figure: string | undefined): number | undefined {
  const [, digits] = /^\D{0,6}(\d[\d.,]*)\D{0,4}$/.exec(figure ?? '') ?? [];
  if (!figure || !digits) return undefined;
  const hasDecimalComma = /,\d{1,2}$/.test(digits);
  const value = Number(hasDecimalComma ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', ''));
  if (Number.isNaN(value)) return undefined;
  return /[-−]|^\(.*\)$/.test(figure) ? -value : value;
}

export function centsOf(figure: string | undefined): number | undefined {
  const value = numberOf(figure);
  return value === undefined ? undefined : Math.round(value * 100);
}

function wholeNumber(text: string): number {
  for (const [unit, worth] of [
    ['亿', 1e8],
    ['万', 1e4],
  ] as const) {
    const at = text.indexOf(unit);
    if (at >= 0) return wholeNumber(text.slice(0, at)) * worth + wholeNumber(text.slice(at + 1));
  }
  const [all, thousands = 0, hundreds = 0, tens = 0, ones = 0] = FOUR_PLACES.exec(text) ?? [];
  return all === undefined ? Number.NaN : Number(`${thousands}${hundreds}${tens === '' ? 1 : tens}${ones}`);
}

/** Undefined where the words make no amount. */
export function centsInWords(words: string): number | undefined {
  const plain = [...words.replace(/[（()）负数零整正]/g, '')]
    .map((sign) => TRADITIONAL.get(sign) ?? sign)
    .map((sign) => (DIGITS.includes(sign) ? DIGITS.indexOf(sign) : sign));
  const [all, whole = '', tenths = 0, hundredths = 0] =
    /^(?:(.*)元)?(?:(\d)角)?(?:(\d)分)?$/.exec(plain.join('')) ?? [];
  const cents = wholeNumber(whole) * 100 + Number(`${tenths}${hundredths}`);
  if (!all || Number.isNaN(cents)) return undefined;
  return words.includes('负') ? -cents : cents;
}

const asFigure = (cents: number): string => (cents / 100).toFixed(2);

/** Undefined where a part is unknown, or there is none. */
export function totalOf(parts: (number | undefined)[]): number | undefined {
  const known = parts.filter((part) => part !== undefined);
  return known.length > 0 && known.length === parts.length ? known.reduce((sum, part) => sum + part) : undefined;
}

/** In cents. */
export function compareAmounts(
  claim: string,
  worked: number | undefined,
  printed: number | undefined,
  slack: number = 0,
): Check[] {
  if (worked === undefined || printed === undefined) return [];
  return [
    { claim, ...(Math.abs(worked - printed) > slack && { fault: `${asFigure(worked)} against ${asFigure(printed)}` }) },
  ];
}

/** A unit price is printed rounded, which a large quantity multiplies. */
export function checkProduct(
  item: number,
  quantity: string | undefined,
  price: string | undefined,
  amount: string,
): Check[] {
  const [count, each] = [numberOf(quantity), numberOf(price)];
  if (count === undefined || each === undefined) return [];
  const decimals = Math.max(2, /[.,](\d+)\D*$/.exec(price ?? '')?.[1].length ?? 0);
  const slack = 0.51 + Math.abs(count) * 50 * 10 ** -decimals;
  return compareAmounts(`quantity × price is the amount of item ${item}`, count * each * 100, centsOf(amount), slack);
}
