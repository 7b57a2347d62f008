/** `ask`: a question about an earlier picture, or a task in text alone. */
import { type Command, Option } from 'commander';
import { loadSettings } from '../exchange/settings-file.ts';
import type { Submission } from '../exchange/submit.ts';
import { parseCount, parseRegion } from '../protocol/field-values.ts';
import { type Outcome, submitAndWait } from '../supervisor/client.ts';
import { connect } from '../supervisor/connection.ts';
import { type FollowUp, followUpOf } from '../supervisor/follow-up.ts';
import { asArgument, parseSeconds, readInput } from './arguments.ts';
import { mentionIfInterrupted } from './interruption.ts';
import { type OutputForm, printOutcome, printProgress } from './output.ts';
import { collect } from './result-commands.ts';

interface AskOptions extends OutputForm, Omit<FollowUp, 'question'> {
  about?: string;
  timeout?: number;
}

const EXAMPLES = `
Examples:
  sightbridge ask --about latest "Which boxes are ticked?"
  sightbridge ask --about ID --region 40,300,500,220 "Does this look right?"
  sightbridge ask - < plan.md`;

async function ask(words: string[], options: AskOptions, command: Command): Promise<void> {
  const { about, engine, page, region, password } = options;
  if (!about && (page || region || password)) command.error('error: --page, --region and --password need --about');
  const text = words.join(' ') === '-' ? await readInput() : words.join(' ');
  if (!text.trim()) command.error('error: the task is empty');
  const connection = connect();
  const { settings } = loadSettings(connection.home);
  const seconds = options.timeout ?? settings.timeoutSeconds;
  const answer = (submission: Submission): Promise<Outcome> =>
    submitAndWait(connection, submission, {
      timeoutMs: seconds * 1000,
      onSubmitted: (id) => mentionIfInterrupted(connection.home, id),
      onProgress: printProgress,
    });

  let outcome = about
    ? await collect(connection, about, seconds)
    : await answer({ kind: 'ask', name: 'ask', text, engine });
  if (about && 'result' in outcome)
    outcome = await answer(followUpOf(outcome.result, { question: text, engine, page, region, password }));
  process.exitCode = printOutcome(outcome, options, settings);
}

export function addAskCommand(program: Command): void {
  program
    .command('ask')
    .description(
      'ask about an earlier picture, or give a text-only task, such as a plan to review, to the second model',
    )
    .argument('<text...>', 'the question or task; - is standard input')
    .option('--about <id>', 'the earlier result that the question is about, or latest; this needs no model')
    .option('--page <number>', 'only this page of it', asArgument(parseCount))
    .option('--region <x,y,width,height>', 'only this part of the page, in pixels', asArgument(parseRegion))
    .option('--password <password>', 'for a protected PDF; the password is not kept')
    .option('--engine <name>', 'an engine from `engine list` (default: the one in use)')
    .option('--timeout <seconds>', 'how long to wait; the work goes on afterwards (default: 90)', parseSeconds)
    .addOption(new Option('--plain', 'print the answer and nothing else').conflicts('json'))
    .option('--json', 'print the result as JSON')
    .addHelpText('after', EXAMPLES)
    .action(ask);
}
