import { useState } from 'preact/hooks';

/** A full page of small print. A longer text is drawn as it is scrolled to. */
const CHARACTERS_AT_ONCE = 12_000;

/** What the window asks for: a page, counted from 0, and so much of the text that is shown with it. */
export interface Paging {
  page: number;
  characters: number;
  turnTo(page: number): void;
  /** Has the text drawn well past an offset. */
  reach(offset: number): void;
}

export function usePaging(): Paging {
  const [page, turnTo] = useState(0);
  const [characters, setCharacters] = useState(CHARACTERS_AT_ONCE);
  const reach = (offset: number): void => setCharacters((most) => (offset < most ? most : offset + CHARACTERS_AT_ONCE));
  return { page, characters, turnTo, reach };
}
