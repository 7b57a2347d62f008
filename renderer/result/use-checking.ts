/** Which words of a result are marked, and which one the user is looking at, in both panes. */
import { useEffect, useState } from 'preact/hooks';
import type { Excerpt } from '../../main/page/transcript.ts';
import type { PlacedWords, ResultView, ShownWord } from '../../main/protocol/result-view.ts';
import { call } from '../api.ts';
import { useShell } from '../shell.ts';
import { useFetched } from '../use-stored.ts';

export interface Highlight extends PlacedWords {
  class: string;
  /** Where a click opens it. */
  word?: ShownWord;
}

/** The word that is open for correcting. */
export interface ChosenWord {
  word: ShownWord;
  /** Someone who steps through the doubts by keyboard stays on the stepper. */
  takesFocus: boolean;
}

export interface Checking {
  highlights: Highlight[];
  doubts: ShownWord[];
  hovered?: ShownWord;
  chosen?: ChosenWord;
  hover(word?: ShownWord): void;
  choose(word: ShownWord): void;
  /** Opens words of the text that is on show. */
  chooseExcerpt(excerpt: Excerpt): void;
  close(): void;
  /** To the next doubt or the one before, on whichever page. */
  step(direction: 1 | -1): void;
}

const isAt = (a: PlacedWords, b?: PlacedWords): boolean => a.page === b?.page && a.start === b.start;

export const textPageOf = ({ overview, page }: ResultView): number => (overview.isPaged ? (page?.index ?? 0) : 0);

/** Scrolls to the marks that a selector finds, once the page and the part of the text that have them are drawn. */
export function useScrollTo(selector: string, target: Excerpt | undefined, view: ResultView): void {
  useEffect(() => {
    for (const mark of document.querySelectorAll(selector))
      mark.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [target, view.page?.index, target && view.shown.text.length > target.start]);
}

export function useChecking(view: ResultView, reveal: (words: PlacedWords) => void): Checking {
  const { report } = useShell();
  const { id, revision } = view.overview;
  const marked = useFetched(() => call('listMarkedWords', id), [revision])?.value ?? [];
  const [hovered, hover] = useState<ShownWord>();
  const [chosen, setChosen] = useState<ChosenWord>();
  const [last, setLast] = useState<ShownWord>();
  const page = textPageOf(view);
  const doubts = marked.filter(({ original }) => original === undefined);
  useScrollTo('.chosen', chosen?.word, view);

  function open(word: ShownWord, takesFocus: boolean): void {
    hover(undefined);
    setChosen({ word, takesFocus });
    setLast(word);
    reveal(word);
  }

  function step(direction: 1 | -1): void {
    const from = last?.page === page ? last.start : -direction * Infinity;
    const isAhead = (word: ShownWord): boolean => Math.sign(word.page - page || word.start - from) === direction;
    const next = direction > 0 ? (doubts.find(isAhead) ?? doubts.at(0)) : (doubts.findLast(isAhead) ?? doubts.at(-1));
    if (next) open(next, false);
  }

  const classOf = (word: ShownWord): string =>
    [
      marked.includes(word) && (word.original === undefined ? 'doubt' : 'corrected'),
      isAt(word, hovered ?? chosen?.word) && 'pointed',
      isAt(word, chosen?.word) && 'chosen',
    ]
      .filter(Boolean)
      .join(' ');
  const isPlain = chosen && !marked.some((word) => isAt(word, chosen.word));
  const onShow = [...marked, ...(isPlain ? [chosen.word] : [])].filter((word) => word.page === page);
  return {
    highlights: onShow.map((word) => ({ ...word, word, class: classOf(word) })),
    doubts,
    hovered: onShow.find((word) => word === hovered),
    chosen: chosen?.word.page === page ? chosen : undefined,
    hover,
    choose: (word) => open(word, true),
    chooseExcerpt: ({ start, end }) =>
      report(call('getWord', { id, page, start, end }).then((word) => open(word, true))),
    close: () => setChosen(undefined),
    step,
  };
}
