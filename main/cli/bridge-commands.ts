import type { Command } from 'commander';
import { listClaims } from '../exchange/claims.ts';
import { openHome } from '../exchange/home.ts';
import { listArrivals } from '../exchange/inbox.ts';
import { readProgress } from '../exchange/progress.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { VERSION } from '../protocol/install.ts';
import { connect } from '../supervisor/connection.ts';
import { type BridgeStatus, bridgeStatus } from '../supervisor/health.ts';
import { startBridge, stopBridge } from '../supervisor/lifecycle.ts';
import { print, printFailure, printJson } from './output.ts';

function describeBridge({ alive, pid, version, stopped }: BridgeStatus): string {
  if (alive) return `running (pid ${pid}, version ${version})`;
  if (pid) return `silent (pid ${pid}); the next request replaces it`;
  return `${stopped ? 'stopped' : 'not running'}; \`sightbridge start\` or the next request starts it`;
}

function showStatus(options: { json?: boolean }): void {
  const home = openHome();
  const bridge = bridgeStatus(home);
  const {
    settings: { depth, engine },
    problem,
  } = loadSettings(home);
  const requests = [...listClaims(home), ...listArrivals(home).map(({ id }) => id)].map((id) => {
    const { name, pagesDone, pagesTotal } = readProgress(home, id) ?? {};
    return { id, name, pagesDone, pagesTotal };
  });
  if (options.json) {
    return printJson({
      version: VERSION,
      home: home.root,
      bridge: { ...bridge, pid: bridge.pid ?? null },
      depth,
      engine,
      requests,
      settingsProblem: problem,
    });
  }
  const queue = requests.map(
    ({ id, name, pagesDone, pagesTotal }) => `\n  ${id}${name ? `  ${name}, ${pagesDone} of ${pagesTotal} pages` : ''}`,
  );
  const lines = [
    `Bridge:   ${describeBridge(bridge)}`,
    `Home:     ${home.root}`,
    `Depth:    ${depth}`,
    `Engine:   ${engine}`,
  ];
  print([...lines, `Requests: ${requests.length} unfinished${queue.join('')}`].join('\n'));
  if (problem) printFailure(problem);
}

async function start(): Promise<void> {
  const connection = connect();
  await startBridge(connection);
  print(`The bridge is ${describeBridge(bridgeStatus(connection.home))}.`);
}

async function stop(): Promise<void> {
  await stopBridge(openHome());
  print('The bridge is stopped until `sightbridge start` or the next request.');
}

export function addBridgeCommands(program: Command): void {
  program
    .command('status')
    .description('show whether the bridge runs, and what it is working on')
    .option('--json', 'print the status as JSON')
    .action(showStatus);
  program.command('start').description('start the bridge, the process that answers requests').action(start);
  program.command('stop').description('stop the bridge; unfinished requests go on at its next start').action(stop);
}
