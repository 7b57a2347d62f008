import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Doubt, PageResult } from '../../main/protocol/page-result.ts';
import { DEPTHS } from '../../main/protocol/request.ts';
import type { Result } from '../../main/protocol/result.ts';
import { IconButton } from '../controls/icon.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { type Block, blocksOfElements, doubtsIn } from './blocks.ts';
import { markDoubts } from './doubts.ts';
import { blocksOfMarkdown } from './markdown-blocks.ts';
import { MarkedText } from './marked-text.tsx';
import { isSameDoubt, type Pointing } from './pointing.ts';
import type { ReadAgain } from './read-again.ts';

interface Props {
  result: Result;
  text: string;
  /** Those that the text comes from. */
  pages: PageResult[];
  pointing: Pointing;
  readAgain: ReadAgain;
}

function blocksOf(text: string, pages: PageResult[]): Block[] {
  const [page] = pages;
  // The tables of a notebook are Markdown that its author typed.
  const hasMarkdown = page?.elements?.some((element) => element.kind === 'text' && element.part === 'markdown');
  if (page?.elements && page.text === text && !hasMarkdown) return blocksOfElements(page.elements);
  return blocksOfMarkdown(
    markDoubts(
      text,
      pages.flatMap(({ lines = [] }) => lines),
    ),
  );
}

function DoubtStepper({ doubts, pointing }: { doubts: Doubt[]; pointing: Pointing }): VNode {
  const words = useShell().words.result;
  const at = doubts.findIndex((word) => isSameDoubt(word, pointing.word));
  return (
    <span class="pager">
      <span class="doubt-count">{words.doubts(doubts.length)}</span>
      <IconButton
        icon="left"
        label={words.previousDoubt}
        onClick={() => pointing.choose(doubts.at(Math.max(at, 0) - 1))}
      />
      <IconButton
        icon="right"
        label={words.nextDoubt}
        onClick={() => pointing.choose(doubts[(at + 1) % doubts.length])}
      />
    </span>
  );
}

export function TextPane({ result: { depth, source }, text, pages, pointing, readAgain }: Props): VNode {
  const { words } = useShell();
  const blocks = useMemo(() => blocksOf(text, pages), [text, pages[0]]);
  const doubts = doubtsIn(blocks);
  const pageError = pages.length === 1 ? pages[0].error : undefined;
  return (
    <section class="pane" aria-label={words.result.text}>
      <div class="pane-bar">
        {source ? (
          // Buttons and not radios, because an arrow key must not start a reading.
          <div class="segmented" role="group" aria-label={words.result.readAgain}>
            {DEPTHS.map((choice) => (
              <button
                key={choice}
                title={words.depthHints[choice]}
                aria-pressed={choice === depth}
                onClick={() => choice !== depth && readAgain({ depth: choice })}
              >
                {words.depths[choice]}
              </button>
            ))}
          </div>
        ) : (
          <h2>{words.result.text}</h2>
        )}
      </div>
      <div class="pane-body" tabIndex={0} key={pages[0]?.number}>
        {!text && (pageError ? <Problem failure={pageError} /> : <p class="nothing">{words.result.noText}</p>)}
        <MarkedText blocks={blocks} isProse={depth === 'summary'} pointing={pointing} />
      </div>
      <p class="pane-foot">
        <span>{words.result.size(text.length)}</span>
        {doubts.length > 0 && <DoubtStepper doubts={doubts} pointing={pointing} />}
      </p>
    </section>
  );
}
