import { Command, CommanderError } from 'commander';
import { toFailure } from '../protocol/errors.ts';
import { printable } from '../protocol/fence.ts';
import { VERSION } from '../protocol/install.ts';
import { addAgentCommands } from './agent-commands.ts';
import { addAskCommand } from './ask-command.ts';
import { addBridgeCommands } from './bridge-commands.ts';
import { addCaptureCommand } from './capture-command.ts';
import { addCompareCommand } from './compare-command.ts';
import { addConfigCommands } from './config-commands.ts';
import { addEngineCommands } from './engine-commands.ts';
import { EXIT } from './exit-codes.ts';
import { addLookCommand } from './look-command.ts';
import { addModelCommands } from './model-commands.ts';
import { printFailure } from './output.ts';
import { addResultCommands } from './result-commands.ts';

const AFTERWORD = `
Start with:  sightbridge look screenshot.png
Home:        $SIGHTBRIDGE_HOME, else ~/.sightbridge
Exit codes:  0 done, 1 failed, 2 wrong usage, 3 partial or still running`;

export async function runCommandLine(): Promise<void> {
  const program = new Command('sightbridge')
    .description('Turns screenshots and scans into text for a coding agent whose model cannot see.')
    .version(VERSION)
    .addHelpText('after', AFTERWORD)
    .showHelpAfterError('Add --help to see the usage.')
    // A usage error quotes what was typed.
    .configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) })
    .exitOverride();
  addLookCommand(program);
  addCaptureCommand(program);
  addCompareCommand(program);
  addResultCommands(program);
  addBridgeCommands(program);
  addConfigCommands(program);
  addEngineCommands(program);
  addAskCommand(program);
  addModelCommands(program);
  addAgentCommands(program);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    } else {
      printFailure(toFailure(error));
      process.exitCode = EXIT.failed;
    }
  }
}
