import { unescapeCell } from '../../main/writers/markdown-table.ts';
import type { Piece } from './doubts.ts';

export type Block = { line: Piece[] } | { rows: Piece[][][] };

const TABLE_ROW = /^\|.*\|$/;
const HEADER_RULE = /^\|(?: *:?-+:? *\|)+$/;
const CELL_WALL = /(?<!\\)\|/;

const textOf = (pieces: Piece[] = []): string => pieces.map(({ text }) => text).join('');

function split(pieces: Piece[], separator: string | RegExp): Piece[][] {
  const groups: Piece[][] = [[]];
  for (const piece of pieces) {
    for (const [index, text] of piece.text.split(separator).entries()) {
      if (index > 0) groups.push([]);
      if (text) groups[groups.length - 1].push({ ...piece, text });
    }
  }
  return groups;
}

function cellsOf(row: Piece[]): Piece[][] {
  return split(row, CELL_WALL)
    .slice(1, -1)
    .map((cell) => cell.map((piece) => ({ ...piece, text: unescapeCell(piece.text) })));
}

/** Lines, and the Markdown tables among them. No other markup is interpreted, since the text is not ours. */
export function arrange(pieces: Piece[]): Block[] {
  const lines = split(pieces, '\n');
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
