/**
 * The small script that clients call. Its path never changes, so a client's settings outlive a move or an upgrade of
 * Sightbridge: only the script is rewritten. Until then, it falls back on a Node or a Sightbridge on PATH.
 */
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import type { Home } from '../../exchange/home.ts';
import { entryPath } from '../../protocol/install.ts';
import type { Connection } from '../../supervisor/connection.ts';

export const LAUNCHER_MARK = 'Sightbridge launcher';
const ON_WINDOWS = process.platform === 'win32';
const GONE = 'Sightbridge has moved or been removed. Open the app once, or run: sightbridge doctor';

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

function shellScript({ home, runtime }: Connection): string {
  return `#!/bin/sh
# ${LAUNCHER_MARK}. Sightbridge rewrites this file when it moves.
home=${quoted(home.root)}
node=${quoted(runtime.node)}
entry=${quoted(entryPath(runtime, 'sightbridge'))}
export SIGHTBRIDGE_HOME="\${SIGHTBRIDGE_HOME:-$home}"
[ -x "$node" ] || node=node
[ -f "$entry" ] && exec "$node" "$entry" "$@"
IFS=:
for folder in $PATH; do
  other=$folder/sightbridge
  [ -f "$other" ] || continue
  { read -r line; read -r line; } <"$other"
  case $line in "# ${LAUNCHER_MARK}"*) ;; *) exec "$other" "$@" ;; esac
done
echo ${quoted(GONE)} >&2
exit 1
`;
}

const isAscii = (text: string): boolean => /^\p{ASCII}*$/u.test(text);

/** cmd.exe reads a script in the console's code page, but takes variables as they are, such as a Chinese user's folder. */
function batchPath(path: string): string {
  const literal = (text: string): string => text.replaceAll('%', '%%');
  const profile = homedir();
  const isUnderProfile = path.toLowerCase().startsWith(`${profile}${sep}`.toLowerCase());
  return isUnderProfile && !isAscii(profile) ? `%USERPROFILE%${literal(path.slice(profile.length))}` : literal(path);
}

/** A last resort, as a change of code page clears a Chinese console. Without its own input, chcp would swallow ours. */
function readAsUtf8(lines: string[]): string[] {
  return [
    `for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "codepage=%%p"`,
    'chcp 65001 <nul >nul',
    ...lines,
    'chcp %codepage% <nul >nul 2>nul',
  ];
}

function batchScript({ home, runtime }: Connection): string {
  const paths = [
    `if not defined SIGHTBRIDGE_HOME set "SIGHTBRIDGE_HOME=${batchPath(home.root)}"`,
    `set "node=${batchPath(runtime.node)}"`,
    `set "entry=${batchPath(entryPath(runtime, 'sightbridge'))}"`,
  ];
  return [
    '@echo off',
    `rem ${LAUNCHER_MARK}. Sightbridge rewrites this file when it moves.`,
    'setlocal DisableDelayedExpansion',
    ...(paths.every(isAscii) ? paths : readAsUtf8(paths)),
    'if not exist "%node%" set "node=node"',
    `if not exist "%entry%" (echo ${GONE} 1>&2 & exit /b 1)`,
    '"%node%" "%entry%" %*',
    '',
  ].join('\r\n');
}

/** By their paths inside an installed folder. Windows gets both, as agents run Git Bash there. */
export function launcherFiles(connection: Connection): Record<string, string> {
  return {
    'bin/sightbridge': shellScript(connection),
    ...(ON_WINDOWS && { 'bin/sightbridge.cmd': batchScript(connection) }),
  };
}

export function launcherServes(path: string, home: Home): boolean {
  return readFileSync(path, 'utf8').includes(`\nhome=${quoted(home.root)}\n`);
}

interface Command {
  command: string;
  args: string[];
}

const SPECIAL_TO_CMD = /[&^(),;=]/g;

/**
 * A client quotes an argument only if it has a space; otherwise carets must guard it. cmd.exe strips a quote that comes
 * first, so a word goes before the path. `call` is the usual one, but it parses the path again, and `@` does not.
 */
function callInCmd(script: string): string[] {
  if (!script.match(SPECIAL_TO_CMD)) return ['call', script];
  return ['@', script.includes(' ') ? script : script.replace(SPECIAL_TO_CMD, '^$&')];
}

/** How a client starts the launcher in `folder` without a shell. */
export function launcherCommand(folder: string, ...args: string[]): Command {
  const launcher = join(folder, 'bin', 'sightbridge');
  return ON_WINDOWS
    ? { command: 'cmd.exe', args: ['/d', '/c', ...callInCmd(`${launcher}.cmd`), ...args] }
    : { command: launcher, args };
}
