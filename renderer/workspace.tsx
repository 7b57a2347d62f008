import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ReadOptions, Started } from '../main/protocol/ipc.ts';
import { call } from './api.ts';
import { Icon } from './controls/icon.tsx';
import { Problem } from './controls/problem.tsx';
import { Home } from './home/home.tsx';
import { Welcome } from './home/welcome.tsx';
import { ResultView } from './result/result-view.tsx';
import { SettingsView } from './settings/settings-view.tsx';
import { useShell } from './shell.ts';
import { readDroppedFiles, useFileDrop } from './use-file-drop.ts';
import { useShortcuts } from './use-shortcuts.ts';

function Banners(): VNode {
  const {
    state: { settingsProblem, hotkeyProblem, bridge },
    words,
    report,
  } = useShell();
  const isDown = bridge.phase === 'down' || bridge.phase === 'stopped';
  return (
    <div class="banners" role="alert">
      {settingsProblem && <Problem failure={settingsProblem} />}
      {hotkeyProblem && <Problem failure={hotkeyProblem} tone="caution" />}
      {isDown && (
        <Problem failure={bridge.failure ?? { code: '', message: words.activity.down, fix: '' }}>
          <button class="button" onClick={() => report(call('startBridge'))}>
            {words.common.startBridge}
          </button>
        </Problem>
      )}
    </div>
  );
}

/** The main area, and the ways of giving it something to read, which work from every view. */
export function Workspace(): VNode {
  const {
    state: { settings, settingsProblem },
    words,
    view,
    navigate,
    follow,
  } = useShell();
  const [draft, setDraft] = useState<ReadOptions>({ depth: settings.depth });
  useEffect(() => setDraft((last) => ({ ...last, depth: settings.depth })), [settings.depth]);

  // A focus or page range that is out of sight must not apply.
  const options = view.name === 'home' ? draft : { depth: draft.depth };
  function begin(starting: Promise<Started>): void {
    follow(
      starting.then((started) => {
        // Pages and focus belong to one reading.
        if (started.ids.length > 0) setDraft(({ depth }) => ({ depth }));
        return started;
      }),
    );
  }
  const open = (): void => begin(call('openFiles', options));
  const paste = (): void => begin(call('readClipboard', options));
  const isDragging = useFileDrop((files) => begin(readDroppedFiles(files, options)));
  const searchHistory = (): void => document.querySelector<HTMLInputElement>('#search')?.select();
  useShortcuts({
    'o': open,
    'v': paste,
    'n': () => navigate({ name: 'home' }),
    ',': () => navigate({ name: 'settings' }),
    'k': searchHistory,
    // A result that is on show has a search of its own.
    'f': () => !document.querySelector('.text-pane') && searchHistory(),
    'w': () => window.close(),
  });

  const isFirstRun = !settings.firstRunDone && !settingsProblem;
  return (
    <main class="workspace">
      <Banners />
      {view.name === 'home' &&
        (isFirstRun ? <Welcome /> : <Home options={draft} onOptions={setDraft} onOpen={open} onPaste={paste} />)}
      {view.name === 'result' && <ResultView id={view.id} search={view.search} />}
      {view.name === 'settings' && <SettingsView />}
      {isDragging && (
        <div class="drop-veil">
          <Icon name="drop" />
          {words.home.dropNow}
        </div>
      )}
    </main>
  );
}
