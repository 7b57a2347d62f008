/** `--save`, which `look` and `result` share. */
import { Option } from 'commander';
import { checkSaveTarget, parseSaveTarget, type SaveTarget } from '../exchange/save-target.ts';
import { resolveSourcePath } from '../exchange/source-path.ts';
import type { SubmittedSource } from '../exchange/submit.ts';
import { SightbridgeError, toFailure } from '../protocol/errors.ts';
import { SAVE_FORMATS } from '../protocol/save-formats.ts';
import type { Outcome } from '../supervisor/client.ts';
import type { Connection } from '../supervisor/connection.ts';
import { saveResult } from '../supervisor/save.ts';
import { asArgument } from './arguments.ts';
import { EXIT } from './exit-codes.ts';
import { printFailure, printNote, printProgress } from './output.ts';

export interface SaveFlags {
  save?: SaveTarget;
  password?: string;
}

export function saveOption(): Option {
  const endings = SAVE_FORMATS.map((format) => `.${format}`).join(', ');
  return new Option('--save <file>', `also save it, as ${endings} (searchable) by the ending`).argParser(
    asArgument(parseSaveTarget),
  );
}

/** Before anything is read, which may take minutes. */
export function checkSaving(target: SaveTarget, [source, another]: SubmittedSource[]): void {
  if (another)
    throw new SightbridgeError('bad_request', 'Several files are copied, and --save takes one.', 'Copy only one.');
  checkSaveTarget(target, 'path' in source ? resolveSourcePath(source.path, process.cwd()) : undefined);
}

/** After the answer is printed, so that a failure here loses nothing. */
export async function saveIfAsked(
  connection: Connection,
  outcome: Outcome,
  { save, password }: SaveFlags,
): Promise<void> {
  if (!save) return;
  if ('pending' in outcome)
    return printNote(
      `Nothing is saved yet. Run: sightbridge result ${outcome.pending.id} --timeout 600 --save "${save.path}"`,
    );
  if (outcome.result.status === 'failed') return printNote('Nothing was saved.');
  try {
    await saveResult(connection, outcome.result, save, { password, onProgress: printProgress });
    printNote(`Saved ${save.path}`);
  } catch (error) {
    printFailure(toFailure(error));
    process.exitCode = EXIT.failed;
  }
}
