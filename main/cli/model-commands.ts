import { join, resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { expandTilde, openHome } from '../exchange/home.ts';
import { loadSettings } from '../exchange/settings-file.ts';
import { describeCopy, findCopy, INSTALLED_MODELS } from '../models/copies.ts';
import { copyModel } from '../models/from-folder.ts';
import { bytesOf, type Model, MODELS, OCR_MODEL } from '../models/manifest.ts';
import { filesLacking, removeModel } from '../models/stored-files.ts';
import { print, printJson, printNote } from './output.ts';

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
  }
  const hasCopy = findCopy(OCR_MODEL, home.models) !== undefined;
  print(`Text is read with ${describeOcrWeights(loadSettings(home).settings.weightsFolder, hasCopy)}.`);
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

async function add(name: string, options: { from?: string; installation?: boolean }): Promise<void> {
  const model = modelNamed(name);
  const home = openHome();
  const folder = join(options.installation ? INSTALLED_MODELS : home.models, name);
  const present = options.installation ? folder : findCopy(model, home.models)?.folder;
  if (present && (await filesLacking(model, present)).length === 0)
    return print(`${model.title} is in ${present} already.`);
  if (!options.installation) home.prepare();
  if (options.from) {
    await copyModel(model, folder, resolve(expandTilde(options.from)));
  } else {
    // Node would print that undici's support for proxies is experimental, which is nothing for a user to act on.
    process.removeAllListeners('warning');
    const { downloadModel } = await import('../models/hub.ts');
    await downloadModel(model, folder, { endpoint: process.env.HF_ENDPOINT, onProgress: progressOf(model) });
  }
  print(`${model.title} is in ${folder}, and is used from the next request on.`);
}

async function remove(name: string): Promise<void> {
  const model = modelNamed(name);
  const { models } = openHome();
  const freed = await removeModel(model, join(models, name));
  print(freed ? `Removed ${model.title}, which frees ${megabytes(freed)}.` : `${model.title} is not in ${models}.`);
  const other = findCopy(model, models);
  if (other) print(`Another copy stays in use. ${describeCopy(other)}`);
}

export function addModelCommands(program: Command): void {
  const names = MODELS.map(({ name }) => name);
  const models = program.command('models').description('list, add and remove the weights that read text');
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
    .action(add);
  models
    .command('remove')
    .description('delete a model from the home')
    .addArgument(new Argument('<name>').choices(names))
    .action(remove);
}
