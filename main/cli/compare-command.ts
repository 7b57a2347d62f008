import type { Command } from 'commander';
import { loadSettings } from '../exchange/settings-file.ts';
import { submitAndWait } from '../supervisor/client.ts';
import { prepareComparison } from '../supervisor/comparison.ts';
import { connect } from '../supervisor/connection.ts';
import { parseSeconds } from './arguments.ts';
import { mentionIfInterrupted } from './interruption.ts';
import { printOutcome } from './output.ts';
import { refusal } from './refusal.ts';

async function compare(before: string, after: string, options: { json?: boolean; timeout?: number }): Promise<void> {
  const connection = connect();
  const { settings } = loadSettings(connection.home);
  const waiting = {
    timeoutMs: (options.timeout ?? settings.timeoutSeconds) * 1000,
    onSubmitted: (id: string) => mentionIfInterrupted(connection.home, id),
  };
  const outcome = await prepareComparison(connection, { path: before }, { path: after })
    .then((submission) => submitAndWait(connection, submission, waiting))
    .catch((error: unknown) => refusal(error, `${before} compared with ${after}`, 'ocr', 'compare'));
  process.exitCode = printOutcome(outcome, options, settings);
}

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description('list what changed between two screenshots: text, position, size, colour and state')
    .argument('<before>', 'the earlier picture')
    .argument('<after>', 'the later picture')
    .option('--timeout <seconds>', 'how long to wait; the work goes on afterwards (default: 90)', parseSeconds)
    .option('--json', 'print the result as JSON, with its `changes`')
    .action(compare);
}
