/** Finds the tables and code in Markdown: a model's answer, key data, a notebook, or a result of release 0.1. */
import type { Excerpt, ShownBlock, ShownCell, ShownTable } from '../../page/transcript.ts';

const TABLE_ROW = /^\|.*\|$/;
const HEADER_RULE = /^\|(?: *:?-+:? *\|)+$/;
const CELL_WALL = /(?<!\\)\|/;
const FENCE = /^`{3,}/;

interface Row extends Excerpt {
  text: string;
}

function cellsOf({ text, start }: Row, row: number): ShownCell[] {
  let at = start + 1;
  return text
    .split(CELL_WALL)
    .slice(1, -1)
    .map((padded, column) => {
      const from = at + padded.length - padded.trimStart().length;
      at += padded.length + 1;
      return { row, column, rowSpan: 1, columnSpan: 1, start: from, end: from + padded.trim().length };
    });
}

function tableOf(rows: Row[]): ShownTable {
  const cells = rows.flatMap(cellsOf);
  const columns = cells.reduce((most, { column }) => Math.max(most, column + 1), 0);
  return { kind: 'table', start: rows[0].start, end: rows[rows.length - 1].end, columns, cells, isEscaped: true };
}

/** No other markup is interpreted, since the text is not ours. */
export function blocksOfMarkdown(text: string): ShownBlock[] {
  let offset = 0;
  const rows = text.split('\n').map((row): Row => ({ text: row, start: offset, end: (offset += row.length + 1) - 1 }));
  const blocks: ShownBlock[] = [];
  let index = 0;
  function takeWhile(belongs: (row: string) => boolean): Row[] {
    const first = index;
    while (index < rows.length && belongs(rows[index].text)) index++;
    return rows.slice(first, index);
  }
  while (index < rows.length) {
    const row = rows[index++];
    const fence = FENCE.exec(row.text)?.[0];
    const last = blocks.at(-1);
    if (TABLE_ROW.test(row.text) && HEADER_RULE.test(rows[index]?.text ?? '')) {
      index++;
      blocks.push(tableOf([row, ...takeWhile((other) => TABLE_ROW.test(other))]));
    } else if (fence && !row.text.includes('`', fence.length)) {
      const code = takeWhile((other) => other !== fence);
      index++;
      if (code.length > 0) blocks.push({ kind: 'code', start: code[0].start, end: code[code.length - 1].end });
    } else if (row.text && last?.kind === 'lines' && last.end + 1 === row.start) last.end = row.end;
    else if (row.text) blocks.push({ kind: 'lines', start: row.start, end: row.end });
  }
  return blocks;
}
