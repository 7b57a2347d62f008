import type { Connection } from '../../supervisor/connection.ts';
import type { InstallState, OwnedFolder } from './owned-folder.ts';

export const AGENT_CLIENTS = ['claude-code', 'codex'] as const;
export type AgentClient = (typeof AGENT_CLIENTS)[number];

/** The name of the plugin, the skill and the MCP server in every client. */
export const OUR_NAME = 'sightbridge';

export interface Installer {
  title: string;
  folder(): OwnedFolder;
  state(connection: Connection): InstallState;
  /** Gives what to tell the user. */
  install(connection: Connection): string[];
  uninstall(connection: Connection): void;
}
