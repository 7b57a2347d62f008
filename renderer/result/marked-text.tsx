import type { ComponentChildren, VNode } from 'preact';
import { useShell } from '../shell.ts';
import type { Block, DrawnCell, Piece } from './blocks.ts';
import type { Pointing } from './pointing.ts';

/** The read text, with its tables drawn and its doubtful words marked. */
export function MarkedText({
  blocks,
  isProse,
  pointing,
}: {
  blocks: Block[];
  isProse: boolean;
  pointing: Pointing;
}): VNode {
  const words = useShell().words.result;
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
  const row = (cells: DrawnCell[], index: number): VNode => {
    const Cell = index === 0 ? 'th' : 'td';
    return (
      <tr key={index}>
        {cells.map(({ pieces, rowSpan, columnSpan }, place) => (
          <Cell key={place} rowSpan={rowSpan} colSpan={columnSpan}>
            {marked(pieces)}
          </Cell>
        ))}
      </tr>
    );
  };
  return (
    <div class={isProse ? 'text prose' : 'text'}>
      {blocks.map((block, index) =>
        'line' in block ? (
          <div key={index}>{block.line.length > 0 ? marked(block.line) : <br />}</div>
        ) : (
          // One body, since a merged cell cannot reach out of a table's head.
          <table key={index}>
            <tbody>{block.rows.map(row)}</tbody>
          </table>
        ),
      )}
    </div>
  );
}
