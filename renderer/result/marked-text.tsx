import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useShell } from '../shell.ts';
import { arrange } from './blocks.ts';
import type { Piece } from './doubts.ts';
import type { Pointing } from './pointing.ts';

/** The read text, with its tables drawn and its doubtful words marked. */
export function MarkedText({
  pieces,
  isProse,
  pointing,
}: {
  pieces: Piece[];
  isProse: boolean;
  pointing: Pointing;
}): VNode {
  const words = useShell().words.result;
  const blocks = useMemo(() => arrange(pieces), [pieces]);
  const marked = (some: Piece[]): ComponentChildren =>
    some.map(({ text, doubt }, index) =>
      doubt ? (
        <mark key={index} title={words.confidence(Math.round(doubt.confidence * 100))} {...pointing.markOf(doubt)}>
          {text}
        </mark>
      ) : (
        text
      ),
    );
  const row = (cells: Piece[][], Cell: 'th' | 'td'): VNode => (
    <tr>
      {cells.map((cell, index) => (
        <Cell key={index}>{marked(cell)}</Cell>
      ))}
    </tr>
  );
  return (
    <div class={isProse ? 'text prose' : 'text'}>
      {blocks.map((block, index) =>
        'line' in block ? (
          <div key={index}>{block.line.length > 0 ? marked(block.line) : <br />}</div>
        ) : (
          <table key={index}>
            <thead>{row(block.rows[0], 'th')}</thead>
            <tbody>{block.rows.slice(1).map((cells) => row(cells, 'td'))}</tbody>
          </table>
        ),
      )}
    </div>
  );
}
