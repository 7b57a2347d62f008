/** Codex gets the MCP server and the skill. Its hooks are not told where a pasted image is. */
import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeFileSync } from 'atomically';
import type { Connection } from '../../supervisor/connection.ts';
import { ourServer, withOurServer, withoutOurServer } from './codex-config.ts';
import { type Installer, OUR_NAME } from './installer.ts';
import { launcherCommand, launcherFiles } from './launcher.ts';
import { type Files, filesUnder, OwnedFolder, textIfPresent } from './owned-folder.ts';

/** Codex starts a server with few variables, and Linux needs these for the clipboard and the keychain. */
const DESKTOP_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS'];

const configPath = (): string => resolve(process.env.CODEX_HOME || join(homedir(), '.codex'), 'config.toml');
const configText = (): string => textIfPresent(configPath()) ?? '';
const folder = (): OwnedFolder => new OwnedFolder(join(homedir(), '.agents', 'skills', OUR_NAME));

function skillFiles(connection: Connection): Files {
  return {
    ...filesUnder(join(connection.runtime.root, 'resources', 'plugin', 'skills', OUR_NAME)),
    ...launcherFiles(connection),
  };
}

/** Whatever else the user has added to the entry is theirs. */
function isConfigured(): boolean {
  const { command, args } = ourServer(configText()) ?? {};
  return isDeepStrictEqual({ command, args }, launcherCommand(folder().path, 'mcp'));
}

export const codex: Installer = {
  title: 'Codex',
  folder,
  state(connection) {
    const state = folder().state(skillFiles(connection));
    return state === 'installed' && !isConfigured() ? 'stale' : state;
  },
  install(connection) {
    const server = { ...launcherCommand(folder().path, 'mcp'), env_vars: DESKTOP_VARIABLES };
    const config = isConfigured() ? undefined : withOurServer(configText(), server);
    folder().write(connection.home.root, skillFiles(connection), [configPath()]);
    if (config) writeFileSync(configPath(), config);
    return [
      `Added the MCP server to ${configPath()}, and the skill in ${folder().path}.`,
      'Start a new Codex session, and give it the path of an image or ask it to read the clipboard.',
    ];
  },
  uninstall(connection) {
    if (ourServer(configText())) {
      const config = withoutOurServer(configText());
      if (config === '' && folder().record().created?.includes(configPath())) rmSync(configPath());
      else writeFileSync(configPath(), config);
    }
    folder().remove(skillFiles(connection));
  },
};
