import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { loadSettings } from '../exchange/settings-file.ts';
import type { Submission, SubmittedSource } from '../exchange/submit.ts';
import { parseRegion } from '../protocol/field-values.ts';
import { parsePageRanges } from '../protocol/page-ranges.ts';
import { DEPTHS, IMAGE_TYPES, type ImageType, OUTPUT_FORMATS } from '../protocol/request.ts';
import { wasCancelled } from '../protocol/result.ts';
import type { Settings } from '../protocol/settings.ts';
import { formatOutcome, type Outcome, send, wait } from '../supervisor/client.ts';
import { connect, type Connection } from '../supervisor/connection.ts';
import { asArgument, choiceOption, parseSeconds } from './arguments.ts';
import { EXIT } from './exit-codes.ts';
import { mentionIfInterrupted } from './interruption.ts';
import {
  exitCodeOf,
  jsonOf,
  type OutputForm,
  printJson,
  printOutcome,
  printProgress,
  textOfOutcome,
} from './output.ts';
import { refusal } from './refusal.ts';
import { checkSaving, type SaveFlags, saveIfAsked, saveOption } from './saving.ts';

type PassedOn =
  | 'depth'
  | 'focus'
  | 'context'
  | 'outputFormat'
  | 'pages'
  | 'password'
  | 'engine'
  | 'region'
  | 'forceOcr';

export interface LookOptions extends OutputForm, SaveFlags, Pick<Submission, PassedOn> {
  type?: ImageType;
  outline?: boolean;
  cache: boolean;
  timeout?: number;
  clipboard?: boolean;
  copy?: boolean;
  trace?: string;
}

/** A source, with what was drawn on it. */
type Subject = { source: SubmittedSource } & Pick<Submission, 'marks'>;

const EXAMPLES = `
Examples:
  sightbridge look error.png
  sightbridge look --clipboard --depth extract --focus "the failing test"
  sightbridge look scan.pdf --outline
  sightbridge look scan.pdf --pages 1-3,7 --plain > pages.txt
  sightbridge look scan.pdf --focus "liability cap"
  sightbridge look scan.pdf --save searchable.pdf`;

async function gatherSources(files: string[], fromClipboard?: boolean): Promise<SubmittedSource[]> {
  const sources: SubmittedSource[] = [];
  for (const file of files)
    sources.push(file === '-' ? { bytes: await buffer(process.stdin), name: 'stdin' } : { path: file });
  if (!fromClipboard) return sources;
  const { readClipboardSources } = await import('../clipboard/clipboard.ts');
  return [...sources, ...(await readClipboardSources())];
}

function toSubmission(subject: Subject, options: LookOptions): Submission {
  const { depth, focus, context, outputFormat, pages, password, engine, region, forceOcr } = options;
  const passedOn = { depth, focus, context, outputFormat, pages, password, engine, region, forceOcr };
  return {
    ...passedOn,
    ...subject,
    imageType: options.type,
    kind: options.outline ? 'outline' : undefined,
    noCache: !options.cache || undefined,
    trace: options.trace && resolve(options.trace),
  };
}

/** Submits all before it waits for any, so that a timeout leaves every file on its way. */
async function* readAll(
  connection: Connection,
  label: string,
  gather: () => Promise<Subject[]>,
  options: LookOptions,
  settings: Settings,
): AsyncGenerator<Outcome> {
  const depth = options.depth ?? settings.depth;
  const sent: (string | Outcome)[] = [];
  try {
    for (const subject of await gather()) {
      const { source } = subject;
      const name = 'path' in source ? source.path : source.name;
      const id = await send(connection, toSubmission(subject, options)).catch((error: unknown) =>
        refusal(error, name, depth),
      );
      if (typeof id === 'string') mentionIfInterrupted(connection.home, id);
      sent.push(id);
    }
  } catch (error) {
    sent.push(refusal(error, label, depth));
  }
  const deadline = performance.now() + (options.timeout ?? settings.timeoutSeconds) * 1000;
  for (const id of sent) {
    if (typeof id !== 'string') {
      yield id;
      continue;
    }
    const waiting = { timeoutMs: deadline - performance.now(), password: options.password, onProgress: printProgress };
    yield await wait(connection, id, waiting).catch((error: unknown) => refusal(error, id, depth));
  }
}

async function copyAnswers(outcomes: Outcome[], plain: boolean): Promise<void> {
  const texts = outcomes
    .filter(textOfOutcome)
    .map((outcome) => (plain ? textOfOutcome(outcome) : formatOutcome(outcome)));
  if (texts.length === 0 || outcomes.some((outcome) => 'result' in outcome && wasCancelled(outcome.result))) return;
  const { writeClipboardText } = await import('../clipboard/clipboard.ts');
  await writeClipboardText(texts.join('\n\n'));
}

/** `label` names the source in a refusal, where none could be gathered. */
export async function readAndPrint(
  label: string,
  options: LookOptions,
  gather: () => Promise<Subject[]>,
): Promise<void> {
  const connection = connect();
  const { settings } = loadSettings(connection.home);
  const outcomes: Outcome[] = [];
  for await (const outcome of readAll(connection, label, gather, options, settings)) {
    outcomes.push(outcome);
    if (!options.json) printOutcome(outcome, options, settings);
  }
  if (options.json) printJson(outcomes.length === 1 ? jsonOf(outcomes[0]) : outcomes.map(jsonOf));
  if (options.copy) await copyAnswers(outcomes, Boolean(options.plain) || settings.clipboardFormat === 'plain');
  const codes = outcomes.map(exitCodeOf);
  process.exitCode = codes.includes(EXIT.failed) ? EXIT.failed : Math.max(...codes);
  await saveIfAsked(connection, outcomes[0], options);
}

async function look(files: string[], options: LookOptions, command: Command): Promise<void> {
  if (files.length === 0 && !options.clipboard)
    command.error('error: name a file, or - for standard input, or use --clipboard');
  if (options.save && files.length + Number(Boolean(options.clipboard)) > 1)
    command.error('error: --save takes one source');
  await readAndPrint(options.clipboard ? 'clipboard' : files[0], options, async () => {
    const sources = await gatherSources(files, options.clipboard);
    if (options.save) checkSaving(options.save, sources);
    return sources.map((source) => ({ source }));
  });
}

export function addLookCommand(program: Command): void {
  program
    .command('look')
    .description('read images, PDFs, Word, PowerPoint or OFD files or notebooks, and print their text')
    .argument('[file...]', 'the files to read; - is standard input')
    .option('--clipboard', 'read the copied image, or the copied files')
    .addOption(choiceOption('--depth <depth>', 'how to answer (default: the depth setting, at first ocr)', DEPTHS))
    .option('--focus <text>', 'what matters most in the answer')
    .option('--context <text>', 'what the source is, for a vision engine')
    .addOption(choiceOption('--type <type>', 'the kind of image', IMAGE_TYPES))
    .addOption(choiceOption('--output-format <format>', 'the form of an extract', OUTPUT_FORMATS))
    .option(
      '--pages <ranges>',
      'only these pages, such as 1-3,7',
      asArgument((text) => parsePageRanges(text) && text),
    )
    .option('--region <x,y,width,height>', 'only this part of the page, in pixels', asArgument(parseRegion))
    .option('--outline', 'give the page count, the contents and which pages are scans')
    .option('--force-ocr', "ignore a PDF's text layer")
    .option('--password <password>', 'open a protected PDF; the password is not kept')
    .option('--engine <name>', 'builtin, or a vision engine from `engine list`')
    .option('--timeout <seconds>', 'how long to wait; the work goes on afterwards (default: 90)', parseSeconds)
    .option('--no-cache', 'read again, and keep nothing in the cache')
    .option('--trace <folder>', 'write a numbered picture of each stage of OCR there')
    .addOption(saveOption())
    .option('--copy', 'also put the answer on the clipboard')
    .addOption(new Option('--plain', 'print all the text and nothing else').conflicts('json'))
    .option('--json', 'print the result as JSON; for several files, an array')
    .addHelpText('after', EXAMPLES)
    .action(look);
}
