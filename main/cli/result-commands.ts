import { type Command, Option } from 'commander';
import { type HistoryQuery, listHistory } from '../exchange/history.ts';
import { type Home, openHome } from '../exchange/home.ts';
import { deleteResults } from '../exchange/removal.ts';
import { latestResult, readResult } from '../exchange/results.ts';
import { hasResult } from '../exchange/stored-result.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { completeIndex, SourceIndex } from '../exchange/source-index.ts';
import { cancelRequest, isUnfinished, unknownId } from '../exchange/submit.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { oneLine } from '../protocol/fence.ts';
import { formatRegion, parseCount } from '../protocol/field-values.ts';
import type { Result } from '../protocol/result.ts';
import { CANCEL_WAIT_MS, type Outcome, wait } from '../supervisor/client.ts';
import { connect, type Connection } from '../supervisor/connection.ts';
import { deleteSource } from '../supervisor/delete-source.ts';
import { asArgument, parseSeconds } from './arguments.ts';
import { mentionIfInterrupted } from './interruption.ts';
import { type OutputForm, print, printJson, printNote, printOutcome, printProgress } from './output.ts';
import { type SaveFlags, saveIfAsked, saveOption } from './saving.ts';

function checkKnown(home: Home, id: string): void {
  if (!isUnfinished(home, id) && !hasResult(home, id)) throw unknownId(id);
}

export async function collect(connection: Connection, id: string, seconds: number): Promise<Outcome> {
  const { home } = connection;
  const result = id === 'latest' ? latestResult(home) : readResult(home, id);
  if (result) return { result };
  if (id === 'latest')
    throw new SightbridgeError('no_results', 'There are no results yet.', 'Run `sightbridge look FILE`.');
  checkKnown(home, id);
  mentionIfInterrupted(home, id);
  return wait(connection, id, { timeoutMs: seconds * 1000, onProgress: printProgress });
}

async function showResult(id: string, options: OutputForm & SaveFlags & { timeout: number }): Promise<void> {
  const connection = connect();
  const outcome = await collect(connection, id, options.timeout);
  process.exitCode = printOutcome(outcome, options, loadSettings(connection.home).settings);
  await saveIfAsked(connection, outcome, options);
}

function historyRow({ id, finishedAt, status, kind, depth, name, region }: Result, isUnderAnother: boolean): string {
  const at = new Date(finishedAt);
  const localTime = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16).replace('T', ' ');
  const title = `${isUnderAnother ? '└ ' : ''}${name}${region ? ` (region ${formatRegion(region)})` : ''}`;
  return oneLine(
    [id.padEnd(26), localTime, status.padEnd(7), (kind === 'read' ? depth : kind).padEnd(8), title].join('  '),
  );
}

function showHistory(options: HistoryQuery & { json?: boolean }): void {
  const home = openHome();
  const results = listHistory(home, options);
  const index = new SourceIndex(home);
  if (options.json) {
    return printJson(
      results.map(({ id, status, kind, depth, engine, name, path, finishedAt, region }) => ({
        id,
        status,
        kind,
        depth,
        engine,
        name,
        path,
        finishedAt,
        region,
        entry: index.sourceOf(id),
      })),
    );
  }
  if (results.length === 0) return printNote(options.search ? 'No result matches.' : 'There are no results yet.');
  const entries = new Map<string, string[]>();
  for (const result of results) {
    const rows = entries.get(index.sourceOf(result.id)) ?? [];
    rows.push(historyRow(result, rows.length > 0));
    entries.set(index.sourceOf(result.id), rows);
  }
  print([...entries.values()].flat().join('\n'));
}

async function cancel(id: string): Promise<void> {
  const connection = connect();
  checkKnown(connection.home, id);
  if (!cancelRequest(connection.home, id)) return print(`${id} had finished already.`);
  const outcome = await wait(connection, id, { timeoutMs: CANCEL_WAIT_MS });
  if ('pending' in outcome) return print(`${id} will end as soon as the bridge sees the cancel.`);
  print(`Cancelled ${id}. \`sightbridge result ${id}\` shows what was finished.`);
}

/** Whoever deletes a result means its picture to be gone, so say where it is not. */
async function deleteReadings(home: Home, ids: string[]): Promise<void> {
  const running = ids.find((id) => !hasResult(home, id));
  if (running)
    throw new SightbridgeError(
      'still_running',
      `${running} is still running.`,
      `Run \`sightbridge cancel ${running}\` first.`,
    );
  await completeIndex(home);
  const index = new SourceIndex(home);
  deleteResults(home, ids);
  print(`Deleted ${ids.join(', ')}.`);
  const others = new Set(ids.flatMap((id) => index.readingsWith(id).find((other) => !ids.includes(other)) ?? []));
  for (const other of others)
    printNote(
      `Another reading keeps a copy of the same source. To delete that too: sightbridge delete --all-readings ${other}`,
    );
}

async function deleteAll(ids: string[], { allReadings }: { allReadings?: boolean }): Promise<void> {
  const connection = connect();
  for (const id of ids) checkKnown(connection.home, id);
  if (!allReadings) return deleteReadings(connection.home, ids);
  const deleted = new Set<string>();
  for (const id of ids) for (const reading of await deleteSource(connection, id)) deleted.add(reading);
  print(`Deleted ${[...deleted].join(', ')}.`);
}

export function addResultCommands(program: Command): void {
  program
    .command('result')
    .description('print an earlier answer, or how far a running request has come')
    .argument('[id]', 'the ID from `look` or `history`', 'latest')
    .option('--timeout <seconds>', 'how long to wait for a running request', parseSeconds, 0)
    .addOption(saveOption())
    .option('--password <password>', 'for saving a protected PDF, whose pages are read again')
    .addOption(new Option('--plain', 'print all the text and nothing else').conflicts('json'))
    .option('--json', 'print the result as JSON')
    .action(showResult);
  program
    .command('history')
    .description('list earlier answers, newest first, with the readings of one source together')
    .option('--limit <count>', 'how many to list', asArgument(parseCount), 20)
    .option('--search <words>', 'only those whose name, focus or text has all these words')
    .option('--json', 'print the list as JSON')
    .action(showHistory);
  program
    .command('cancel')
    .description('end a running request, keeping its finished pages')
    .argument('<id>', 'the ID of the request')
    .action(cancel);
  program
    .command('delete')
    .description('delete results, with their sources and cached text')
    .argument('<id...>', 'the IDs from `history`')
    .option('--all-readings', 'also delete every other reading of the same sources')
    .action(deleteAll);
}
