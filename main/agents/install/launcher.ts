/**
 * The small script that clients call. Its path never changes, so a client's settings outlive a move or an upgrade of
 * Sightbridge: only the script is rewritten. Until then, it falls back on a Node or a Sightbridge on PATH.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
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

function batchScript({ home, runtime }: Connection): string {
  const set = (name: string, value: string): string => `set "${name}=${value.replaceAll('%', '%%')}"`;
  return [
    '@echo off',
    `rem ${LAUNCHER_MARK}. Sightbridge rewrites this file when it moves.`,
    'setlocal',
    // The paths below are in UTF-8. Without its own input, chcp would swallow ours.
    'chcp 65001 <nul >nul',
    `if not defined SIGHTBRIDGE_HOME ${set('SIGHTBRIDGE_HOME', home.root)}`,
    set('node', runtime.node),
    set('entry', entryPath(runtime, 'sightbridge')),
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

/** How a client starts the launcher in `folder` without a shell. */
export function launcherCommand(folder: string, ...args: string[]): Command {
  const launcher = join(folder, 'bin', 'sightbridge');
  return ON_WINDOWS
    ? { command: 'cmd.exe', args: ['/d', '/c', 'call', `${launcher}.cmd`, ...args] }
    : { command: launcher, args };
}
