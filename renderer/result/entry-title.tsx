import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Overview } from '../../main/protocol/result-view.ts';
import { call } from '../api.ts';
import { IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';

const LONGEST_TITLE = 200;

/** What an entry of the history is called, with the buttons that rename and pin it. */
export function EntryTitle({ result: { id, title, name, pinned } }: { result: Overview }): VNode {
  const {
    words: { entry: words },
    report,
  } = useShell();
  const [isRenaming, setRenaming] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => field.current?.select(), [isRenaming]);

  /** An empty title gives the entry its own again. */
  function finish(typed: string): void {
    setRenaming(false);
    if (typed.trim() !== title) report(call('changeEntry', { id, title: typed.trim() }));
  }

  function press(event: KeyboardEvent): void {
    const { key, isComposing } = event;
    if (isComposing || (key !== 'Enter' && key !== 'Escape')) return;
    event.preventDefault();
    if (key === 'Escape' && field.current) field.current.value = title;
    row.current?.querySelector('button')?.focus();
  }

  return (
    <div ref={row} class="entry-title">
      {isRenaming ? (
        <input
          ref={field}
          aria-label={words.name}
          maxLength={LONGEST_TITLE}
          defaultValue={title}
          onKeyDown={press}
          onBlur={(event) => finish(event.currentTarget.value)}
        />
      ) : (
        <h1 title={name}>{title}</h1>
      )}
      <IconButton icon="pencil" label={words.rename} onClick={() => setRenaming(true)} />
      <IconButton
        icon="pin"
        label={words.pin}
        pressed={pinned}
        onClick={() => report(call('changeEntry', { id, pinned: !pinned }))}
      />
    </div>
  );
}
