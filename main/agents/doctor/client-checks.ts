/** From an agent client's files, through the launcher, to Sightbridge. */
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import spawn from 'cross-spawn';
import { readJson } from '../../exchange/files.ts';
import { loadSettings } from '../../exchange/settings-file.ts';
import { messageOf } from '../../protocol/errors.ts';
import { VERSION } from '../../protocol/install.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { claudeConfigFolder } from '../install/claude-code.ts';
import { AGENT_CLIENTS, type AgentClient, INSTALLERS } from '../install/clients.ts';
import { OUR_NAME } from '../install/installer.ts';
import { launcherCommand } from '../install/launcher.ts';
import { isPluginActive } from '../policy.ts';
import { check, fault, type Finding, isOlder, note, ok, type Verdict } from './check.ts';

const MODS_SINCE = '2.1.287';
const VERSION_TIMEOUT_MS = 20_000;

interface ClaudeSettings {
  env?: { ANTHROPIC_BASE_URL?: string };
  disableAllHooks?: boolean;
  enabledPlugins?: Record<string, boolean>;
}

/** Asks for the tools as the client would, through the installed launcher. */
async function checkInstall(connection: Connection, client: AgentClient): Promise<Verdict> {
  const installer = INSTALLERS[client];
  const install = `Run \`sightbridge install ${client}\`.`;
  const obstacle = installer.obstacle?.();
  if (obstacle) return fault(obstacle.message, obstacle.fix);
  const isStale = installer.state(connection) === 'stale';
  const isFromOtherRelease = installer.folder().record().release !== VERSION;
  if (isStale && (!isFromOtherRelease || installer.wasTakenOut?.()))
    return fault('The install is changed, out of date, or made by another copy of Sightbridge.', install);
  const mcp = new Client({ name: 'sightbridge-doctor', version: VERSION });
  try {
    await mcp.connect(
      new StdioClientTransport({ ...launcherCommand(installer.folder().path, 'mcp'), stderr: 'ignore' }),
    );
    const serves = `its launcher serves ${(await mcp.listTools()).tools.length} tools`;
    return isStale
      ? note(`Installed by another release, and ${serves}.`, `To update it: ${install}`)
      : ok(`Installed, and ${serves}.`);
  } catch (error) {
    return fault(`Its launcher does not start (${messageOf(error)}).`, install);
  } finally {
    await mcp.close();
  }
}

function checkClaudeVersion(): Verdict {
  const { stdout } = spawn.sync('claude', ['--version'], { encoding: 'utf8', timeout: VERSION_TIMEOUT_MS });
  const version = /\d+\.\d+\.\d+/.exec(stdout ?? '')?.[0];
  if (!version)
    return note('`claude` is not on PATH, so its version is unknown.', `Make sure that it is ${MODS_SINCE} or later.`);
  return isOlder(version, MODS_SINCE)
    ? fault(`${version} is too old to withhold images.`, 'Run `claude update`.')
    : ok(version);
}

function checkClaudeSettings({ home }: Connection): Verdict {
  // The later file wins, and both win over the environment.
  const files = [
    join(claudeConfigFolder(), 'settings.json'),
    ...['settings.json', 'settings.local.json'].map((name) => join('.claude', name)),
  ];
  const stored = files.map((file) => ({ file, ...readJson<ClaudeSettings>(file) }));
  const hooks = stored.findLast(({ disableAllHooks }) => disableAllHooks !== undefined);
  if (hooks?.disableAllHooks)
    return fault(
      'All hooks are turned off, so images are sent unread.',
      `Remove "disableAllHooks" from ${hooks.file}.`,
    );
  const plugin = `${OUR_NAME}@skills-dir`;
  if (
    stored.map(({ enabledPlugins }) => enabledPlugins?.[plugin]).findLast((enabled) => enabled !== undefined) === false
  ) {
    return fault('The plugin is disabled.', `Run \`claude plugin enable ${plugin}\`.`);
  }
  const baseUrl = stored.map(({ env }) => env?.ANTHROPIC_BASE_URL).findLast(Boolean) ?? process.env.ANTHROPIC_BASE_URL;
  const { settings } = loadSettings(home);
  if (isPluginActive(settings, baseUrl)) return ok('The plugin reads images and withholds them from the model.');
  const cause =
    settings.agentPlugin === 'off' ? '`agentPlugin` is off' : "ANTHROPIC_BASE_URL is unset or Anthropic's own here";
  return note(
    `The plugin stands aside, because ${cause}.`,
    'If your model cannot see, run `sightbridge config set agentPlugin on`.',
  );
}

export async function* clientFindings(connection: Connection): AsyncGenerator<Finding> {
  const installed = AGENT_CLIENTS.filter((client) => INSTALLERS[client].folder().exists());
  for (const client of installed) {
    const { title } = INSTALLERS[client];
    yield check(title, () => checkInstall(connection, client));
    if (client !== 'claude-code') continue;
    yield check(`${title} version`, checkClaudeVersion);
    yield check(`${title} settings`, () => checkClaudeSettings(connection));
  }
  const others = AGENT_CLIENTS.filter((client) => !installed.includes(client));
  if (others.length === 0) return;
  const titles = others.map((client) => INSTALLERS[client].title).join(', ');
  const fix = `If you use one, run \`sightbridge install\` with its name: ${others.join(', ')}.`;
  yield { subject: titles, ...note('Not set up.', fix) };
}
