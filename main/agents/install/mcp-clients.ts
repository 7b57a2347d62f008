/** Where each client that needs only the MCP server and the skill keeps them. */
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expandTilde } from '../../exchange/home.ts';
import { codexSettings } from './codex-config.ts';
import { jsonSettings } from './json-settings.ts';
import { type McpClient, mcpInstaller } from './mcp-installer.ts';

/** Codex starts a server with few variables, and Linux needs these for the clipboard and the keychain. */
const DESKTOP_VARIABLES = [
  'DISPLAY',
  'WAYLAND_DISPLAY',
  'XAUTHORITY',
  'XDG_RUNTIME_DIR',
  'DBUS_SESSION_BUS_ADDRESS',
  'WSL_DISTRO_NAME',
  'WSL_INTEROP',
];
/** Without one, Cline gives a server three seconds to start. */
const CLINE_TIMEOUT_SECONDS = 60;

/** The place that a client's own variable names, or else its usual one. */
export function placeFrom(variable: string, ...usual: string[]): string {
  return resolve(expandTilde(process.env[variable]?.trim() || join(...usual)));
}

/** For a client whose settings and skills are in one folder. */
export function inFolder(root: () => string, file: string): Pick<McpClient, 'root' | 'settingsPath'> {
  return { root, settingsPath: () => join(root(), file) };
}

export const codex = mcpInstaller({
  title: 'Codex',
  root: () => join(homedir(), '.agents'),
  settingsPath: () => join(placeFrom('CODEX_HOME', homedir(), '.codex'), 'config.toml'),
  format: codexSettings,
  defaults: { env_vars: DESKTOP_VARIABLES },
});

export const cursor = mcpInstaller({
  title: 'Cursor',
  ...inFolder(() => join(homedir(), '.cursor'), 'mcp.json'),
  format: jsonSettings('mcpServers', 'lenient'),
  defaults: { type: 'stdio' },
});

const clineRoot = (): string => placeFrom('CLINE_DIR', homedir(), '.cline');

export const cline = mcpInstaller({
  title: 'Cline',
  root: clineRoot,
  settingsPath: () =>
    placeFrom(
      'CLINE_MCP_SETTINGS_PATH',
      placeFrom('CLINE_DATA_DIR', clineRoot(), 'data'),
      'settings',
      'cline_mcp_settings.json',
    ),
  format: jsonSettings('mcpServers', 'plain'),
  // On Windows, Cline's command joins the arguments unquoted for a shell, and its editor extension quotes them. A
  // variable that cmd.exe expands carries a path with spaces through both.
  start({ command, args }, folder) {
    if (process.platform !== 'win32') return { command, args };
    return {
      command,
      args: args.map((argument) => (argument.endsWith('.cmd') ? '%SIGHTBRIDGE_LAUNCHER%' : argument)),
      env: { SIGHTBRIDGE_LAUNCHER: `"${join(folder, 'bin', 'sightbridge.cmd')}"` },
    };
  },
  defaults: { timeout: CLINE_TIMEOUT_SECONDS },
});

export const qwenCode = mcpInstaller({
  title: 'Qwen Code',
  ...inFolder(() => placeFrom('QWEN_HOME', homedir(), '.qwen'), 'settings.json'),
  format: jsonSettings('mcpServers', 'commented'),
});

export const gemini = mcpInstaller({
  title: 'Gemini CLI',
  ...inFolder(() => join(placeFrom('GEMINI_CLI_HOME', homedir()), '.gemini'), 'settings.json'),
  format: jsonSettings('mcpServers', 'commented'),
  // Gemini takes this variable for a secret and withholds it unless it is asked for. X11's clipboard needs it.
  defaults: process.platform === 'linux' ? { env: { XAUTHORITY: '$XAUTHORITY' } } : {},
});
