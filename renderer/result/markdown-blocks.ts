/** Finds the tables in Markdown: a model's answer, key data, a notebook, or a result of release 0.1. */
import { type Block, type DrawnCell, type Piece, splitPieces } from './blocks.ts';

const TABLE_ROW = /^\|.*\|$/;
const HEADER_RULE = /^\|(?: *:?-+:? *\|)+$/;
const CELL_WALL = /(?<!\\)\|/;

const textOf = (pieces: Piece[] = []): string => pieces.map(({ text }) => text).join('');

/** A bar in a cell has a backslash before it, and the backslashes before that are doubled. */
function unescapeCell(cell: string): string {
  return cell.replace(
    /(?<!\\)(\\+)\|/g,
    (_escape, backslashes: string) => `${backslashes.slice(0, backslashes.length >> 1)}|`,
  );
}

function cellsOf(row: Piece[]): DrawnCell[] {
  return splitPieces(row, CELL_WALL)
    .slice(1, -1)
    .map((cell) => ({ pieces: cell.map((piece) => ({ ...piece, text: unescapeCell(piece.text) })) }));
}

/** Lines, and the Markdown tables among them. No other markup is interpreted, since the text is not ours. */
export function blocksOfMarkdown(pieces: Piece[]): Block[] {
  const lines = splitPieces(pieces, '\n');
  const isRow = (index: number): boolean => TABLE_ROW.test(textOf(lines[index]));
  const blocks: Block[] = [];
  for (let index = 0; index < lines.length;) {
    if (isRow(index) && HEADER_RULE.test(textOf(lines[index + 1]))) {
      const rows = [cellsOf(lines[index])];
      for (index += 2; isRow(index); index++) rows.push(cellsOf(lines[index]));
      blocks.push({ rows });
    } else {
      blocks.push({ line: lines[index++] });
    }
  }
  return blocks;
}
