/** Text for the cells of a spreadsheet. What a page says is never a formula. */
import { stringify } from 'csv-stringify/sync';

const MAY_BE_A_FORMULA = /^\s*[=+\-@＝＋－＠]/;
const SIGNED_FIGURE = /^[+-][$€£¥]?[\d,.]*%?$/;

export const withoutFormula = (text: string): string =>
  MAY_BE_A_FORMULA.test(text) && !SIGNED_FIGURE.test(text) ? `'${text}` : text;

/** As spreadsheets take cells from the clipboard. */
export function writeTabbed(rows: string[][]): string {
  return stringify(rows, { delimiter: '\t', eof: false, cast: { string: withoutFormula } });
}
