import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Excerpt } from '../../main/page/transcript.ts';
import { DEPTHS } from '../../main/protocol/request.ts';
import type { Overview, ResultView } from '../../main/protocol/result-view.ts';
import { call } from '../api.ts';
import { IconButton } from '../controls/icon.tsx';
import { Problem } from '../controls/problem.tsx';
import { useShell } from '../shell.ts';
import { useShortcuts } from '../use-shortcuts.ts';
import { FindBar } from './find-bar.tsx';
import { MarkedText } from './marked-text.tsx';
import type { ReadAgain } from './read-again.ts';
import { type Checking, textPageOf, useScrollTo } from './use-checking.ts';
import type { Search } from './use-search.ts';
import { cursorAfterKey, inOneLine, selectedExcerpt, wordFrom } from './word-cursor.ts';
import { WordEditor } from './word-editor.tsx';

interface Props {
  view: ResultView;
  checking: Checking;
  search: Search;
  /** Asks for the text past an offset. */
  onMore(offset: number): void;
  readAgain: ReadAgain;
  /** The pager, where no picture has it. */
  children: ComponentChildren;
}

function Depths({ result: { source, depth }, readAgain }: { result: Overview; readAgain: ReadAgain }): VNode {
  const { words } = useShell();
  if (!source) return <h2>{words.result.text}</h2>;
  return (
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
  );
}

function DoubtStepper({ checking: { doubts, step } }: { checking: Checking }): VNode {
  const words = useShell().words.result;
  return (
    <span class="pager">
      <span class="doubt-count">{words.doubts(doubts.length)}</span>
      <IconButton icon="left" label={words.previousDoubt} onClick={() => step(-1)} />
      <IconButton icon="right" label={words.nextDoubt} onClick={() => step(1)} />
    </span>
  );
}

/** Stands at the end of what is drawn, and asks for more as it comes near. */
function MoreText({ onReach }: { onReach(): void }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const options = { root: button.current?.parentElement, rootMargin: '100%' };
    const observer = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && onReach(), options);
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, []);
  return (
    <button ref={button} class="button plain" onClick={onReach}>
      {useShell().words.history.more}
    </button>
  );
}

export function TextPane({ view, checking, search, onMore, readAgain, children }: Props): VNode {
  const { words, report } = useShell();
  const { overview, shown } = view;
  const { text, length } = shown;
  const page = textPageOf(view);
  const body = useRef<HTMLDivElement>(null);
  const findField = useRef<HTMLInputElement>(null);
  const [cursor, setCursor] = useState<Excerpt>();
  const [searchesAsked, setSearchesAsked] = useState(0);
  useScrollTo('.cursor', cursor, view);
  useLayoutEffect(() => {
    setCursor(undefined);
    body.current?.scrollTo(0, 0);
  }, [page]);
  useLayoutEffect(() => setCursor((last) => last && wordFrom(text, last.start, 1)), [overview.revision]);
  // A search that came from the history leaves the focus there.
  useLayoutEffect(() => {
    if (searchesAsked === 0) return;
    if (findField.current) findField.current.select();
    else body.current?.focus({ preventScroll: true });
  }, [searchesAsked, search.words === undefined]);

  function openSearch(): void {
    search.change(search.words ?? '');
    setSearchesAsked(searchesAsked + 1);
  }
  useShortcuts({ f: openSearch });

  function correct(picked?: Excerpt): void {
    const excerpt = picked && inOneLine(text, picked);
    if (excerpt) checking.chooseExcerpt(excerpt);
  }

  function press(event: KeyboardEvent): void {
    const match = search.highlights.find((highlight) => highlight.class.includes('current'));
    const isInText = event.target === body.current;
    const moved = isInText ? cursorAfterKey(text, cursor ?? match, event) : undefined;
    if (moved) {
      getSelection()?.removeAllRanges();
      setCursor(moved);
    } else if (event.key === 'F2' || (isInText && event.key === 'Enter')) {
      correct(isInText ? (selectedExcerpt(text) ?? cursor ?? match) : match);
    } else {
      if (event.key === 'Escape' && !checking.chosen) setCursor(undefined);
      return;
    }
    event.preventDefault();
  }

  const cursors = cursor && !checking.chosen ? [{ ...cursor, page, class: 'cursor' }] : [];
  const pageError = overview.isPaged ? view.page?.error : undefined;
  return (
    <section class="pane text-pane" aria-label={words.result.text} onKeyDown={press}>
      <div class="pane-bar">
        <Depths result={overview} readAgain={readAgain} />
        <IconButton icon="search" label={words.find.title} onClick={openSearch} />
      </div>
      {search.words !== undefined && <FindBar search={search} field={findField} />}
      <div ref={body} class="pane-body" tabIndex={0} onDblClick={() => correct(selectedExcerpt(text))}>
        {!text && (pageError ? <Problem failure={pageError} /> : <p class="nothing">{words.result.noText}</p>)}
        <MarkedText
          shown={shown}
          isProse={overview.depth === 'summary'}
          highlights={[...checking.highlights, ...search.highlights, ...cursors]}
          checking={checking}
          onCopy={({ start }) => report(call('copyBlock', { id: overview.id, page, start }), words.common.copied)}
        />
        {text.length < length && <MoreText key={text.length} onReach={() => onMore(text.length)} />}
      </div>
      <div class="pane-foot">
        <span class="foot-note" aria-live="polite">
          {cursor ? words.correct.byKeys(text.slice(cursor.start, cursor.end)) : words.result.size(length)}
        </span>
        {children}
        {checking.doubts.length > 0 && <DoubtStepper checking={checking} />}
        {checking.doubts.length === 0 && text && !cursor && <span class="foot-note">{words.correct.howTo}</span>}
      </div>
      {checking.chosen && (
        <WordEditor
          key={`${page} ${checking.chosen.word.start} ${checking.chosen.word.end}`}
          view={view}
          chosen={checking.chosen}
          onClose={checking.close}
        />
      )}
    </section>
  );
}
