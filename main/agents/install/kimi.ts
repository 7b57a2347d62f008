/** Kimi Code, and the Python Kimi CLI that it replaces, for those who still have that. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Installer } from './installer.ts';
import { jsonSettings } from './json-settings.ts';
import { inFolder, placeFrom } from './mcp-clients.ts';
import { mcpInstaller } from './mcp-installer.ts';

const format = jsonSettings('mcpServers', 'plain');
const olderRoot = (): string => placeFrom('KIMI_SHARE_DIR', homedir(), '.kimi');

const kimiCode = mcpInstaller({
  title: 'Kimi Code',
  ...inFolder(() => placeFrom('KIMI_CODE_HOME', homedir(), '.kimi-code'), 'mcp.json'),
  format,
});
const kimiCli = mcpInstaller({ title: 'Kimi CLI', ...inFolder(olderRoot, 'mcp.json'), format });

export const kimi: Installer = {
  ...kimiCode,
  install: (connection) => [
    ...(existsSync(olderRoot()) ? kimiCli.install(connection) : []),
    ...kimiCode.install(connection),
  ],
  uninstall(connection) {
    kimiCli.uninstall(connection);
    kimiCode.uninstall(connection);
  },
};
