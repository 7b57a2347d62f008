/** Installing into agent clients, for the command line and the window alike. */
import { join } from 'node:path';
import { SightbridgeError, toFailure } from '../../protocol/errors.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { claudeCode } from './claude-code.ts';
import { commandState, installCommand } from './command.ts';
import { type AgentClient, type Installer, OUR_NAME } from './installer.ts';
import { kimi } from './kimi.ts';
import { launcherCommand, launcherFiles, launcherServes } from './launcher.ts';
import { cline, codex, cursor, gemini, qwenCode } from './mcp-clients.ts';
import { opencode } from './opencode.ts';
import { type InstallState, OwnedFolder } from './owned-folder.ts';

export { AGENT_CLIENTS, type AgentClient } from './installer.ts';

export const INSTALLERS: Record<AgentClient, Installer> = {
  'claude-code': claudeCode,
  codex,
  opencode,
  cursor,
  cline,
  'qwen-code': qwenCode,
  gemini,
  kimi,
};

/** The usual advice for a folder that cannot be written is about Sightbridge's home, and this is the client's. */
function inClientFolder<Value>({ title }: Installer, change: () => Value): Value {
  try {
    return change();
  } catch (error) {
    const { code, message } = toFailure(error);
    throw code === 'not_writable'
      ? new SightbridgeError(code, message, `Make ${title}'s folder writable, then try again.`)
      : error;
  }
}

export function clientState(connection: Connection, client: AgentClient): InstallState {
  return INSTALLERS[client].state(connection);
}

export function installClient(connection: Connection, client: AgentClient): string[] {
  const installer = INSTALLERS[client];
  const told = inClientFolder(installer, () => installer.install(connection));
  const obstacle = installer.obstacle?.();
  return obstacle ? [...told, `Warning: ${obstacle.message} ${obstacle.fix}`] : told;
}

export function uninstallClient(connection: Connection, client: AgentClient): string[] {
  const installer = INSTALLERS[client];
  const wasInstalled = installer.folder().exists();
  inClientFolder(installer, () => installer.uninstall(connection));
  return [
    wasInstalled
      ? `Removed Sightbridge from ${installer.title}.`
      : `Sightbridge is not installed in ${installer.title}.`,
  ];
}

const sharedLauncher = ({ home }: Connection): OwnedFolder => new OwnedFolder(join(home.root, 'launcher'));

/** The entry for any other MCP client, as JSON. It writes the launcher that the entry names. */
export function mcpEntry(connection: Connection): string {
  const folder = sharedLauncher(connection);
  connection.home.prepare();
  folder.write(connection.home.root, launcherFiles(connection));
  return JSON.stringify({ mcpServers: { [OUR_NAME]: launcherCommand(folder.path, 'mcp') } }, undefined, 2);
}

/** Points whatever was installed for this home at this copy of Sightbridge, which may have moved or been upgraded. */
export function refreshInstalls(connection: Connection): void {
  const command = commandState(connection);
  if (command.installed && launcherServes(command.path, connection.home)) installCommand(connection);
  if (sharedLauncher(connection).state(launcherFiles(connection)) === 'stale') mcpEntry(connection);
  const failures: unknown[] = [];
  for (const installer of Object.values(INSTALLERS)) {
    if (installer.folder().record().home !== connection.home.root) continue;
    try {
      if (installer.state(connection) === 'stale' && !installer.wasTakenOut?.()) installer.install(connection);
    } catch (error) {
      // One client's damaged settings must not leave the others out of date.
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
