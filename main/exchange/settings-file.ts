import { mkdirSync } from 'node:fs';
import { basename } from 'node:path';
import { type Failure, messageOf, SightbridgeError } from '../protocol/errors.ts';
import { DEFAULT_SETTINGS, parseSettings, type Settings, SETTINGS_VERSION } from '../protocol/settings.ts';
import { readText, removeIfEmpty, retrying, unless, watchFolder, writeAtomically } from './files.ts';
import type { Home } from './home.ts';

const WATCH_SETTLE_MS = 30;

/** Gives only the line: the parser's own message quotes the file, where someone may have put a key. */
function describeSyntaxError(error: SyntaxError, text: string): string {
  const position = /position (\d+)/.exec(error.message)?.[1];
  return `It is not valid JSON${position ? `, at line ${text.slice(0, Number(position)).split('\n').length}` : ''}.`;
}

function readStored(home: Home): { stored: object; settings: Settings } {
  let text = '';
  try {
    text = readText(home.settingsFile) ?? '{}';
    const stored = JSON.parse(text) as object;
    return { stored, settings: parseSettings(stored) };
  } catch (error) {
    const cause = error instanceof SyntaxError ? describeSyntaxError(error, text) : messageOf(error);
    const message = `The settings file ${home.settingsFile} is damaged. ${cause}`;
    throw new SightbridgeError(
      'damaged_settings',
      message,
      'Mend or delete it. Until then the defaults apply, and nothing leaves this machine.',
    );
  }
}

/** A damaged file gives the defaults, which know no engine but the built-in one. */
export function loadSettings(home: Home): { settings: Settings; problem?: Failure } {
  try {
    return { settings: readStored(home).settings };
  } catch (error) {
    const { code, message, fix } = error as SightbridgeError;
    return { settings: DEFAULT_SETTINGS, problem: { code, message, fix } };
  }
}

/** Keeps keys that it does not know, and never writes over a damaged file. The app writes through electron-store. */
export function updateSettings(
  home: Home,
  change: (current: Settings) => Partial<Settings>,
  write = (stored: object): void =>
    writeAtomically(home.settingsFile, `${JSON.stringify(stored, null, 2)}\n`, { flush: true }),
): Settings {
  home.prepare();
  const lock = `${home.settingsFile}.lock`;
  // A write takes a millisecond, so a lock that outlasts the retries was left by a crash.
  // `proper-lockfile` makes the same folder, but merely loading it would put signal handlers into every client.
  unless(['EEXIST'], () => retrying(() => mkdirSync(lock), ['EEXIST']));
  try {
    const { stored, settings } = readStored(home);
    const changed = { version: SETTINGS_VERSION, ...stored, ...change(settings) };
    const checked = parseSettings(changed);
    write(changed);
    return checked;
  } finally {
    removeIfEmpty(lock);
  }
}

export function watchSettings(home: Home, listener: (loaded: ReturnType<typeof loadSettings>) => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const unwatch = watchFolder(home.root, (name) => {
    if (name !== null && name !== basename(home.settingsFile)) return;
    clearTimeout(timer);
    timer = setTimeout(() => listener(loadSettings(home)), WATCH_SETTLE_MS);
  });
  return () => {
    clearTimeout(timer);
    unwatch();
  };
}
