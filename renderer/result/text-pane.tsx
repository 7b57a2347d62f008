import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { DEPTHS } from '../../main/protocol/request.ts';
import type { PageResult, Result } from '../../main/protocol/result.ts';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { markDoubts } from './doubts.ts';
import type { Pointing } from './panes.tsx';
import type { ReadAgain } from './result-view.tsx';

interface Props {
  result: Result;
  text: string;
  /** Those that the text comes from. */
  pages: PageResult[];
  pointing: Pointing;
  readAgain: ReadAgain;
}

export function TextPane({ result: { depth, source }, text, pages, pointing, readAgain }: Props): VNode {
  const { words } = useShell();
  const pieces = useMemo(() => markDoubts(text, pages.flatMap(({ lines = [] }) => lines)), [text, pages[0]]);
  const doubts = pieces.filter(({ doubt }) => doubt).length;
  const pageError = pages.length === 1 ? pages[0].error : undefined;
  return (
    <section class="pane" aria-label={words.result.text}>
      <div class="pane-bar">
        {source ? (
          // Buttons and not radios, because an arrow key must not start a reading.
          <div class="segmented" role="group" aria-label={words.result.readAgain}>
            {DEPTHS.map((choice) => (
              <button key={choice} title={words.depthHints[choice]} aria-pressed={choice === depth} onClick={() => choice !== depth && readAgain({ depth: choice })}>
                {words.depths[choice]}
              </button>
            ))}
          </div>
        ) : <h2>{words.result.text}</h2>}
      </div>
      <div class="pane-body" tabIndex={0} key={pages[0]?.number}>
        {!text && (pageError ? <Problem failure={pageError} /> : <p class="nothing">{words.result.noText}</p>)}
        <pre class={depth === 'summary' ? 'text prose' : 'text'}>
          {pieces.map(({ text: piece, doubt }, index) => (doubt ? (
            <mark
              key={index}
              class={doubt === pointing.word ? 'pointed' : undefined}
              title={words.result.confidence(Math.round(doubt.confidence * 100))}
              onMouseEnter={() => pointing.point(doubt)}
              onMouseLeave={() => pointing.point(undefined)}
            >
              {piece}
            </mark>
          ) : piece))}
        </pre>
      </div>
      <p class="pane-foot">
        <span>{words.result.size(text.length)}</span>
        {doubts > 0 && <span class="doubt-count">{words.result.doubts(doubts)}</span>}
      </p>
    </section>
  );
}
