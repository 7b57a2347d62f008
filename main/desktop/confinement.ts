/** Keeps Chromium, and the libraries under it, off the network and inside the home. */
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { app } from 'electron';
import { attempt, PRIVATE_FOLDER, writeAtomically } from '../exchange/files.ts';
import type { Home } from '../exchange/home.ts';
import { escapeMarkup } from '../protocol/fence.ts';

type Variables = Record<string, string | undefined>;

const OFFLINE_SWITCHES: [name: string, value?: string][] = [
  ['disable-background-networking'],
  ['disable-component-update'],
  ['disable-breakpad'],
  ['no-pings'],
  // Without this, Chromium searches the network for a proxy, as Windows tells it to by default.
  ['no-proxy-server'],
  ['host-resolver-rules', 'MAP * ~NOTFOUND'],
];

/** Gives the values that were replaced. */
function setVariables(variables: Variables): Variables {
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]));
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
  return before;
}

function withVariables<Value>(variables: Variables, work: () => Value): Value {
  const before = setVariables(variables);
  try {
    return work();
  } finally {
    setVariables(before);
  }
}

function stayOffline(): void {
  for (const [name, value] of OFFLINE_SWITCHES) {
    if (value) app.commandLine.appendSwitch(name, value);
    else app.commandLine.appendSwitch(name);
  }
  app.on('session-created', (session) => {
    // The spelling checker would download its dictionaries.
    session.setSpellCheckerEnabled(false);
    session.setSpellCheckerLanguages([]);
  });
}

/** Fontconfig writes its cache to the first folder that its settings name, so ours comes before the user's settings. */
function fontSettings(folder: string): string {
  const path = join(folder, 'fonts.conf');
  const usual =
    process.env.FONTCONFIG_FILE ?? join(process.env.FONTCONFIG_PATH?.split(':')[0] ?? '/etc/fonts', 'fonts.conf');
  const cache = `<cachedir>${escapeMarkup(join(folder, 'fontconfig'))}</cachedir>`;
  if (usual !== path)
    writeAtomically(
      path,
      `<fontconfig>${cache}<include ignore_missing="yes">${escapeMarkup(usual)}</include></fontconfig>\n`,
    );
  return path;
}

export class Confinement {
  readonly #folder: string;
  /** The user's own values of the variables that we set, for the processes that we start. */
  readonly usersVariables: Variables;

  /** Must be made before the app is ready. */
  constructor(home: Home) {
    const folder = home.app;
    this.#folder = folder;
    mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    for (const name of ['userData', 'sessionData', 'crashDumps', 'logs'] as const) app.setPath(name, folder);
    stayOffline();
    this.usersVariables =
      process.platform === 'linux'
        ? setVariables({ TMPDIR: folder, XDG_CACHE_HOME: folder, FONTCONFIG_FILE: fontSettings(folder) })
        : {};
  }

  /** One app runs for each home. Gives `false` where another does, which is then told of this start. */
  takeLock(): boolean {
    if (process.platform === 'win32') return app.requestSingleInstanceLock();
    // The lock is a socket in the temporary folder. Its path may have about 100 bytes, so it is a relative one.
    process.chdir(this.#folder);
    const isOurs = withVariables({ TMPDIR: '.', MAC_CHROMIUM_TMPDIR: '.' }, () => app.requestSingleInstanceLock());
    // File choosers start in the working folder, so we return to ours only for the socket's removal.
    attempt(() => process.chdir(homedir()));
    app.on('will-quit', () => attempt(() => process.chdir(this.#folder)));
    return isOurs;
  }

  /** For starting a program of the user's, whose files do not belong in our home. */
  asUser<Value>(start: () => Value): Value {
    return withVariables(this.usersVariables, start);
  }
}
