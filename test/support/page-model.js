/** Looks into a page model, and builds small ones. */
import { gridOf } from '../../main/page/table.ts';
import { flatten, linesOf } from '../../main/page/tree.ts';
import { writeLine } from '../../main/writers/lines.ts';
import { writeElement, writePage } from '../../main/writers/page-text.ts';

/** A page with its text, its lines as results give them, and `blocks`: the elements that have text, with that text. */
export function withText(page) {
  const blocks = flatten(page.elements)
    .map((element) => ({
      ...element,
      text: writeElement(element),
      rows: element.kind === 'table' ? gridOf(element) : undefined,
    }))
    .filter(({ text }) => text);
  return {
    ...page,
    text: writePage(page),
    blocks,
    lines: linesOf(page).map((line) => ({ ...line, ...writeLine(line) })),
  };
}

const SOMEWHERE = { x: 0, y: 0, width: 100, height: 10 };
export const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

export const lineOf = (text, box = SOMEWHERE) => ({ text, box, confidence: 1 });

export const textElement = (text, box = SOMEWHERE) => ({
  kind: 'text',
  box,
  lines: text.split('\n').map((line) => lineOf(line, box)),
});

export function tableElement(...rows) {
  const cells = rows.flatMap((texts, row) =>
    texts.map((text, column) => ({ row, column, rowSpan: 1, columnSpan: 1, box: SOMEWHERE, lines: [lineOf(text)] })),
  );
  return { kind: 'table', box: SOMEWHERE, rows: rows.length, columns: rows[0].length, cells };
}
