import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { HistoryEntry, Route } from '../../main/protocol/ipc-state.ts';
import { previewUrl } from '../../main/protocol/ipc.ts';
import { explain } from '../../main/protocol/messages/messages.ts';
import { call } from '../api.ts';
import { Icon } from '../controls/icon.tsx';
import { shortTime } from '../dates.ts';
import { useShell } from '../shell.ts';
import { useStored } from '../use-stored.ts';
import { Readings } from './readings.tsx';

const PAGE_SIZE = 40;
/** A search may open every result, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 180;
const STEPS: Record<string, number | undefined> = { ArrowDown: 1, ArrowUp: -1 };

const isShown = ({ readingIds }: HistoryEntry, view: Route): boolean =>
  view.name === 'result' && readingIds.includes(view.id);

function Thumbnail({ entry: { id, firstPage, status } }: { entry: HistoryEntry }): VNode {
  const [isMissing, setMissing] = useState(false);
  return (
    <span class="thumbnail">
      {firstPage && !isMissing ? (
        <img
          src={previewUrl(id, firstPage, 'thumbnail')}
          alt=""
          loading="lazy"
          draggable={false}
          onError={() => setMissing(true)}
        />
      ) : (
        <Icon name={status === 'failed' ? 'alert' : 'file'} />
      )}
    </span>
  );
}

function Entry({ entry, isTabStop }: { entry: HistoryEntry; isTabStop: boolean }): VNode {
  const {
    state: { language },
    words,
    view,
    navigate,
  } = useShell();
  const { id, name, status, depth, region, finishedAt, excerpt, error, readingIds } = entry;
  const isOpen = isShown(entry, view);
  return (
    <li>
      <button
        class="entry"
        tabIndex={isTabStop ? 0 : -1}
        aria-current={isOpen}
        onClick={() => navigate({ name: 'result', id })}
      >
        <Thumbnail key={id} entry={entry} />
        <span class="entry-name">{name}</span>
        <time dateTime={finishedAt}>{shortTime(finishedAt, language)}</time>
        <span class="entry-excerpt">
          {status !== 'done' && <b class={status}>{words.history[status]} · </b>}
          {status === 'done' && depth !== 'ocr' && <b>{words.depths[depth]} · </b>}
          {region && <b>{words.history.region} · </b>}
          {excerpt || (error ? explain(error, language).message : words.result.noText)}
        </span>
      </button>
      {isOpen && readingIds.length > 1 && <Readings id={id} />}
    </li>
  );
}

/** The list is one stop for Tab, and the arrow keys move within it. */
function moveWithArrows(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const entries = [...(event.currentTarget as Element).querySelectorAll('button')];
  const next = entries[entries.indexOf(event.target as HTMLButtonElement) + step];
  next?.focus();
  next?.click();
}

export function HistoryList({ search }: { search: string }): VNode | null {
  const { words, view } = useShell();
  const [query, setQuery] = useState({ search, limit: PAGE_SIZE });
  useEffect(() => {
    const timer = setTimeout(() => search !== query.search && setQuery({ search, limit: PAGE_SIZE }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search]);
  const entries = useStored(() => call('listHistory', query), [query])?.value;

  if (!entries) return null;
  if (entries.length === 0) return <p class="nothing">{query.search ? words.history.noMatch : words.history.empty}</p>;
  const tabStop = entries.find((entry) => isShown(entry, view)) ?? entries[0];
  return (
    <>
      <ul onKeyDown={moveWithArrows}>
        {entries.map((entry) => (
          <Entry key={entry.key} entry={entry} isTabStop={entry === tabStop} />
        ))}
      </ul>
      {entries.length >= query.limit && (
        <button class="button plain more" onClick={() => setQuery({ ...query, limit: query.limit + PAGE_SIZE })}>
          {words.history.more}
        </button>
      )}
    </>
  );
}
