import { useEffect, useState } from 'preact/hooks';
import type { Doubt } from '../../main/protocol/page-result.ts';

interface MarkProps {
  class: string;
  onMouseEnter(): void;
  onMouseLeave(): void;
  onClick(): void;
}

/** The doubtful word that is being checked, in both panes: the one under the pointer, else the one chosen. */
export interface Pointing {
  word?: Doubt;
  choose(word?: Doubt): void;
  markOf(word: Doubt): MarkProps;
}

/** A doubt is listed both with its line and with its element. */
export function isSameDoubt(a: Doubt, b?: Doubt): boolean {
  return a.text === b?.text && a.box.x === b.box.x && a.box.y === b.box.y;
}

export function usePointing(onChoose: (word: Doubt) => void): Pointing {
  const [hovered, hover] = useState<Doubt>();
  const [chosen, setChosen] = useState<Doubt>();
  useEffect(() => {
    for (const mark of document.querySelectorAll('.doubt.pointed'))
      mark.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [chosen]);

  const pointed = hovered ?? chosen;
  function choose(word?: Doubt): void {
    hover(undefined);
    setChosen(word);
    if (word) onChoose(word);
  }
  return {
    word: pointed,
    choose,
    markOf: (word) => ({
      class: isSameDoubt(word, pointed) ? 'doubt pointed' : 'doubt',
      onMouseEnter: () => hover(word),
      onMouseLeave: () => hover(undefined),
      onClick: () => choose(isSameDoubt(word, chosen) ? undefined : word),
    }),
  };
}
