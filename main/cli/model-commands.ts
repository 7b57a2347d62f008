import { totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { useEngine } from '../exchange/engine-settings.ts';
import { expandTilde, openHome } from '../exchange/home.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { addModel } from '../models/add.ts';
import { describeCopy, findCopy, INSTALLED_MODELS } from '../models/copies.ts';
import { requireFit } from '../models/machine-fit.ts';
import {
  bytesOf,
  type Model,
  MODELS,
  OCR_MODEL,
  SMALL_VISION_MODEL,
  VISION_MODELS,
  type VisionModel,
} from '../models/manifest.ts';
import { filesLacking, removeModel } from '../models/stored-files.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { submitAndWait } from '../supervisor/client.ts';
import { connect } from '../supervisor/connection.ts';
import { addLocalEngine, isFitForUse, isPoorAnswer, removeLocalEngine } from '../supervisor/local-engine.ts';
import { print, printJson, printNote, printOutcome } from './output.ts';

/** In percent, where each report is a line of a log. */
const PROGRESS_STEP = 10;

const modelNamed = (name: string): Model => MODELS.find((model) => model.name === name) ?? OCR_MODEL;
const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6)} MB`;

function describeOcrWeights(weightsFolder: string, hasCopy: boolean): string {
  if (weightsFolder) return `the weights in ${weightsFolder}, as the \`weightsFolder\` setting says`;
  return hasCopy ? OCR_MODEL.title : 'the older PP-OCRv4 that Sightbridge carries';
}

function list(options: { json?: boolean }): void {
  const home = openHome();
  const models = MODELS.map((model) => {
    const { name, title, purpose, licence, files } = model;
    return { name, title, purpose, licence, bytes: bytesOf(files), copy: findCopy(model, home.models) ?? null };
  });
  if (options.json) return printJson(models);
  for (const { name, title, purpose, licence, bytes, copy } of models) {
    print(`${name}  ${title}: ${purpose}. ${megabytes(bytes)}, ${licence}`);
    print(`  ${copy ? describeCopy(copy) : `Not installed. Add it with \`sightbridge models add ${name}\`.`}`);
    if (name === OCR_MODEL.name)
      print(`Text is read with ${describeOcrWeights(loadSettings(home).settings.weightsFolder, copy !== null)}.`);
  }
}

/** A terminal has its line written over at each percent. */
function progressOf({ name, files }: Model): (done: number) => void {
  const { isTTY } = process.stderr;
  const step = isTTY ? 1 : PROGRESS_STEP;
  let shown: number | undefined;
  return (done) => {
    const percent = step * Math.floor((100 * done) / bytesOf(files) / step);
    if (percent === shown) return;
    if (isTTY && shown !== undefined) process.stderr.moveCursor(0, -1);
    shown = percent;
    printNote(`${name}: ${percent}% of ${megabytes(bytesOf(files))}`);
  };
}

interface AddFlags {
  from?: string;
  installation?: boolean;
  rough?: boolean;
}

async function bring(model: Model, folder: string, from?: string): Promise<void> {
  const origin = from ? resolve(expandTilde(from)) : model.files[0].repository;
  printNote(`${model.title}: ${megabytes(bytesOf(model.files))}, licence ${model.licence}, from ${origin}`);
  // Node would print that undici's support for proxies is experimental, which is nothing for a user to act on.
  process.removeAllListeners('warning');
  await addModel(model, folder, {
    from: from && origin,
    endpoint: process.env.HF_ENDPOINT,
    onProgress: progressOf(model),
  });
}

/** Says what is to be done where the default cannot be had. */
function withTheSmallOffered(error: unknown): never {
  if (!(error instanceof SightbridgeError) || error.code !== 'hub_refused') throw error;
  const small = `A smaller model, for rough descriptions only: \`sightbridge models add ${SMALL_VISION_MODEL.name} --rough\`.`;
  throw new SightbridgeError(error.code, error.message, `${error.fix} ${small}`);
}

async function addVision(model: VisionModel, { from, rough = false }: AddFlags): Promise<void> {
  const connection = connect();
  const { home } = connection;
  requireFit(model, totalmem());
  home.prepare();
  const brought = bring(model, join(home.models, model.name), from);
  await (model === SMALL_VISION_MODEL ? brought : brought.catch(withTheSmallOffered));
  const engine = addLocalEngine(home, model, rough);
  printNote('Running the sight test…');
  const outcome = await submitAndWait(connection, { kind: 'engine-test', engine }, { timeoutMs: Infinity });
  const { settings } = loadSettings(home);
  if (!('result' in outcome)) return void (process.exitCode = printOutcome(outcome, { plain: true }, settings));
  const { text, error } = outcome.result;
  if (error && !isFitForUse(home, engine, error)) {
    const takeAsRough = `It is not in use. To take its descriptions as rough ones, run \`sightbridge models add ${model.name} --rough\`.`;
    throw new SightbridgeError(error.code, error.message, isPoorAnswer(error) ? takeAsRough : error.fix);
  }
  useEngine(home, engine);
  print(
    error ? `${error.message}\nYou asked for rough descriptions, so it is used, and each answer warns of this.` : text,
  );
  print(`${model.title} now describes what OCR cannot. Try: sightbridge look photo.jpg --depth summary`);
}

async function add(name: string, flags: AddFlags, command: Command): Promise<void> {
  const vision = VISION_MODELS.find((model) => model.name === name);
  if (vision ? flags.installation : flags.rough)
    command.error(`error: ${vision ? '--installation' : '--rough'} is not for ${name}`);
  if (vision) return addVision(vision, flags);
  const model = modelNamed(name);
  const home = openHome();
  const folder = join(flags.installation ? INSTALLED_MODELS : home.models, name);
  const present = flags.installation ? folder : findCopy(model, home.models)?.folder;
  if (present && (await filesLacking(model, present)).length === 0)
    return print(`${model.title} is in ${present} already.`);
  if (!flags.installation) home.prepare();
  await bring(model, folder, flags.from);
  print(`${model.title} is in ${folder}, and is used from the next request on.`);
}

async function remove(name: string): Promise<void> {
  const model = modelNamed(name);
  const connection = connect();
  const { models } = connection.home;
  await removeLocalEngine(connection, name);
  const freed = await removeModel(model, join(models, name));
  print(freed ? `Removed ${model.title}, which frees ${megabytes(freed)}.` : `${model.title} is not in ${models}.`);
  const other = findCopy(model, models);
  if (other) print(`Another copy stays in use. ${describeCopy(other)}`);
}

export function addModelCommands(program: Command): void {
  const names = MODELS.map(({ name }) => name);
  const models = program
    .command('models')
    .description('list, add and remove the weights that read text, and local vision models');
  models
    .command('list')
    .description('show each model, where it is, and which weights are in use')
    .option('--json', 'print the models as JSON')
    .action(list);
  models
    .command('add')
    .description("fetch a model from its makers' hub, or from the mirror in HF_ENDPOINT, and check its hashes")
    .addArgument(new Argument('[name]').choices(names).default(OCR_MODEL.name))
    .option('--from <folder>', "take the makers' files from this folder, without the network")
    .option('--installation', 'put it beside the program, for every user and for the installers, and not in the home')
    .option('--rough', 'use a vision model even if it fails the sight test, with a warning on each answer')
    .action(add);
  models
    .command('remove')
    .description('delete a model from the home')
    .addArgument(new Argument('<name>').choices(names))
    .action(remove);
}
