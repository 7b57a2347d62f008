import { app, clipboard } from 'electron';
import {
  AGENT_CLIENTS,
  clientState,
  installClient,
  INSTALLERS,
  mcpEntry,
  uninstallClient,
} from '../../agents/install/clients.ts';
import { commandState, installCommand, uninstallCommand } from '../../agents/install/command.ts';
import { parseChoice } from '../../protocol/field-values.ts';
import type { Connection } from '../../supervisor/connection.ts';
import type { Handlers } from './gate.ts';

type AgentHandlers = Pick<Handlers, 'getAgents' | 'setAgentInstalled' | 'setCommandInstalled' | 'copyMcpEntry'>;

export function agentHandlers(connection: Connection): AgentHandlers {
  return {
    getAgents: () => ({
      clients: AGENT_CLIENTS.map((name) => ({
        name,
        title: INSTALLERS[name].title,
        state: clientState(connection, name),
      })),
      command: app.isPackaged ? commandState(connection) : undefined,
    }),
    setAgentInstalled: ({ name, installed }) => {
      (installed ? installClient : uninstallClient)(connection, parseChoice(name, AGENT_CLIENTS));
    },
    setCommandInstalled: (installed) => {
      (installed ? installCommand : uninstallCommand)(connection);
    },
    copyMcpEntry: () => clipboard.writeText(mcpEntry(connection)),
  };
}
