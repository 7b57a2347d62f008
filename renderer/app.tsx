import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { toFailure } from '../main/protocol/errors.ts';
import type { AppState, Route } from '../main/protocol/ipc-state.ts';
import { MESSAGES } from '../main/protocol/messages/messages.ts';
import { call, events } from './api.ts';
import { Toasts, useToasts } from './controls/toasts.tsx';
import { type Shell, ShellContext } from './shell.ts';
import { Sidebar } from './sidebar/sidebar.tsx';
import { Workspace } from './workspace.tsx';

export function App({ firstView }: { firstView: Route }): VNode | null {
  const [state, setState] = useState<AppState>();
  const [view, navigate] = useState(firstView);
  const [search, setSearch] = useState('');
  const { toasts, addToast, removeToast } = useToasts();

  useLayoutEffect(() => events.state(setState), []);
  useLayoutEffect(() => events.navigate(navigate), []);
  useLayoutEffect(() => void call('getState').then(setState), []);
  useEffect(() => {
    if (state) document.documentElement.lang = state.language;
  }, [state?.language]);
  if (!state) return null;

  const report: Shell['report'] = (action, confirmation) => {
    action.then(
      () => confirmation && addToast({ confirmation }),
      (error: unknown) => addToast({ failure: toFailure(error) }),
    );
  };
  const shell: Shell = {
    state,
    words: MESSAGES[state.language],
    view,
    navigate,
    report,
    change: (changes) => report(call('changeSettings', changes)),
    follow: (starting) =>
      report(
        starting.then(({ ids, failures }) => {
          for (const failure of failures) addToast({ failure });
          if (ids.length === 0) return;
          // The search would hide the new entries, and with them any that fail.
          setSearch('');
          navigate({ name: 'result', id: ids[0] });
          if (!state.settings.firstRunDone && !state.settingsProblem) shell.change({ firstRunDone: true });
        }),
      ),
  };

  return (
    <ShellContext.Provider value={shell}>
      <Sidebar search={search} onSearch={setSearch} />
      <Workspace />
      <Toasts toasts={toasts} onDismiss={removeToast} />
    </ShellContext.Provider>
  );
}
