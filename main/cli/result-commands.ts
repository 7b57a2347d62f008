import { type Command, Option } from 'commander';
import { listHistory } from '../exchange/history.ts';
import { type Home, openHome } from '../exchange/home.ts';
import { deleteResults } from '../exchange/removal.ts';
import { hasResult, latestResult, readResult } from '../exchange/results.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { cancelRequest, isUnfinished, unknownId } from '../exchange/submit.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { oneLine } from '../protocol/fence.ts';
import { parseCount } from '../protocol/field-values.ts';
import type { Result } from '../protocol/result.ts';
import { type Outcome, wait } from '../supervisor/client.ts';
import { connect, type Connection } from '../supervisor/connection.ts';
import { asArgument, parseSeconds } from './arguments.ts';
import { type OutputForm, printJson, printNote, printOutcome, printProgress } from './output.ts';

const CANCEL_WAIT_MS = 30_000;

function checkKnown(home: Home, id: string): void {
  if (!isUnfinished(home, id) && !hasResult(home, id)) throw unknownId(id);
}

async function collect(connection: Connection, id: string, seconds: number): Promise<Outcome> {
  const { home } = connection;
  const result = id === 'latest' ? latestResult(home) : readResult(home, id);
  if (result) return { result };
  if (id === 'latest') throw new SightbridgeError('no_results', 'There are no results yet.', 'Run `sightbridge look FILE`.');
  checkKnown(home, id);
  return wait(connection, id, { timeoutMs: seconds * 1000, onProgress: printProgress });
}

async function showResult(id: string, options: OutputForm & { timeout: number }): Promise<void> {
  const connection = connect();
  const outcome = await collect(connection, id, options.timeout);
  process.exitCode = printOutcome(outcome, options, loadSettings(connection.home).settings);
}

function historyRow({ id, finishedAt, status, kind, depth, name }: Result): string {
  const at = new Date(finishedAt);
  const localTime = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16).replace('T', ' ');
  return oneLine([id.padEnd(26), localTime, status.padEnd(7), (kind === 'read' ? depth : kind).padEnd(8), name].join('  '));
}

function showHistory(options: { limit: number; search?: string; json?: boolean }): void {
  const results = listHistory(openHome(), options);
  if (options.json) {
    printJson(results.map(({ id, status, kind, depth, engine, name, path, finishedAt }) => ({ id, status, kind, depth, engine, name, path, finishedAt })));
  } else if (results.length === 0) {
    printNote(options.search ? 'No result matches.' : 'There are no results yet.');
  } else {
    console.log(results.map(historyRow).join('\n'));
  }
}

async function cancel(id: string): Promise<void> {
  const connection = connect();
  checkKnown(connection.home, id);
  if (!cancelRequest(connection.home, id)) return console.log(`${id} had finished already.`);
  const outcome = await wait(connection, id, { timeoutMs: CANCEL_WAIT_MS });
  if ('pending' in outcome) return console.log(`${id} will end as soon as the bridge sees the cancel.`);
  console.log(`Cancelled ${id}. \`sightbridge result ${id}\` shows what was finished.`);
}

function deleteAll(ids: string[]): void {
  const home = openHome();
  for (const id of ids) {
    checkKnown(home, id);
    if (!hasResult(home, id)) throw new SightbridgeError('still_running', `${id} is still running.`, `Run \`sightbridge cancel ${id}\` first.`);
  }
  deleteResults(home, ids);
  console.log(`Deleted ${ids.join(', ')}.`);
}

export function addResultCommands(program: Command): void {
  program.command('result')
    .description('print an earlier answer, or how far a running request has come')
    .argument('[id]', 'the ID from `look` or `history`', 'latest')
    .option('--timeout <seconds>', 'how long to wait for a running request', parseSeconds, 0)
    .addOption(new Option('--plain', 'print all the text and nothing else').conflicts('json'))
    .option('--json', 'print the result as JSON')
    .action(showResult);
  program.command('history')
    .description('list earlier answers, newest first')
    .option('--limit <count>', 'how many to list', asArgument(parseCount), 20)
    .option('--search <words>', 'only those whose name, focus or text has all these words')
    .option('--json', 'print the list as JSON')
    .action(showHistory);
  program.command('cancel')
    .description('end a running request, keeping its finished pages')
    .argument('<id>', 'the ID of the request')
    .action(cancel);
  program.command('delete')
    .description('delete results, with their sources and cached text')
    .argument('<id...>', 'the IDs from `history`')
    .action(deleteAll);
}
