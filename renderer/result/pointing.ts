import { useEffect, useState } from 'preact/hooks';
import type { Word } from '../../main/protocol/reading.ts';

interface MarkProps {
  class: string;
  onMouseEnter(): void;
  onMouseLeave(): void;
  onClick(): void;
}

/** The doubtful word that is being checked, in both panes: the one under the pointer, else the one chosen. */
export interface Pointing {
  word?: Word;
  choose(word?: Word): void;
  markOf(word: Word): MarkProps;
}

export function usePointing(onChoose: (word: Word) => void): Pointing {
  const [hovered, hover] = useState<Word>();
  const [chosen, setChosen] = useState<Word>();
  useEffect(() => {
    for (const mark of document.querySelectorAll('.doubt.pointed'))
      mark.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [chosen]);

  const pointed = hovered ?? chosen;
  function choose(word?: Word): void {
    hover(undefined);
    setChosen(word);
    if (word) onChoose(word);
  }
  return {
    word: pointed,
    choose,
    markOf: (word) => ({
      class: word === pointed ? 'doubt pointed' : 'doubt',
      onMouseEnter: () => hover(word),
      onMouseLeave: () => hover(undefined),
      onClick: () => choose(word === chosen ? undefined : word),
    }),
  };
}
