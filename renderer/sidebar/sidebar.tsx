import type { VNode } from 'preact';
import { activityOf, type JobStatus } from '../../main/protocol/ipc-state.ts';
import { call } from '../api.ts';
import { Icon, IconButton } from '../controls/icon.tsx';
import { JobProgress } from '../controls/job-progress.tsx';
import { useShell } from '../shell.ts';
import { HistoryList } from './history-list.tsx';

function JobRow({ job }: { job: JobStatus }): VNode {
  const { words, report } = useShell();
  return (
    <li class="job">
      <div>
        <span class="entry-name">{job.name}</span>
        <JobProgress job={job} />
      </div>
      <IconButton
        icon="close"
        label={words.job.cancel(job.name)}
        disabled={job.cancelled}
        onClick={() => report(call('cancelJob', job.id))}
      />
    </li>
  );
}

export function Sidebar({ search, onSearch }: { search: string; onSearch(search: string): void }): VNode {
  const { state, words, view, navigate, report } = useShell();
  const activity = activityOf(state);
  return (
    <nav class="sidebar" aria-label={words.history.title}>
      <div class="brand">
        <img src="/icon.svg" alt="" draggable={false} />
        <span>Sightbridge</span>
      </div>
      <button class="button new" onClick={() => navigate({ name: 'home' })}>
        <Icon name="plus" />
        {words.history.newRead}
      </button>
      <div class="search">
        <Icon name="search" />
        <input
          id="search"
          type="search"
          aria-label={words.history.search}
          placeholder={words.history.search}
          value={search}
          onInput={(event) => onSearch(event.currentTarget.value)}
        />
      </div>
      <div class="entries">
        {state.jobs.length > 0 && (
          <ul>
            {state.jobs.map((job) => (
              <JobRow key={job.id} job={job} />
            ))}
          </ul>
        )}
        <HistoryList search={search} />
      </div>
      <div class="sidebar-foot">
        <span class={`activity ${activity}`} role="status">
          {words.activity[activity]}
        </span>
        {state.canRestoreImage && (
          <IconButton
            icon="undo"
            label={words.common.restoreImage}
            onClick={() => report(call('restoreImage'), words.common.copied)}
          />
        )}
        <IconButton
          icon="settings"
          label={words.common.settings}
          pressed={view.name === 'settings'}
          onClick={() => navigate({ name: 'settings' })}
        />
      </div>
    </nav>
  );
}
