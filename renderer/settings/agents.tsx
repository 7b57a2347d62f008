import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { AgentsState } from '../../main/protocol/ipc-state.ts';
import { call } from '../api.ts';
import { useShell } from '../shell.ts';
import { Group, Row } from './rows.tsx';

export function Agents(): VNode {
  const {
    words: { agents: words, common },
    report,
  } = useShell();
  const [{ clients, command }, setAgents] = useState<AgentsState>({ clients: [] });
  const refresh = (): void => report(call('getAgents').then(setAgents));
  useEffect(() => {
    refresh();
    // Someone who installs from a terminal comes back to the window afterwards.
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, []);

  const action = (label: string, subject: string, perform: () => Promise<void>): VNode => (
    <button class="button" aria-label={`${label}: ${subject}`} onClick={() => report(perform().finally(refresh))}>
      {label}
    </button>
  );
  return (
    <Group title={words.title}>
      {clients.map(({ name, title, state }) => {
        const label = { absent: words.install, stale: words.update, installed: words.uninstall }[state];
        return (
          <Row key={name} title={title} hint={words.states[state]}>
            {action(label, title, () => call('setAgentInstalled', { name, installed: state !== 'installed' }))}
          </Row>
        );
      })}
      <Row title={words.other} hint={words.otherHint}>
        <button class="button" onClick={() => report(call('copyMcpEntry'), common.copied)}>
          {words.copyEntry}
        </button>
      </Row>
      {command && (
        <Row title={words.command} hint={command.onPath ? command.path : words.notOnPath(command.path)}>
          {action(command.installed ? words.uninstall : words.install, words.command, () =>
            call('setCommandInstalled', !command.installed),
          )}
        </Row>
      )}
    </Group>
  );
}
