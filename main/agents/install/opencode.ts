/** OpenCode gets the MCP server and the skill, and a plugin that puts readings in place of images. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../exchange/files.ts';
import { HOOK_ARGUMENTS, HOOK_TIMEOUT_SECONDS, OUR_NAME, resourceFiles } from './installer.ts';
import { jsonSettings } from './json-settings.ts';
import { launcherCommand } from './launcher.ts';
import { placeFrom } from './mcp-clients.ts';
import { mcpInstaller } from './mcp-installer.ts';
import { textIfPresent } from './owned-folder.ts';

const format = jsonSettings('mcp', 'lenient');
/** The same on every system, Windows included. */
const root = (): string => join(placeFrom('XDG_CONFIG_HOME', homedir(), '.config'), 'opencode');

/** OpenCode merges both files, and the first wins. */
function settingsPath(): string {
  const paths = ['opencode.jsonc', 'opencode.json'].map((name) => join(root(), name));
  const holdsOurs = (path: string): unknown => attempt(() => format.ourServer(textIfPresent(path) ?? ''));
  return paths.find(holdsOurs) ?? paths.find(existsSync) ?? paths[1];
}

/** OpenCode loads each file in `plugins`, but no folder there. */
function loader(folder: string): string {
  const hook = { ...launcherCommand(folder, ...HOOK_ARGUMENTS), timeoutMs: HOOK_TIMEOUT_SECONDS * 1000 };
  return `// Written by \`sightbridge install opencode\`.
import { pluginUsing } from '../skills/${OUR_NAME}/plugin.mjs';

export const Sightbridge = pluginUsing(${JSON.stringify(hook)});
`;
}

export const opencode = mcpInstaller({
  title: 'OpenCode',
  root,
  settingsPath,
  format,
  start: ({ command, args }) => ({ type: 'local', command: [command, ...args] }),
  files: (connection, folder) => ({
    ...resourceFiles(connection, 'opencode'),
    [`../../plugins/${OUR_NAME}.js`]: loader(folder),
  }),
  firstStep: 'paste a screenshot: our plugin sends it as text',
});
