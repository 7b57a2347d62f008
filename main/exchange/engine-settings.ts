/** Adds, chooses, allows and removes vision engines, for the command and the window alike. */
import { SightbridgeError } from '../protocol/errors.ts';
import { engineAddress, engineNamed, isAllowed } from '../protocol/locality.ts';
import {
  AGENT_CLIS,
  BUILTIN_ENGINE,
  engineIdentity,
  type EngineSettings,
  isLocalModel,
  parseSettings,
  type Settings,
} from '../protocol/settings.ts';
import type { Home } from './home.ts';
import { removeKey, storeKey } from './keychain.ts';
import { loadSettings, updateSettings } from './settings-file.ts';

/** An engine as the user describes it. Empty fields count as absent. */
export interface EngineDraft extends Omit<EngineSettings, 'allowed' | 'keyInKeychain' | 'rough'> {
  /** Goes to the system keychain, never to the settings. */
  key?: string;
}

/** `engine` serves extract, summary, detailed and ask; `ocrEngine` serves the depth ocr. */
export type EngineRole = 'engine' | 'ocrEngine';

const ENGINE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u;
const VARIABLE_NAME = /^[A-Za-z_]\w{0,63}$/;

const badEngine = (message: string, fix: string): SightbridgeError => new SightbridgeError('bad_engine', message, fix);
const filled = (text: string | undefined): string | undefined => text?.trim() || undefined;

function checkName(name: string): void {
  if (name.toLowerCase() === BUILTIN_ENGINE)
    throw badEngine(`"${name}" is the built-in engine.`, 'Choose another name.');
  if (!ENGINE_NAME.test(name)) {
    const fix = 'Use up to 40 letters, digits, dots, dashes and underscores, starting with a letter or digit.';
    throw badEngine(`${JSON.stringify(name)} cannot be the name of an engine.`, fix);
  }
}

/** Which agent a CLI engine runs, where its program, name or model already says so. */
function clientOf(name: string, draft: EngineDraft): EngineSettings['client'] {
  const hints = [draft.command?.split(/[\\/]/).at(-1), name, draft.model];
  const hinted = hints.flatMap((hint) => AGENT_CLIS.filter((client) => hint?.toLowerCase().includes(client)));
  const client = draft.client ?? hinted.at(0);
  if (!client) throw badEngine('It is not clear which agent CLI is meant.', `Add --client ${AGENT_CLIS.join('|')}.`);
  return client;
}

function engineFrom(name: string, draft: EngineDraft): EngineSettings {
  const { kind, maxSide, maxTokens, timeoutSeconds } = draft;
  const [model, url, keyEnv, command] = [draft.model, draft.url, draft.keyEnv, draft.command].map(filled);
  if (!model || /^-|[\p{Cc}"]/u.test(model)) {
    throw badEngine(
      'The engine needs the name of a model.',
      'Give the name as the service lists it, such as qwen3-vl:8b.',
    );
  }
  if (keyEnv && !VARIABLE_NAME.test(keyEnv)) {
    const fix = 'Give a name such as MY_API_KEY, without $. To store the key itself, use --key-stdin.';
    throw badEngine("What was given as the key's variable is not the name of an environment variable.", fix);
  }
  if (keyEnv && filled(draft.key))
    throw badEngine('The key is given twice.', 'Give either a variable or the key itself.');
  if (kind !== 'cli' && (draft.client || command)) {
    throw badEngine('Only an agent CLI has a client or a command.', 'Use --kind cli, or leave them out.');
  }
  const client = kind === 'cli' ? clientOf(name, draft) : undefined;
  if (client && client !== 'claude' && url) {
    throw badEngine(`${client} uses the address of its own login.`, 'Leave the address out, or use --kind openai.');
  }
  const address = url || kind === 'openai' ? engineAddress({ kind, url }) : undefined;
  const engine = { kind, model, url: address, keyEnv, client, command, maxSide, maxTokens, timeoutSeconds };
  return parseSettings({ engines: { [name]: engine } }).engines[name];
}

export function saveEngine(home: Home, name: string, engine: (current: Settings) => EngineSettings): Settings {
  return updateSettings(home, (current) => ({ engines: { ...current.engines, [name]: engine(current) } }));
}

/**
 * Adds an engine, or replaces the one of that name. Its permission is kept only while its model and address are the
 * same, and its stored key only while its address is, so that a key never follows an engine to another service.
 */
export async function addEngine(home: Home, name: string, draft: EngineDraft): Promise<Settings> {
  checkName(name);
  const engine = engineFrom(name, draft);
  const key = filled(draft.key);
  const earlier: EngineSettings | undefined = loadSettings(home).settings.engines[name];
  const sameService = earlier?.kind === engine.kind && earlier.url === engine.url && earlier.client === engine.client;
  if (key || (sameService && earlier.keyInKeychain && !engine.keyEnv)) engine.keyInKeychain = true;
  if (earlier && isAllowed(earlier) && earlier.allowed === engineIdentity(engine)) engine.allowed = earlier.allowed;
  if (key) await storeKey(home, name, key);
  const settings = saveEngine(home, name, () => engine);
  if (earlier?.keyInKeychain && !engine.keyInKeychain) await removeKey(home, name);
  return settings;
}

/** What the engine served goes back to the built-in engine. */
export async function removeEngine(home: Home, name: string): Promise<Settings> {
  const { keyInKeychain } = engineNamed(loadSettings(home).settings, name);
  const unlessRemoved = (chosen: string): string => (chosen === name ? BUILTIN_ENGINE : chosen);
  const settings = updateSettings(home, (current) => ({
    engines: Object.fromEntries(Object.entries(current.engines).filter(([other]) => other !== name)),
    engine: unlessRemoved(current.engine),
    ocrEngine: unlessRemoved(current.ocrEngine),
  }));
  if (keyInKeychain) await removeKey(home, name);
  return settings;
}

export function useEngine(home: Home, name: string, role: EngineRole = 'engine'): Settings {
  return updateSettings(home, (current) => {
    if (name !== BUILTIN_ENGINE) engineNamed(current, name);
    if (role === 'ocrEngine' && isLocalModel(current, name))
      throw badEngine(`${name} describes pictures, and leaves their text to the built-in engine.`, 'Leave out --ocr.');
    return { [role]: name };
  });
}

/** Lets the engine, as it is now set, take images off this machine, or withdraws that. */
export function allowEngine(home: Home, name: string, allowed: boolean = true): Settings {
  return saveEngine(home, name, (current) => {
    const engine = engineNamed(current, name);
    return { ...engine, allowed: allowed ? engineIdentity(engine) : undefined };
  });
}
