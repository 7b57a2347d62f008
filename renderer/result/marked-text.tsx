import type { ComponentChildren, VNode } from 'preact';
import {
  drawnRowsOf,
  type Excerpt,
  excerptsMeet,
  type ShownBlock,
  shownCellText,
  type ShownTable,
} from '../../main/page/transcript.ts';
import type { ShownText, ShownWord } from '../../main/protocol/result-view.ts';
import { IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import type { Checking, Highlight } from './use-checking.ts';

interface Props {
  shown: ShownText;
  isProse: boolean;
  highlights: Highlight[];
  checking: Checking;
  onCopy(block: ShownBlock): void;
}

interface WordProps {
  onMouseEnter?(): void;
  onMouseLeave?(): void;
  onClick?(): void;
}

export function propsOfWord(word: ShownWord | undefined, { hover, choose }: Checking): WordProps {
  if (!word) return {};
  return { onMouseEnter: () => hover(word), onMouseLeave: () => hover(undefined), onClick: () => choose(word) };
}

/** An excerpt, cut wherever a highlight starts or ends. */
function piecesOf({ start, end }: Excerpt, highlights: Highlight[]): (Excerpt & { under: Highlight[] })[] {
  const own = highlights.filter((highlight) => highlight.start < end && highlight.end > start);
  const inner = own.flatMap((highlight) => [highlight.start, highlight.end]).filter((at) => at > start && at < end);
  const cuts = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const piece = { start: cuts[index], end: to };
    return { ...piece, under: own.filter((highlight) => excerptsMeet(highlight, piece)) };
  });
}

/** The read text, with its tables drawn and its highlights marked. */
export function MarkedText({ shown: { text, blocks }, isProse, highlights, checking, onCopy }: Props): VNode {
  const { words } = useShell();

  function titleOf({ original, doubt }: ShownWord): string | undefined {
    if (original !== undefined) return words.correct.readAs(original);
    return doubt && words.result.confidence(Math.round(doubt.confidence * 100));
  }

  function marked(excerpt: Excerpt, table?: ShownTable): ComponentChildren {
    return piecesOf(excerpt, highlights).map(({ start, end, under }) => {
      const characters = table ? shownCellText(text.slice(start, end), table) : text.slice(start, end);
      if (under.length === 0) return characters;
      const word = under.find((highlight) => highlight.word)?.word;
      const classes = under.map((highlight) => highlight.class).join(' ');
      return (
        <mark key={start} class={classes} title={word && titleOf(word)} {...propsOfWord(word, checking)}>
          {characters}
        </mark>
      );
    });
  }

  function lines({ start, end }: Excerpt): VNode[] {
    let next = start;
    return text
      .slice(start, end)
      .split('\n')
      .map(({ length }) => {
        const line = { start: next, end: next + length };
        next = line.end + 1;
        return (
          <div key={line.start} class="line" data-start={line.start}>
            {length > 0 ? marked(line) : <br />}
          </div>
        );
      });
  }

  function drawn(table: ShownTable): VNode {
    return (
      // One body, since a merged cell cannot reach out of a table's head.
      <table>
        <tbody>
          {drawnRowsOf(table).map((cells, row) => {
            const Cell = row === 0 ? 'th' : 'td';
            return (
              <tr key={row}>
                {cells.map((cell, place) => (
                  <Cell key={place} rowSpan={cell?.rowSpan} colSpan={cell?.columnSpan} data-start={cell?.start}>
                    {cell && marked(cell, table)}
                  </Cell>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    );
  }

  return (
    <div class={isProse ? 'text prose' : 'text'}>
      {blocks.map((block, index) => (
        <div key={index}>
          {index > 0 && <br />}
          <div class={`block ${block.kind}`}>
            {block.kind !== 'lines' && (
              <IconButton icon="copy" label={words.copy[block.kind]} onClick={() => onCopy(block)} />
            )}
            {block.kind === 'table' ? drawn(block) : lines(block)}
          </div>
        </div>
      ))}
    </div>
  );
}
