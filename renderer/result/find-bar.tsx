import type { RefObject, VNode } from 'preact';
import { MOST_MATCHES } from '../../main/protocol/result-view.ts';
import { IconButton } from '../controls/icon.tsx';
import { useShell } from '../shell.ts';
import type { Search } from './use-search.ts';

export function FindBar({ search, field }: { search: Search; field: RefObject<HTMLInputElement | null> }): VNode {
  const words = useShell().words.find;
  const { matches, current, step, change } = search;
  const count = matches?.length ?? 0;
  const place = count > 0 ? words.place(current + 1, count < MOST_MATCHES ? String(count) : `${count}+`) : words.none;
  return (
    <div class="find-bar" role="search" aria-label={words.title}>
      <input
        ref={field}
        aria-label={words.title}
        placeholder={words.title}
        maxLength={200}
        value={search.words}
        onInput={(event) => change(event.currentTarget.value)}
        // Enter also picks a candidate of a Chinese input method.
        onKeyDown={({ key, shiftKey, isComposing }) => key === 'Enter' && !isComposing && step(shiftKey ? -1 : 1)}
      />
      <span class="hint" role="status">
        {matches && place}
      </span>
      <IconButton icon="up" label={words.previous} disabled={count === 0} onClick={() => step(-1)} />
      <IconButton icon="down" label={words.next} disabled={count === 0} onClick={() => step(1)} />
      <IconButton icon="close" label={words.close} onClick={() => change(undefined)} />
    </div>
  );
}
