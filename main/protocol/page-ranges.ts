import { SightbridgeError } from './errors.ts';
import { plainForms } from './plain-forms.ts';

interface PageRange {
  first: number;
  /** Absent for an open range such as `5-`. */
  last?: number;
}

const EXAMPLE = 'Write pages such as 1-3,7, or 5- for the rest.';

/** Takes ranges as people type them, with Chinese punctuation and any kind of dash. */
export function parsePageRanges(text: string): PageRange[] {
  const parts = plainForms(text)
    .replace(/\s+/g, ' ')
    .replace(/ ?(?:[\p{Pd}~−至到]|\.\.) ?/gu, '-')
    .split(/[\s,;、]+/)
    .filter(Boolean);
  if (parts.length === 0) throw new SightbridgeError('bad_pages', 'The page range is empty.', EXAMPLE);
  return parts.map((part) => {
    const [, from, dash, to] = /^(\d{1,9})(?:(-)(\d{1,9})?)?$/.exec(part) ?? [];
    if (!from) throw new SightbridgeError('bad_pages', `"${part}" is not a page or a range of pages.`, EXAMPLE);
    const first = Number(from);
    const last = dash ? (to ? Number(to) : undefined) : first;
    if (first === 0) throw new SightbridgeError('bad_pages', 'There is no page 0: pages start at 1.', EXAMPLE);
    if (last !== undefined && last < first) {
      throw new SightbridgeError('bad_pages', `The range ${part} runs backwards.`, `Write ${last}-${first}.`);
    }
    return { first, last };
  });
}

/** The chosen page numbers, each once and in order; all of them where there is no range. */
export function choosePages(text: string | undefined, pageCount: number): number[] {
  const ranges: PageRange[] = text === undefined ? [{ first: 1 }] : parsePageRanges(text);
  const chosen: number[] = [];
  let covered = 0;
  for (const { first, last = pageCount } of ranges.sort((a, b) => a.first - b.first)) {
    const highest = Math.max(first, last);
    if (highest > pageCount) {
      const size = pageCount === 1 ? 'one page' : `${pageCount} pages`;
      const message = `Page ${highest} is out of range: the file has ${size}.`;
      throw new SightbridgeError('pages_out_of_range', message, `Choose pages from 1 to ${pageCount}.`);
    }
    for (let page = Math.max(first, covered + 1); page <= last; page++) chosen.push(page);
    covered = Math.max(covered, last);
  }
  return chosen;
}

/** Ascending page numbers as `1-3,7`. */
export function formatPages(pages: number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)).join(',');
}
