/** Answers go to standard output; failures, warnings and progress go to standard error. */
import type { Failure } from '../protocol/errors.ts';
import { printable, printableJson } from '../protocol/fence.ts';
import { describeDoubts, describePending } from '../protocol/result-text.ts';
import type { Progress } from '../protocol/result.ts';
import type { Settings } from '../protocol/settings.ts';
import { formatOutcome, type Outcome } from '../supervisor/client.ts';
import { EXIT } from './exit-codes.ts';

export interface OutputForm {
  json?: boolean;
  plain?: boolean;
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printTable(rows: string[][]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  for (const row of rows)
    print(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
}

export function printNote(note: string): void {
  process.stderr.write(`${printable(note)}\n`);
}

export function printFailure({ message, fix }: Failure): void {
  printNote(`sightbridge: ${message} ${fix}`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printableJson(value, 2)}\n`);
}

export function printProgress({ name, pagesDone, pagesTotal, secondsLeft, waitingFor }: Progress): void {
  if (waitingFor) return printNote(`${name}: waiting for ${waitingFor}`);
  const estimate = secondsLeft ? `, about ${Math.ceil(secondsLeft)} s left` : '';
  if (pagesTotal > 1) printNote(`${name}: ${pagesDone} of ${pagesTotal} pages${estimate}`);
}

export function exitCodeOf(outcome: Outcome): number {
  const status = 'result' in outcome ? outcome.result.status : 'partial';
  return { done: EXIT.done, failed: EXIT.failed, partial: EXIT.unfinished }[status];
}

/** A request that is still running has no result yet, so its JSON is what is known so far. */
export function jsonOf(outcome: Outcome): object {
  if ('result' in outcome) return outcome.result;
  const { id, path, progress } = outcome.pending;
  return {
    ...progress,
    id,
    status: 'running',
    path,
    text: progress?.text ?? '',
    warnings: describePending(outcome.pending).slice(1),
  };
}

export function textOfOutcome(outcome: Outcome): string {
  return 'result' in outcome ? outcome.result.text : (outcome.pending.progress?.text ?? '');
}

function printPlain(outcome: Outcome): void {
  const text = textOfOutcome(outcome);
  if (text) print(text);
  if ('pending' in outcome) return describePending(outcome.pending).forEach(printNote);
  const { result } = outcome;
  if (result.error) printFailure(result.error);
  for (const warning of [describeDoubts(result, text), ...result.warnings])
    if (warning) printNote(`Warning: ${warning}`);
}

/** Gives the exit code. */
export function printOutcome(outcome: Outcome, form: OutputForm, settings: Settings): number {
  const hasNothingToShow = exitCodeOf(outcome) === EXIT.failed && !textOfOutcome(outcome);
  if (form.json) printJson(jsonOf(outcome));
  else if (form.plain || hasNothingToShow) printPlain(outcome);
  else process.stdout.write(`${formatOutcome(outcome, settings.handOverCharacters)}\n`);
  return exitCodeOf(outcome);
}
