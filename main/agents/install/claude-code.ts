/** Claude Code loads a plugin from its skills folder, so none of its settings need to change. */
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { removeIfEmpty } from '../../exchange/files.ts';
import { VERSION } from '../../protocol/install.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { HOOK_ARGUMENTS, HOOK_TIMEOUT_SECONDS, type Installer, OUR_NAME, resourceFiles } from './installer.ts';
import { launcherCommand, launcherFiles } from './launcher.ts';
import { type Files, OwnedFolder } from './owned-folder.ts';

export function claudeConfigFolder(): string {
  return resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
}

const folder = (): OwnedFolder => new OwnedFolder(join(claudeConfigFolder(), 'skills', OUR_NAME));
const asJson = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

function pluginFiles(connection: Connection): Files {
  const { command, args } = launcherCommand(folder().path, ...HOOK_ARGUMENTS);
  const hooks = [{ type: 'command', command, args, timeout: HOOK_TIMEOUT_SECONDS }];
  return {
    ...resourceFiles(connection, 'plugin'),
    ...launcherFiles(connection),
    'hooks/hook-command.js':
      `export const HOOK_COMMAND = ${JSON.stringify([command, ...args])};\n` +
      `export const HOOK_TIMEOUT_MS = ${HOOK_TIMEOUT_SECONDS * 1000};\n`,
    'hooks/hooks.json': asJson({
      modules: ['./register.js'],
      hooks: {
        UserPromptSubmit: [{ hooks: hooks.map((hook) => ({ ...hook, statusMessage: 'Sightbridge is looking' })) }],
        PostToolUse: [{ matcher: '^(Read|Bash|PowerShell|mcp__.*)$', hooks }],
        PostToolUseFailure: [{ matcher: 'Read', hooks }],
      },
    }),
    '.mcp.json': asJson({ mcpServers: { [OUR_NAME]: { ...launcherCommand(folder().path, 'mcp'), alwaysLoad: true } } }),
    '.claude-plugin/plugin.json': asJson({
      name: OUR_NAME,
      version: VERSION,
      description: 'Gives images and scanned PDFs as text to a model that cannot see them',
      author: { name: 'The Sightbridge authors' },
    }),
  };
}

export const claudeCode: Installer = {
  title: 'Claude Code',
  folder,
  state: (connection) => folder().state(pluginFiles(connection)),
  install(connection) {
    folder().write(connection.home.root, pluginFiles(connection));
    return [
      `Installed the plugin in ${folder().path}.`,
      'Start a new Claude Code session, paste a screenshot and send it.',
      "With Anthropic's own models the plugin stands aside; `sightbridge config set agentPlugin on` forces it.",
    ];
  },
  uninstall(connection) {
    folder().remove(pluginFiles(connection));
    // The client makes this folder for each plugin whose hooks it runs.
    removeIfEmpty(join(claudeConfigFolder(), 'plugins', 'data', `${OUR_NAME}-skills-dir`));
  },
};
