import type { VNode } from 'preact';
import type { ReadingSummary } from '../../main/protocol/ipc-state.ts';
import type { Messages } from '../../main/protocol/messages/messages.ts';
import { call } from '../api.ts';
import { shortTime } from '../dates.ts';
import { useShell } from '../shell.ts';
import { useStored } from '../use-stored.ts';

function labelOf({ kind, depth, region, pageRange, focus, status }: ReadingSummary, words: Messages): string {
  return [
    kind === 'question' ? words.vision.asked : words.depths[depth],
    region && words.history.region,
    pageRange && words.result.onPages(pageRange),
    status !== 'done' && words.history[status],
    focus,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The readings of one source, under its entry. The list's arrow keys reach them. */
export function Readings({ id }: { id: string }): VNode {
  const {
    state: { language },
    words,
    view,
    navigate,
  } = useShell();
  const readings = useStored(() => call('listReadings', id), [id])?.value ?? [];
  return (
    <ul class="readings" aria-label={words.history.readings}>
      {readings.map((reading) => (
        <li key={reading.id}>
          <button
            class="reading"
            tabIndex={-1}
            aria-current={view.name === 'result' && view.id === reading.id}
            onClick={() => navigate({ name: 'result', id: reading.id })}
          >
            <span>{labelOf(reading, words)}</span>
            <time dateTime={reading.finishedAt}>{shortTime(reading.finishedAt, language)}</time>
          </button>
        </li>
      ))}
    </ul>
  );
}
