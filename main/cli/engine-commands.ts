/** `engine …` */
import { basename, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { addEngine, allowEngine, type EngineDraft, removeEngine, useEngine } from '../exchange/engine-settings.ts';
import { openHome } from '../exchange/home.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { ENGINE_PRESETS } from '../protocol/engine-presets.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { parseCount } from '../protocol/field-values.ts';
import { engineNamed, isAllowed, needsPermission, whyRemote } from '../protocol/locality.ts';
import { AGENT_CLIS, BUILTIN_ENGINE, ENGINE_KINDS, type EngineSettings, type Settings } from '../protocol/settings.ts';
import { type Outcome, submitAndWait } from '../supervisor/client.ts';
import { connect } from '../supervisor/connection.ts';
import { bridgeStatus } from '../supervisor/health.ts';
import { restartBridge } from '../supervisor/lifecycle.ts';
import { asArgument, choiceOption, readInput } from './arguments.ts';
import { addFindingCommands } from './engine-finding.ts';
import { mentionIfInterrupted } from './interruption.ts';
import { type OutputForm, print, printFailure, printJson, printNote, printOutcome, printTable } from './output.ts';

interface AddFlags extends Partial<Omit<EngineDraft, 'key' | 'timeoutSeconds'>> {
  preset?: string;
  keyStdin?: boolean;
  timeout?: number;
}

const EXAMPLES = `
Examples:
  sightbridge engine add ollama --kind openai --model qwen3-vl:8b --url http://127.0.0.1:11434/v1
  sightbridge engine add gemini --key-stdin
  sightbridge engine add codex --kind cli --model MODEL`;

function permissionAdvice(name: string, engine: EngineSettings): string[] {
  return needsPermission(engine)
    ? [`It takes images off this machine, so it is refused until you run: sightbridge engine allow ${name}`]
    : [];
}

async function readKey(): Promise<string> {
  if (process.stdin.isTTY) printNote('Paste the key, then press Enter and Ctrl+D (Ctrl+Z and Enter on Windows).');
  const key = (await readInput()).trim();
  if (!key)
    throw new SightbridgeError('bad_engine', 'No key came on standard input.', 'Pipe the key in, or use --key-env.');
  return key;
}

/** A preset's name is enough where no kind is given. What is typed goes before what the preset has. */
function draftOf(name: string, { preset: chosen, ...typed }: AddFlags, usage: Command): AddFlags & EngineDraft {
  const presetName = chosen ?? (typed.kind ? '' : name);
  const preset = Object.hasOwn(ENGINE_PRESETS, presetName) ? ENGINE_PRESETS[presetName] : undefined;
  const { kind, model, ...rest } = { ...preset, ...typed };
  if (!kind || !model)
    usage.error(`error: required option '--${kind ? 'model' : 'kind'}' not specified, and no preset is named`);
  if (preset && !typed.keyStdin && !typed.keyEnv) usage.error(`error: ${presetName} needs --key-stdin or --key-env`);
  return { ...rest, kind, model };
}

async function add(name: string, flags: AddFlags, usage: Command): Promise<void> {
  const { keyStdin, timeout, command, ...draft } = draftOf(name, flags, usage);
  const connection = connect();
  // The bridge runs in another folder.
  const program = command && basename(command) !== command && !command.startsWith('~') ? resolve(command) : command;
  const key = keyStdin ? await readKey() : undefined;
  const engine = (await addEngine(connection.home, name, { ...draft, command: program, key, timeoutSeconds: timeout }))
    .engines[name];
  print(
    [
      `Added ${name}.`,
      ...permissionAdvice(name, engine),
      `Next: sightbridge engine test ${name}, then sightbridge engine use ${name}`,
    ].join('\n'),
  );
  if (!engine.keyEnv) return;
  if (!process.env[engine.keyEnv])
    printNote("Warning: the key's variable is not set here. The bridge reads it from where it is started.");
  else if (bridgeStatus(connection.home).alive) await restartBridge(connection);
}

async function test(name: string | undefined, form: OutputForm): Promise<void> {
  const connection = connect();
  const { settings } = loadSettings(connection.home);
  const onSubmitted = (id: string): void => mentionIfInterrupted(connection.home, id);
  // The engine's own deadline ends the wait.
  const sit = (): Promise<Outcome> =>
    submitAndWait(connection, { kind: 'engine-test', engine: name }, { timeoutMs: Infinity, onSubmitted });
  let outcome = await sit();
  const { keyEnv } = settings.engines[name ?? settings.engine] ?? {};
  const cause = 'result' in outcome ? outcome.result.error?.code : undefined;
  // The bridge was started without the variable, or before its value changed.
  if (keyEnv && process.env[keyEnv] && (cause === 'engine_key_missing' || cause === 'engine_unauthorised')) {
    await restartBridge(connection);
    outcome = await sit();
  }
  process.exitCode = printOutcome(outcome, { ...form, plain: true }, settings);
}

function use(name: string, { ocr }: { ocr?: boolean }): void {
  const settings = useEngine(openHome(), name, ocr ? 'ocrEngine' : 'engine');
  const advice = name === BUILTIN_ENGINE ? [] : permissionAdvice(name, engineNamed(settings, name));
  print(
    [`${name} now answers ${ocr ? 'at depth ocr' : 'at depths extract, summary and detailed'}.`, ...advice].join('\n'),
  );
}

function allow(name: string, { revoke }: { revoke?: boolean }): void {
  const { model, url, client } = allowEngine(openHome(), name, !revoke).engines[name];
  print(
    revoke
      ? `${name} may no longer take images off this machine.`
      : `${name} may now send images and text to ${model} at ${url ?? client ?? 'Anthropic'}, until its address or model changes.`,
  );
}

function rowsOf(
  settings: Settings,
): { name: string; kind: string; model: string; url?: string; local: boolean; allowed: boolean; serves: string[] }[] {
  const serves = (name: string): string[] => [
    ...(settings.ocrEngine === name ? ['ocr'] : []),
    ...(settings.engine === name ? ['extract', 'summary', 'detailed'] : []),
  ];
  const added = Object.entries(settings.engines).map(([name, engine]) => ({
    name,
    kind: engine.kind,
    model: engine.model,
    url: engine.url,
    local: !whyRemote(engine),
    allowed: isAllowed(engine),
    serves: serves(name),
  }));
  return [
    { name: BUILTIN_ENGINE, kind: 'ocr', model: 'PP-OCR', local: true, allowed: false, serves: serves(BUILTIN_ENGINE) },
    ...added,
  ];
}

function list({ json }: OutputForm): void {
  const { settings, problem } = loadSettings(openHome());
  if (problem) printFailure(problem);
  const rows = rowsOf(settings);
  if (json) return printJson(rows);
  const cells = rows.map(({ name, kind, model, url = '', local, allowed, serves }) => {
    const place = local
      ? `local${allowed ? ', allowed to forward' : ''}`
      : `remote, ${allowed ? 'allowed' : 'not allowed'}`;
    return [name, kind, model, url, place, serves.length > 0 ? `in use: ${serves.join(', ')}` : ''];
  });
  printTable(cells);
}

function addAddCommand(engine: Command): void {
  const count = asArgument(parseCount);
  engine
    .command('add <name>')
    .description('add a vision engine, or replace the one of that name')
    .addOption(choiceOption('--kind <kind>', 'an OpenAI-compatible server, Anthropic, or an agent CLI', ENGINE_KINDS))
    .addOption(
      choiceOption('--preset <preset>', 'a hosted service, where the name does not say', Object.keys(ENGINE_PRESETS)),
    )
    .option('--model <model>', 'the model, as the service names it')
    .option('--url <url>', "the server's address (needed for openai)")
    .option('--key-env <variable>', 'the environment variable that holds the key')
    .addOption(
      new Option('--key-stdin', 'read the key from standard input into the system keychain').conflicts('keyEnv'),
    )
    .addOption(choiceOption('--client <client>', 'which agent CLI, where the name does not say', AGENT_CLIS))
    .option('--command <path>', "the agent CLI's program, where it is not on PATH")
    .option('--max-side <pixels>', 'the longest side of an image sent (default: 1568, at most 3000)', count)
    .option('--max-tokens <count>', 'the longest answer (default: 4096 for openai, 8192 for anthropic)', count)
    .option(
      '--timeout <seconds>',
      'the deadline of one answer, retries included (default: 300 local, 180 remote)',
      count,
    )
    .addHelpText('after', EXAMPLES)
    .action(add);
}

export function addEngineCommands(program: Command): void {
  const engine = program.command('engine').description('add, test and choose vision engines');
  addFindingCommands(engine);
  addAddCommand(engine);
  engine
    .command('test [name]')
    .description('make an engine prove that it sees')
    .option('--json', 'print the result as JSON')
    .action(test);
  engine
    .command('use <name>')
    .description('choose the engine for extract, summary, detailed and ask')
    .option('--ocr', 'choose it for the depth ocr instead')
    .action(use);
  engine
    .command('allow <name>')
    .description('let an engine take images and text off this machine')
    .option('--revoke', 'withdraw that')
    .action(allow);
  engine
    .command('remove <name>')
    .description('remove an engine and its stored key')
    .action(async (name: string) => {
      await removeEngine(openHome(), name);
      print(`Removed ${name}.`);
    });
  engine.command('list').description('list the engines').option('--json', 'print them as JSON').action(list);
}
