/** Checks the figures of a Chinese VAT invoice against each other, its amount in words and its QR code. */
import type { Check } from './invoice.ts';
import { centsInWords, centsOf, checkProduct, compareAmounts, numberOf, totalOf } from './money.ts';
import type { VatItem } from './vat-items.ts';

export interface VatFigures {
  code?: string;
  number?: string;
  date?: string;
  items: VatItem[];
  /** Of this page's items, where the invoice has several pages. */
  pageSums?: (string | undefined)[];
  subtotal?: string;
  tax?: string;
  total?: string;
  inWords?: string;
}

/** In cents. Invoicing software lets an item's tax be this far from its amount times its rate. */
const TAX_SLACK = 6;
/** Version, kind, code, number, amount and date. A fully digital invoice has no code. */
const INVOICE_CODE = /^01,\d\d,(\d*),(\d{8,20}),(-?[\d.]{1,20}),(\d{4}-?\d\d-?\d\d)(?:,|$)/;
const DIGITS_OF_A_DIGITAL_NUMBER = 20;

/** Asterisks stand where no tax is due. */
const taxOf = (figure: string | undefined): number | undefined => (figure?.startsWith('*') ? 0 : centsOf(figure));

function checkItem({ quantity, price, amount, rate, tax }: VatItem, index: number): Check[] {
  const [cents, percent] = [centsOf(amount), numberOf(rate)];
  if (!amount || cents === undefined) return [];
  const due = percent === undefined ? undefined : Math.round((cents * percent) / 100);
  return [
    ...checkProduct(index + 1, quantity, price, amount),
    ...compareAmounts(`amount × rate is the tax of item ${index + 1}`, due, taxOf(tax), TAX_SLACK),
  ];
}

function checkWords({ inWords, total }: VatFigures): Check[] {
  if (!inWords) return [];
  const [claim, cents] = ['the amount in words is the total', centsInWords(inWords)];
  return cents === undefined
    ? [{ claim, fault: 'the words make no amount' }]
    : compareAmounts(claim, cents, centsOf(total));
}

function sameDigits(name: string, coded: string, printed: string | undefined): Check[] {
  const digits = printed
    ?.match(/\d+/g)
    ?.map((part) => part.padStart(2, '0'))
    .join('');
  if (!coded || !digits) return [];
  return [
    { claim: `the QR code has the same ${name}`, ...(coded !== digits && { fault: `${coded} against ${digits}` }) },
  ];
}

/** The code of a fully digital invoice holds its total, and an older one's holds its amount before tax. */
function checkCode(figures: VatFigures, decoded: string): Check[] {
  const [, code, number, amount, date] = INVOICE_CODE.exec(decoded) ?? [];
  if (!number) return [];
  const amounts = [figures.subtotal, figures.total].map(centsOf);
  const expected = amounts[number.length === DIGITS_OF_A_DIGITAL_NUMBER ? 1 : 0];
  return [
    ...sameDigits('invoice code', code, figures.code),
    ...sameDigits('number', number, figures.number),
    ...sameDigits('date', date.replaceAll('-', ''), figures.date),
    ...compareAmounts(
      'the QR code has the same amount',
      centsOf(amount),
      amounts.find((one) => one === centsOf(amount)) ?? expected,
    ),
  ];
}

export function checkVatInvoice(figures: VatFigures, codes: string[]): Check[] {
  const { items, subtotal, tax, total, pageSums = [subtotal, tax] } = figures;
  return [
    ...items.flatMap(checkItem),
    ...compareAmounts(
      "the items' amounts add up to their sum",
      totalOf(items.map((item) => centsOf(item.amount))),
      centsOf(pageSums[0]),
    ),
    ...compareAmounts(
      "the items' taxes add up to their sum",
      totalOf(items.map((item) => taxOf(item.tax))),
      taxOf(pageSums[1]),
    ),
    ...compareAmounts('amount + tax is the total', totalOf([centsOf(subtotal), taxOf(tax)]), centsOf(total)),
    ...checkWords(figures),
    ...codes.flatMap((decoded) => checkCode(figures, decoded)),
  ];
}
