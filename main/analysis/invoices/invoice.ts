/** An invoice or a receipt. Every value is exactly as it was read. */
export interface Invoice {
  /** Each with its label, in the order of telling. */
  fields: [label: string, value: string][];
  /** The line items, header first. Empty where there are none. */
  items: string[][];
  checks: Check[];
}

/** A comparison of figures. One that lacks a figure is not made. */
export interface Check {
  /** What should hold, such as "the amounts add up to the subtotal". */
  claim: string;
  /** The figures that break it. It holds only digits and our own words, so it may stand outside the fence. */
  fault?: string;
}

export const knownFields = (fields: [label: string, value: string | undefined][]): Invoice['fields'] =>
  fields.flatMap(([label, value]): Invoice['fields'] => (value ? [[label, value]] : []));

/** Without the columns that no item fills. */
export function itemTable(header: string[], items: (string | undefined)[][]): string[][] {
  const used = [...header.keys()].filter((column) => items.some((item) => item[column]));
  return items.length === 0 ? [] : [header, ...items].map((row) => used.map((column) => row[column] ?? ''));
}
