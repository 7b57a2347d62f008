/** Says where each marked piece of text stands, once the page is laid out: in which row, or on which line. */
import { type Box, holdsCentreOf } from '../../page/box.ts';
import type { Element } from '../../page/elements.ts';
import type { Whereabouts } from '../../page/emphasis.ts';
import { onSameRow, type Rect, RowIndex, toRect } from '../../page/rect.ts';
import { bestOf } from '../../page/statistics.ts';
import { cellText, type Table } from '../../page/table.ts';
import type { Line } from '../../page/text.ts';
import { flatten, ownLines } from '../../page/tree.ts';

type PlacedLine = Rect & { line: Line; owner: Element };

const LINE_NUMBER = /^[>›]? ?(\d{1,5})(?:$|\s*[|:│▕]\s|\s)/;
/** In heights of the line: how far code may be indented from the gutter. */
const GUTTER_REACH = 30;

function inTable({ cells }: Table, line: Line): Whereabouts {
  const cell = cells.find(({ lines }) => lines.includes(line));
  if (!cell || cell.row === 0) return {};
  const first = cells.find(({ row, lines }) => row === cell.row && lines.length > 0);
  const heading = cells.find(({ row, column }) => row === 0 && column === cell.column);
  return { row: first && first !== cell ? cellText(first) : undefined, column: heading && cellText(heading) };
}

/** A number counts as a line's only if the one above or below it is next to it in order. */
function lineNumberOf(own: PlacedLine, index: RowIndex<PlacedLine>): number | undefined {
  const numberOf = ({ line }: PlacedLine): number => Number(LINE_NUMBER.exec(line.text)?.[1]);
  const { height } = own.line.box;
  const before = index.near(own, GUTTER_REACH * height, 0).filter((other) => other.right <= own.left);
  const nearest = bestOf(
    before.filter((other) => onSameRow(other, own)),
    ({ right }) => right,
  );
  const gutter = [own, ...(nearest && /^\d+$/.test(nearest.line.text) ? [nearest] : [])].find((candidate) =>
    index.near(candidate, 0, 4 * height).some((other) => Math.abs(numberOf(other) - numberOf(candidate)) === 1),
  );
  return gutter && numberOf(gutter);
}

function whereaboutsOf(box: Box, text: string, index: RowIndex<PlacedLine>): Whereabouts | undefined {
  const rect = toRect(box);
  const row = index.near(rect, 0, 0).filter((other) => onSameRow(other, rect));
  const own = row.find(({ line }) => holdsCentreOf(line.box, box)) ?? row[0];
  if (!own || text.includes('\n')) return undefined;
  const { line, owner } = own;
  const lineNumber = owner.kind === 'table' ? undefined : lineNumberOf(own, index);
  const rest = lineNumber === undefined ? line.text : line.text.replace(LINE_NUMBER, '').trim();
  // Two buttons side by side make one line too.
  const standsApart = ` ${rest} `.includes(`  ${text} `) || ` ${rest} `.includes(` ${text}  `);
  const where = {
    ...(owner.kind === 'table' && row.length === 1 && inTable(owner, line)),
    lineNumber,
    line: !standsApart && rest.includes(text) && /[\p{L}\p{N}]/u.test(rest.replace(text, '')) ? rest : undefined,
  };
  return Object.values(where).some((value) => value !== undefined) ? where : undefined;
}

export function addWhereabouts(elements: Element[]): void {
  const all = flatten(elements);
  const found = all.filter((element) => element.kind === 'mark' || element.kind === 'style');
  if (found.length === 0) return;
  const index = new RowIndex(
    all.flatMap((owner) => ownLines(owner).map((line) => ({ ...toRect(line.box), line, owner }))),
  );
  for (const element of found) {
    const [box, text] = element.kind === 'mark' ? [element.aim.box, element.target] : [element.box, element.text];
    if (text) element.where = whereaboutsOf(box, text, index);
  }
}
