/** A Chinese VAT invoice: on paper, electronic, or fully digital. */
import { centreY } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { type Invoice, itemTable, knownFields } from './invoice.ts';
import { AMOUNT_IN_WORDS } from './money.ts';
import type { Printed, PrintedRows, Row } from './printed-rows.ts';
import { checkVatInvoice, type VatFigures } from './vat-checks.ts';
import { ITEM_COLUMNS, type ItemHeader, itemHeaderOf, vatItemsOf } from './vat-items.ts';

export const VAT_INVOICE_WORDS = /价\s*税\s*合\s*计|发\s*票\s*号\s*码|开\s*票\s*日\s*期/;

const TITLE = /电子发票[（(][^)）]{2,12}[)）]|\p{Script=Han}{0,4}增值税\p{Script=Han}{2,6}?发票/gu;
/** The two characters of 名称 are set far apart, and the first may be lost. */
const NAME_LABEL = /(?:[购销][买货售]?(?:方|单位))?(?<![目务物品])名称[:：]?|(?<!名)称[:：]/g;
const TAX_ID_LABEL = /识别号[:：]?|信用代码(?![/／])[:：]?/g;
/** A name ends before the next label, such as the side label of the box beside it. */
const NAME = /^[\p{L}\d\ufffd][^:：]*?(?=\s+[密销购]\S{0,4}(?:\s|$)|\s*名\s*称|$)/u;
const TAX_ID = /^[\dA-Z\ufffd]{15,20}(?![\dA-Z])/i;
const DATE = /^\d{4}\s*[年./-]\s*\d{1,2}\s*[月./-]\s*\d{1,2}\s*日?/;
const MONEY = /[¥￥]?\s?-?\d[\d,]*\.\d\d(?!\d)|\*{3,}/g;
const LEAST_FIELDS = 2;

type Party = 'buyer' | 'seller';

/** The buyer is above the items, on the left. The seller is beside the buyer, or below the items. */
function partyAt(label: Printed, labels: Printed[], header: ItemHeader | undefined, size: number): Party {
  if (/^[购销]/.test(label.text)) return label.text.startsWith('购') ? 'buyer' : 'seller';
  if (!header) return label === bestOf(labels, ({ left, top }) => -left - top) ? 'buyer' : 'seller';
  const [, first] = header.places[0];
  const [, last] = header.places[header.places.length - 1];
  return centreY(label) > header.row.y || label.right > (first.left + last.right) / 2 + size ? 'seller' : 'buyer';
}

function partiesOf(page: PrintedRows, header: ItemHeader | undefined): Invoice['fields'] {
  const [names, ids] = [NAME_LABEL, TAX_ID_LABEL].map((label) => page.find(label));
  const partyOfName = (label: Printed): Party => partyAt(label, names, header, page.size);
  // A till roll names each party in its label, with the tax ID on the next line.
  const partyOfId = (label: Printed): Party => {
    const above = names.findLast(({ text, top }) => /^[购销]/.test(text) && top < label.top);
    return above && !header ? partyOfName(above) : partyAt(label, ids, header, page.size);
  };
  return (['buyer', 'seller'] as const).flatMap((party) => {
    const title = party === 'buyer' ? 'Buyer' : 'Seller';
    return knownFields([
      [
        title,
        page.valueAfter(
          names.find((label) => partyOfName(label) === party),
          NAME,
        ),
      ],
      [
        `${title}'s tax ID`,
        page.valueAfter(
          ids.find((label) => partyOfId(label) === party),
          TAX_ID,
        ),
      ],
    ]);
  });
}

/** A paper invoice has its code and number printed at the top, with no label but a №. */
function numbersOf(page: PrintedRows): Pick<VatFigures, 'code' | 'number'> {
  const labelled = (label: RegExp): string | undefined =>
    page.valueAfter(page.find(label).at(0), /^[\d\ufffd]{8,20}(?!\d)/);
  const end = page.find(/机器编号|开票日期/g).at(0)?.top ?? -Infinity;
  const top = page.rows.filter(({ y }) => y < end).flatMap((row) => row.words());
  const bare = (pattern: RegExp): string | undefined => top.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean);
  const number = labelled(/发票号码[:：]?/g);
  return {
    code: labelled(/发票代码[:：]?/g) ?? (number ? undefined : bare(/^(\d{10}|\d{12})$/)),
    number: number ?? bare(/^\D{0,3}(\d{8})$/),
  };
}

function moneyNear(page: PrintedRows, row: Row | undefined): string[] {
  const rows = row ? page.rowsNear(row.y) : [];
  return (
    rows.map(({ text }) => text.match(MONEY)?.map((figure) => figure.trim()) ?? []).find(({ length }) => length > 0) ??
    []
  );
}

function amountsOf(page: PrintedRows, header: ItemHeader | undefined): Omit<VatFigures, 'code' | 'number' | 'date'> {
  const below = page.rows.filter(({ y }) => y > (header?.row.y ?? -Infinity));
  const totalRow = below.find(({ solid }) => /价税合计|[大小]写/.test(solid));
  const body = below.filter(({ y }) => y < (totalRow?.y ?? Infinity) - page.size);
  const pageSumRow = body.find(({ solid }) => solid.startsWith('小计'));
  const sumRow =
    body.find(({ solid }) => solid.startsWith('合计')) ?? body.findLast(({ solid }) => /[¥￥]/.test(solid));
  const end = (pageSumRow ?? sumRow)?.y ?? Infinity;
  const itemRows = body.filter(({ y, solid }) => y < end - page.size / 2 && !/^[合计]?[¥￥]|^[合计]$/.test(solid));
  const [subtotal, tax] = moneyNear(page, sumRow);
  return {
    items: header ? vatItemsOf(itemRows, header, page.size) : [],
    pageSums: pageSumRow && moneyNear(page, pageSumRow),
    subtotal,
    tax,
    total: moneyNear(page, totalRow).at(-1),
    inWords: page
      .rowsNear(totalRow?.y ?? Infinity)
      .map(({ solid }) => AMOUNT_IN_WORDS.exec(solid)?.[0])
      .find(Boolean),
  };
}

/** `codes` are what the page's QR codes decode to. */
export function vatInvoiceOf(page: PrintedRows, codes: string[]): Invoice | undefined {
  const header = itemHeaderOf(page);
  const date = page.valueAfter(page.find(/开票日期[:：]?/g).at(0), DATE);
  const figures: VatFigures = { ...numbersOf(page), date, ...amountsOf(page, header) };
  const { code, number, subtotal, tax, total, inWords, items } = figures;
  if ([number, date, total].filter(Boolean).length < LEAST_FIELDS) return undefined;
  const columns = Object.keys(ITEM_COLUMNS) as (keyof typeof ITEM_COLUMNS)[];
  return {
    fields: knownFields([
      ['Kind', page.find(TITLE).at(0)?.text],
      ['Invoice code', code],
      ['Invoice number', number],
      ['Date', date],
      ['Check code', page.valueAfter(page.find(/校验码[:：]?/g).at(0), /^(?:\d ?){20}/)],
      ...partiesOf(page, header),
      ['Amount before tax', subtotal],
      ['Tax', tax],
      ['Total', total],
      ['Total in words', inWords],
    ]),
    items: itemTable(
      Object.values(ITEM_COLUMNS),
      items.map((item) => columns.map((column) => item[column])),
    ),
    checks: checkVatInvoice(figures, codes),
  };
}
