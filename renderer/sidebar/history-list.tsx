import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { splitWhere } from '../../main/page/statistics.ts';
import type { HistoryEntry, Route } from '../../main/protocol/ipc-state.ts';
import { previewUrl } from '../../main/protocol/ipc.ts';
import { explain } from '../../main/protocol/messages/messages.ts';
import { call } from '../api.ts';
import { Icon } from '../controls/icon.tsx';
import { dayName, shortTime, timeOfDay } from '../dates.ts';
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
  const { id, title, pinned, status, depth, region, finishedAt, excerpt, error, readingIds } = entry;
  const isOpen = isShown(entry, view);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => void (isOpen && button.current?.scrollIntoView({ block: 'nearest' })), [isOpen, pinned]);
  // An entry that is named by its first line goes on with the next.
  const rest = (excerpt.startsWith(title) && excerpt.slice(title.length).trim()) || excerpt;
  return (
    <li>
      <button
        ref={button}
        class="entry"
        tabIndex={isTabStop ? 0 : -1}
        aria-current={isOpen}
        onClick={() => navigate({ name: 'result', id, search: entry.found })}
      >
        <Thumbnail key={id} entry={entry} />
        <span class="entry-name" title={title}>
          {title}
        </span>
        <span class="entry-excerpt">
          {status !== 'done' && <b class={status}>{words.history[status]} · </b>}
          {status === 'done' && depth !== 'ocr' && (
            <b>{entry.kind === 'question' ? words.vision.asked : words.depths[depth]} · </b>
          )}
          {region && <b>{words.history.region} · </b>}
          {rest || (error ? explain(error, language).message : words.result.noText)}
        </span>
        <time dateTime={finishedAt}>{(pinned ? shortTime : timeOfDay)(finishedAt, language)}</time>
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
  const { state, words, view } = useShell();
  const [query, setQuery] = useState({ search, limit: PAGE_SIZE });
  useEffect(() => {
    const pause = search ? TYPING_PAUSE_MS : 0;
    const timer = setTimeout(() => search !== query.search && setQuery({ search, limit: PAGE_SIZE }), pause);
    return () => clearTimeout(timer);
  }, [search]);
  const entries = useStored(() => call('listHistory', query), [query])?.value;

  if (!entries) return null;
  if (entries.length === 0) return <p class="nothing">{query.search ? words.history.noMatch : words.history.empty}</p>;
  const tabStop = entries.find((entry) => isShown(entry, view)) ?? entries[0];
  const groupOf = ({ pinned, finishedAt }: HistoryEntry): string =>
    pinned ? words.entry.pinned : dayName(finishedAt, state.language, words.entry);
  return (
    <>
      <div onKeyDown={moveWithArrows}>
        {splitWhere(entries, (a, b) => groupOf(a) !== groupOf(b)).map((group) => (
          <div key={groupOf(group[0])}>
            <h2 class="day">{groupOf(group[0])}</h2>
            <ul>
              {group.map((entry) => (
                <Entry key={entry.key} entry={entry} isTabStop={entry === tabStop} />
              ))}
            </ul>
          </div>
        ))}
      </div>
      {entries.filter(({ pinned }) => !pinned).length >= query.limit && (
        <button class="button plain more" onClick={() => setQuery({ ...query, limit: query.limit + PAGE_SIZE })}>
          {words.history.more}
        </button>
      )}
    </>
  );
}
