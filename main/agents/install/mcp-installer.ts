/** Installs into a client that takes an MCP server as an entry in its settings, and a skill as a folder. */
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeFileSync } from 'atomically';
import { attempt } from '../../exchange/files.ts';
import type { Connection } from '../../supervisor/connection.ts';
import { type Installer, OUR_NAME, resourceFiles } from './installer.ts';
import { launcherCommand, launcherFiles } from './launcher.ts';
import { type Files, OwnedFolder } from './owned-folder.ts';
import { type ServerEntry, type SettingsFormat, UnusableSettings } from './settings-format.ts';

export interface McpClient {
  title: string;
  /** The folder that holds the client's `skills`. */
  root(): string;
  settingsPath(): string;
  format: SettingsFormat;
  /** The keys of the entry that start the launcher, where they are not `command` and `args`. */
  start?(launcher: ReturnType<typeof launcherCommand>, folder: string): ServerEntry;
  /** Further keys of a new entry, which the user may change. */
  defaults?: ServerEntry;
  /** What to write besides the skill and the launcher, which are in `folder`. */
  files?(connection: Connection, folder: string): Files;
  firstStep?: string;
}

const ASK_FOR_IT = 'give it the path of an image or ask it to read the clipboard';

/** Another encoding would not survive being written back. */
function readSettings(path: string): string {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new UnusableSettings('is not UTF-8 text', 'Save it as UTF-8');
}

export function mcpInstaller(client: McpClient): Installer {
  const { title, format, settingsPath } = client;
  const folder = (): OwnedFolder => new OwnedFolder(join(client.root(), 'skills', OUR_NAME));
  const files = (connection: Connection): Files => ({
    ...resourceFiles(connection, 'plugin', 'skills', OUR_NAME),
    ...launcherFiles(connection),
    ...client.files?.(connection, folder().path),
  });

  function withSettings<Value>(use: (text: string) => Value): Value {
    try {
      return use(readSettings(settingsPath()));
    } catch (error) {
      throw error instanceof UnusableSettings ? error.in(settingsPath()) : error;
    }
  }

  function startKeys(): ServerEntry {
    const launcher = launcherCommand(folder().path, 'mcp');
    return client.start?.(launcher, folder().path) ?? { ...launcher };
  }

  /** Whatever else the user has added to the entry is theirs. */
  function isConfigured(text: string): boolean {
    const entry = format.ourServer(text);
    return Object.entries(startKeys()).every(([key, value]) => isDeepStrictEqual(entry?.[key], value));
  }

  return {
    title,
    folder,
    state(connection) {
      const state = folder().state(files(connection));
      return state === 'installed' && !attempt(() => withSettings(isConfigured)) ? 'stale' : state;
    },
    install(connection) {
      const [edited, addedLevels] = withSettings((text) => [
        isConfigured(text) ? undefined : format.withOurServer(text, startKeys(), client.defaults),
        format.missingLevels?.(text),
      ]);
      folder().write(connection.home.root, files(connection), [settingsPath()], addedLevels);
      if (edited) writeFileSync(settingsPath(), edited);
      return [
        `Added the MCP server to ${settingsPath()}, and the skill in ${folder().path}.`,
        `Start a new ${title} session, and ${client.firstStep ?? ASK_FOR_IT}.`,
      ];
    },
    uninstall(connection) {
      const { created, addedLevels } = folder().record();
      const edited = withSettings((text) => format.ourServer(text) && format.withoutOurServer(text, addedLevels));
      if (edited === '' && created?.includes(settingsPath())) rmSync(settingsPath());
      else if (edited !== undefined) writeFileSync(settingsPath(), edited);
      folder().remove(files(connection));
    },
    wasTakenOut: () => withSettings((text) => !format.ourServer(text)),
    obstacle() {
      const refusal = withSettings((text) => format.clientRefusal?.(text));
      if (!refusal) return undefined;
      return { message: `${title} cannot read ${settingsPath()}: ${refusal}.`, fix: 'Take that out of the file.' };
    },
  };
}
