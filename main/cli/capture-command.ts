import { type Command, Option } from 'commander';
import { openHome } from '../exchange/home.ts';
import { checkSaveTarget } from '../exchange/save-target.ts';
import { CAPTURE_NAME } from '../protocol/capture.ts';
import { DEPTHS } from '../protocol/request.ts';
import { choiceOption, parseSeconds } from './arguments.ts';
import { captureScreen } from './capture-screen.ts';
import { type LookOptions, readAndPrint } from './look-command.ts';
import { saveOption } from './saving.ts';

const HOW = `
Drag over the text. Hold Shift as you let go to draw a box or an arrow and type a note first. Esc cancels.`;

function capture({ last, ...options }: LookOptions & { last?: boolean }): Promise<void> {
  return readAndPrint(CAPTURE_NAME, { ...options, cache: true }, async () => {
    // Before the user has gone to the trouble.
    if (options.save) checkSaveTarget(options.save, undefined);
    const { png, marks } = await captureScreen(openHome(), Boolean(last));
    return [{ source: { bytes: png, name: CAPTURE_NAME }, marks }];
  });
}

export function addCaptureCommand(program: Command): void {
  program
    .command('capture')
    .description('let the user drag over the screen, then print and copy the text of that region')
    .option('--last', 'take the last region again, without asking')
    .addOption(choiceOption('--depth <depth>', 'how to answer (default: the depth setting)', DEPTHS))
    .option('--focus <text>', 'what matters most in the answer')
    .option('--engine <name>', 'builtin, or a vision engine from `engine list`')
    .option('--timeout <seconds>', 'how long to wait once the region is chosen (default: 90)', parseSeconds)
    .addOption(saveOption())
    .option('--no-copy', 'leave the clipboard alone')
    .addOption(new Option('--plain', 'print all the text and nothing else').conflicts('json'))
    .option('--json', 'print the result as JSON')
    .addHelpText('after', HOW)
    .action(capture);
}
