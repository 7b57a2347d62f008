import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ResultView } from '../../main/protocol/result-view.ts';
import { call } from '../api.ts';
import { Icon, IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import { Loupe } from './loupe.tsx';
import type { ChosenWord } from './use-checking.ts';

interface Props {
  view: ResultView;
  chosen: ChosenWord;
  onClose(): void;
}

/** A word's pixels, its other likely readings, and a field to type over it. */
export function WordEditor({ view: { overview, page }, chosen, onClose }: Props): VNode {
  const {
    words: { correct: words, common },
    report,
  } = useShell();
  const { word, takesFocus } = chosen;
  const { original, doubt } = word;
  const [typed, setTyped] = useState(word.text);
  const form = useRef<HTMLFormElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const [own, opener] = [form.current, document.activeElement as HTMLElement | null];
    return () => {
      if (own?.contains(document.activeElement)) opener?.focus({ preventScroll: true });
    };
  }, []);
  useLayoutEffect(() => void (takesFocus && field.current?.select()), [chosen]);

  function correctTo(text: string): void {
    const { page: textPage, start, end, text: shown } = word;
    report(call('correctWord', { id: overview.id, page: textPage, start, end, shown, text }).then(onClose));
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (typed === word.text && original !== undefined) onClose();
    else correctTo(typed);
  }

  const others = doubt?.alternatives?.filter((text) => text !== word.text) ?? [];
  const read = [...(original ?? word.text)];
  const isConfirming = doubt && original === undefined && typed === word.text;
  return (
    <form ref={form} class="word-editor" aria-label={words.title} onSubmit={submit}>
      <Loupe id={overview.id} page={page} word={word} />
      <div class="buttons">
        <input
          ref={field}
          required
          pattern=".*\S.*"
          aria-label={words.field}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value.replaceAll('\t', ' '))}
        />
        <button class="button primary">{isConfirming ? words.confirm : words.apply}</button>
        <IconButton icon="close" label={common.cancel} onClick={onClose} />
      </div>
      {(others.length > 0 || original !== undefined) && (
        <div class="other-readings" role="group" aria-label={words.others}>
          {others.map((text) => (
            <button key={text} type="button" class="button" title={words.others} onClick={() => correctTo(text)}>
              <code>
                {[...text].map((character, at) => (character === read[at] ? character : <b key={at}>{character}</b>))}
              </code>
            </button>
          ))}
          {original !== undefined && (
            <button type="button" class="button plain" onClick={() => correctTo(original)}>
              <Icon name="undo" />
              {words.restore(original)}
            </button>
          )}
        </div>
      )}
    </form>
  );
}
