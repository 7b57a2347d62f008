import { join } from 'node:path';
import type { Connection } from '../../supervisor/connection.ts';
import { type Files, filesUnder, type InstallState, type OwnedFolder } from './owned-folder.ts';

export const AGENT_CLIENTS = [
  'claude-code',
  'codex',
  'opencode',
  'cursor',
  'cline',
  'qwen-code',
  'gemini',
  'kimi',
] as const;
export type AgentClient = (typeof AGENT_CLIENTS)[number];

/** The name of the plugin, the skill and the MCP server in every client. */
export const OUR_NAME = 'sightbridge';
export const HOOK_TIMEOUT_SECONDS = 120;
export const HOOK_ARGUMENTS = ['hook', '--timeout', String(HOOK_TIMEOUT_SECONDS)];

export interface Installer {
  title: string;
  folder(): OwnedFolder;
  state(connection: Connection): InstallState;
  /** Gives what to tell the user. */
  install(connection: Connection): string[];
  uninstall(connection: Connection): void;
  /** Whether the user has since removed our entry in the client, which only they should undo. */
  wasTakenOut?(): boolean;
  /** Why the client will not use an install that is in place. */
  obstacle?(): { message: string; fix: string } | undefined;
}

/** From the copy of Sightbridge that the install will run. */
export function resourceFiles({ runtime }: Connection, ...folder: string[]): Files {
  return filesUnder(join(runtime.root, 'resources', ...folder));
}
