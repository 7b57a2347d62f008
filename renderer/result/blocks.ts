/** What the text pane draws: lines and tables, in pieces so that each doubtful word can be marked. */
import { notesAmong } from '../../main/page/emphasis.ts';
import { flatten } from '../../main/page/tree.ts';
import type { Doubt, ResultCell, ResultElement, ResultText } from '../../main/protocol/page-result.ts';

export interface Piece {
  text: string;
  doubt?: Doubt;
}

export interface DrawnCell {
  pieces: Piece[];
  rowSpan?: number;
  columnSpan?: number;
}

export type Block = { line: Piece[] } | { rows: DrawnCell[][] };

/** Cuts a text into pieces that join up to it again. The doubts come with their places, in order. */
export function toPieces(text: string, doubts: [at: number, doubt: Doubt][]): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const [at, doubt] of doubts) {
    if (at < done) continue;
    pieces.push({ text: text.slice(done, at) }, { text: doubt.text, doubt });
    done = at + doubt.text.length;
  }
  return [...pieces, { text: text.slice(done) }];
}

export function splitPieces(pieces: Piece[], separator: string | RegExp): Piece[][] {
  const groups: Piece[][] = [[]];
  for (const piece of pieces) {
    for (const [index, text] of piece.text.split(separator).entries()) {
      if (index > 0) groups.push([]);
      if (text) groups[groups.length - 1].push({ ...piece, text });
    }
  }
  return groups;
}

const piecesOf = ({ text, doubtful = [] }: ResultText): Piece[] =>
  toPieces(
    text,
    doubtful.map((doubt) => [doubt.at ?? 0, doubt]),
  );

/** An HTML row lists its empty cells, and leaves out the places that a merged cell covers. */
function drawnRows(rows: number, columns: number, cells: ResultCell[]): DrawnCell[][] {
  const grid = Array.from({ length: rows }, () =>
    Array.from({ length: columns }, (): DrawnCell | undefined => ({ pieces: [] })),
  );
  for (const cell of cells) {
    const { row, column, rowSpan, columnSpan } = cell;
    for (const covered of grid.slice(row, row + rowSpan)) covered.fill(undefined, column, column + columnSpan);
    grid[row][column] = { pieces: piecesOf(cell), rowSpan, columnSpan };
  }
  return grid.map((row) => row.filter((cell) => cell !== undefined));
}

function blocksOfElement(element: ResultElement): Block[] {
  if (element.kind === 'table') return [{ rows: drawnRows(element.rows, element.columns, element.cells) }];
  if (element.kind !== 'text' && element.kind !== 'code' && element.kind !== 'heading') return [];
  return splitPieces(piecesOf(element), '\n').map((line) => ({ line }));
}

export function blocksOfElements(elements: ResultElement[]): Block[] {
  const all = flatten(elements);
  const notes = notesAmong(all).map((note) => note.split('\n').map((text): Block => ({ line: [{ text }] })));
  const parts = [...all.map(blocksOfElement), ...notes].filter((blocks) => blocks.length > 0);
  return parts.flatMap((blocks, index) => (index > 0 ? [{ line: [] }, ...blocks] : blocks));
}

export function doubtsIn(blocks: Block[]): Doubt[] {
  const pieces = blocks.flatMap((block) =>
    'line' in block ? block.line : block.rows.flat().flatMap((cell) => cell.pieces),
  );
  return pieces.flatMap(({ doubt }) => doubt ?? []);
}
