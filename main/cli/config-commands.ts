import { resolve } from 'node:path';
import type { Command } from 'commander';
import { expandTilde, openHome } from '../exchange/home.ts';
import { loadSettings, updateSettings } from '../exchange/settings-file.ts';
import { SightbridgeError } from '../protocol/errors.ts';
import { parseCount, parseSwitch } from '../protocol/field-values.ts';
import { checkHotkey } from '../protocol/hotkey-rules.ts';
import { BUILTIN_ENGINE, DEFAULT_SETTINGS, type SettingName, type Settings } from '../protocol/settings.ts';
import { asArgument } from './arguments.ts';
import { print, printFailure, printJson } from './output.ts';

const MEANINGS: Record<SettingName, string> = {
  depth: 'ocr, extract, summary or detailed',
  engine: 'the engine for extract, summary and detailed',
  ocrEngine: 'the engine for ocr',
  engines: 'the vision engines; change them with `sightbridge engine`',
  weightsFolder: 'a folder with other PP-OCR weights and their dictionary',
  handOverCharacters: 'longer text is handed over as its beginning and a path',
  timeoutSeconds: 'how long a client waits for its answer',
  hotkey: 'the key combination that reads the copied image',
  captureHotkey: 'the key combination that captures from the screen',
  mode: 'the clipboard watcher: hotkey, automatic or paused',
  automaticReplacesClipboard: 'in automatic mode, also put the text on the clipboard',
  clipboardFormat: 'agent (fenced, with a status) or plain',
  historyDays: 'how long results are kept',
  historyMegabytes: 'how much room results, sources and cache may take',
  idleExitSeconds: 'when an idle bridge exits, if the app is not running',
  modelIdleSeconds: 'how long an unused local vision model stays in memory',
  stallSeconds: 'how long a reader may show no progress before it counts as hung',
  launchAtLogin: 'start the app at login',
  language: "the app's language: auto, en or zh-CN",
  theme: 'auto, light or dark',
  firstRunDone: 'false shows the welcome screen again',
  agentPlugin: 'auto (only for models that cannot see), on or off',
  agentDepth: "the plugin's depth: auto, or a depth",
};
const NAMES = Object.keys(MEANINGS) as SettingName[];
const CHOICES_IN_LOWER_CASE: SettingName[] = ['depth', 'mode', 'clipboardFormat', 'theme', 'agentPlugin', 'agentDepth'];

const parseName = asArgument((text): SettingName => {
  const name = NAMES.find((known) => known.toLowerCase() === text.toLowerCase().replace(/[._-]/g, ''));
  if (!name) throw new SightbridgeError('bad_setting', `The settings are: ${NAMES.join(', ')}.`, '');
  return name;
});

function parseValue(name: SettingName, text: string, current: Settings): unknown {
  if (name === 'engines')
    throw new SightbridgeError('bad_setting', 'Engines are not set here.', 'Use `sightbridge engine`.');
  if ((name === 'engine' || name === 'ocrEngine') && text !== BUILTIN_ENGINE && !Object.hasOwn(current.engines, text)) {
    throw new SightbridgeError('bad_setting', `There is no engine called "${text}".`, 'See `sightbridge engine list`.');
  }
  if (name === 'hotkey' || name === 'captureHotkey') checkHotkey(name, text, current, process.platform);
  if (name === 'weightsFolder') return text && resolve(expandTilde(text));
  if (typeof DEFAULT_SETTINGS[name] === 'boolean') return parseSwitch(text);
  if (typeof DEFAULT_SETTINGS[name] === 'number') return parseCount(text);
  return CHOICES_IN_LOWER_CASE.includes(name) ? text.toLowerCase() : text;
}

function currentSettings(): Settings {
  const { settings, problem } = loadSettings(openHome());
  if (problem) printFailure(problem);
  return settings;
}

function shown(value: Settings[SettingName]): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function set(name: SettingName, text: string, _options: unknown, command: Command): void {
  try {
    const settings = updateSettings(openHome(), (current) => ({ [name]: parseValue(name, text, current) }));
    print(`${name} = ${shown(settings[name])}`);
  } catch (error) {
    if (error instanceof SightbridgeError && error.code !== 'damaged_settings')
      command.error(`error: ${error.message} ${error.fix}`);
    throw error;
  }
}

function list(options: { json?: boolean }): void {
  const settings = currentSettings();
  if (options.json) printJson(settings);
  else print(NAMES.map((name) => `${name} = ${shown(settings[name])}`).join('\n'));
}

export function addConfigCommands(program: Command): void {
  const meanings = `\nSettings:\n${NAMES.map((name) => `  ${name.padEnd(28)}${MEANINGS[name]}`).join('\n')}`;
  const config = program
    .command('config')
    .description("show or change the settings, which are the window's too")
    .addHelpText('afterAll', meanings);
  config
    .command('get')
    .description('print one setting')
    .argument('<name>', 'the setting', parseName)
    .action((name: SettingName) => print(shown(currentSettings()[name])));
  config
    .command('set')
    .description('change one setting')
    .argument('<name>', 'the setting', parseName)
    .argument('<value>', 'its new value')
    .action(set);
  config.command('list').description('print all settings').option('--json', 'print them as JSON').action(list);
}
