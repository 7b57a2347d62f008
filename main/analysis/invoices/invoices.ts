/** Finds an invoice or a receipt on each page, and says what `extract` gives of it. */
import type { Notice } from '../../page/notice.ts';
import { elementsOfKind, plainTextOf } from '../../page/tree.ts';
import { isUnplaced, type ReadPage } from '../../protocol/page-result.ts';
import type { FindingDatum } from '../../writers/finding.ts';
import type { Check, Invoice } from './invoice.ts';
import { PrintedRows } from './printed-rows.ts';
import { RECEIPT_WORDS, receiptOf } from './receipt.ts';
import { VAT_INVOICE_WORDS, vatInvoiceOf } from './vat-invoice.ts';

/** In characters. A page with more is no invoice. */
const LONGEST_PAGE = 8000;
const MOST_FAULTS_TOLD = 4;

const codesOn = ({ elements }: ReadPage): string[] =>
  elementsOfKind(elements, 'picture').flatMap(({ decoded }) => decoded ?? []);

function invoiceOn(page: ReadPage): Invoice | undefined {
  const text = plainTextOf(page);
  if (isUnplaced(page) || text.length > LONGEST_PAGE) return undefined;
  if (VAT_INVOICE_WORDS.test(text)) return vatInvoiceOf(new PrintedRows(page), codesOn(page));
  return RECEIPT_WORDS.test(text) && /\d[.,]\d\d/.test(text) ? receiptOf(new PrintedRows(page)) : undefined;
}

const faultsOf = (checks: Check[]): string[] =>
  checks.flatMap(({ claim, fault }) => (fault ? `It does not hold that ${claim}: ${fault}.` : []));

/** What holds of every item is said once. */
function agreementOf(checks: Check[]): string {
  const general = ({ claim }: Check): string => claim.replace(/item \d+$/, 'each item');
  const broken = new Set(checks.filter(({ fault }) => fault).map(general));
  return [...new Set(checks.map(general))].filter((claim) => !broken.has(claim)).join('; ');
}

function dataOf({ fields, items, checks }: Invoice): FindingDatum[] {
  const agreed = agreementOf(checks);
  return [
    ...fields.map(([label, value]) => ({ label, value })),
    ...faultsOf(checks).map((value) => ({ label: 'Mismatch', value })),
    ...(agreed ? [{ label: 'Checked, and true', value: agreed }] : []),
    ...(checks.length === 0 ? [{ label: 'Not checked', value: 'too few figures were read' }] : []),
    ...(items.length > 0 ? [{ label: 'Line items', value: '', rows: items }] : []),
  ].map((datum) => ({ ...datum, kind: 'invoice' }));
}

function noticeOf({ checks }: Invoice, pages?: number[]): Notice[] {
  const faults = faultsOf(checks).slice(0, MOST_FAULTS_TOLD);
  const message = `The figures of the invoice disagree. ${faults.join(' ')}`;
  const fix = 'One was misread, or is wrong on the page. None has been corrected: check them against the source.';
  return faults.length > 0 ? [{ code: 'invoice_mismatch', message, fix, pages }] : [];
}

export function invoicesIn(
  pages: ReadPage[],
  paged: boolean,
): { data: (FindingDatum & { page: number })[]; notices: Notice[] } {
  const found = pages.flatMap((page) => {
    const invoice = invoiceOn(page);
    return invoice ? { invoice, page: page.number } : [];
  });
  return {
    data: found.flatMap(({ invoice, page }) => dataOf(invoice).map((datum) => ({ ...datum, page }))),
    notices: found.flatMap(({ invoice, page }) => noticeOf(invoice, paged ? [page] : undefined)),
  };
}
