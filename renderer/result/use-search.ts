/** A search inside one result. */
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PlacedWords, ResultView } from '../../main/protocol/result-view.ts';
import { call } from '../api.ts';
import { useFetched } from '../use-stored.ts';
import { type Highlight, textPageOf, useScrollTo } from './use-checking.ts';

export interface Search {
  /** Undefined while the search is closed. */
  words?: string;
  /** Undefined until they are known. */
  matches?: PlacedWords[][];
  current: number;
  highlights: Highlight[];
  change(words?: string): void;
  step(direction: 1 | -1): void;
}

export function useSearch(view: ResultView, reveal: (words: PlacedWords) => void, first?: string): Search {
  const { id, revision } = view.overview;
  const [words, change] = useState(first);
  const [place, setPlace] = useState(0);
  const found = useFetched(
    async () => ({ words, matches: words?.trim() ? await call('findInResult', { id, search: words }) : undefined }),
    [words, revision],
  )?.value;
  const matches = found?.matches ?? [];
  const current = Math.min(place, matches.length - 1);
  const page = textPageOf(view);
  useScrollTo('.found.current', matches[current]?.[0], view);

  function goTo(index: number): void {
    setPlace(index);
    if (matches[index]) reveal(matches[index][0]);
  }
  useLayoutEffect(
    () =>
      goTo(
        Math.max(
          0,
          matches.findIndex(([part]) => part.page >= page),
        ),
      ),
    [found?.words],
  );

  return {
    words,
    matches: found?.matches,
    current,
    highlights: matches.flatMap((parts, index) =>
      parts
        .filter((part) => part.page === page)
        .map((part) => ({ ...part, class: index === current ? 'found current' : 'found' })),
    ),
    change,
    step: (direction) => goTo((current + direction + matches.length) % Math.max(1, matches.length)),
  };
}
