/** Where a vision engine sends images, as far as its settings tell, and whether the user has allowed that. */
import { SightbridgeError } from './errors.ts';
import { BUILTIN_ENGINE, engineIdentity, type EngineSettings, type Settings } from './settings.ts';

export type RemoteReason = 'address' | 'agent-cli' | 'cloud-model';

const ANTHROPIC_ADDRESS = 'https://api.anthropic.com';
const ADDRESS_FIX = 'Give an address such as http://127.0.0.1:11434/v1 (Ollama) or https://api.openai.com/v1.';
/** Host names as `URL` spells them, so `127.1` and `[0:0:0:0:0:0:0:1]` match too. */
const LOOPBACK_HOST = /^(?:localhost\.?|127(?:\.\d+){3}|\[::1\]|\[::ffff:7f[\da-f]{2}:[\da-f]{1,4}\])$/;
/** Ollama serves these from localhost and forwards them to its own service. */
const CLOUD_MODEL = /[:-]cloud$/i;

export function isLoopback(address: URL): boolean {
  return LOOPBACK_HOST.test(address.hostname);
}

/** An http or https address, as people type it. */
export function parseAddress(typed: string): URL | undefined {
  const text = typed.normalize('NFKC').trim();
  const hasScheme = text.includes('://');
  try {
    const address = new URL(hasScheme ? text : `http://${text}`);
    if (!hasScheme && !address.port && !isLoopback(address)) address.protocol = 'https:';
    return /^https?:$/.test(address.protocol) ? address : undefined;
  } catch {
    return undefined;
  }
}

/** The base address for an engine's SDK, from an address as people type or paste it. */
export function engineAddress({ kind, url }: Pick<EngineSettings, 'kind' | 'url'>): string {
  if (!url && kind === 'openai') throw new SightbridgeError('bad_engine', 'The engine has no address.', ADDRESS_FIX);
  const address = parseAddress(url || ANTHROPIC_ADDRESS);
  // The address is not quoted, because a key may have been pasted in its place.
  if (!address) throw new SightbridgeError('bad_engine', 'The address is not an http or https URL.', ADDRESS_FIX);
  if (address.username || address.password || address.search) {
    const fix = 'Leave that part out, and give the key with --key-env or --key-stdin.';
    throw new SightbridgeError('bad_engine', 'The address holds a user name, a password or a query.', fix);
  }
  const path = address.pathname.replace(/(?<!\/)\/+$/, '');
  if (kind === 'openai') return address.origin + (path.replace(/\/chat\/completions$/, '') || '/v1');
  return address.origin + path.replace(/\/v1(?:\/messages)?$/, '');
}

/** Undefined for an engine on this machine. An address that cannot be read counts as remote. */
export function whyRemote(engine: EngineSettings): RemoteReason | undefined {
  if (engine.kind === 'local') return undefined;
  if (engine.kind === 'cli') return 'agent-cli';
  const address = parseAddress(engine.url || ANTHROPIC_ADDRESS);
  if (!address || !isLoopback(address)) return 'address';
  return CLOUD_MODEL.test(engine.model) ? 'cloud-model' : undefined;
}

/** The user has let this engine, with its present address and model, take images off the machine. */
export function isAllowed(engine: EngineSettings): boolean {
  return engine.allowed === engineIdentity(engine);
}

export function needsPermission(engine: EngineSettings): boolean {
  return whyRemote(engine) !== undefined && !isAllowed(engine);
}

export function notAllowed(name: string, reason: RemoteReason): SightbridgeError {
  const cause = {
    'address': 'its address is not on this machine',
    'agent-cli': 'an agent CLI sends what it is given to its provider',
    'cloud-model': 'its model is a cloud model, which the local server forwards',
  }[reason];
  const message = `The engine ${name} is not allowed: ${cause}, and Sightbridge is local-only by default.`;
  const fix = `If images and text may leave this machine, the user can run \`sightbridge engine allow ${name}\`.`;
  return new SightbridgeError('engine_not_allowed', message, fix);
}

export function engineNamed({ engines }: Settings, name: string): EngineSettings {
  if (Object.hasOwn(engines, name)) return engines[name];
  const fix = `Choose one of ${[BUILTIN_ENGINE, ...Object.keys(engines)].join(', ')}, or run \`sightbridge engine add\`.`;
  throw new SightbridgeError('unknown_engine', `There is no vision engine called ${JSON.stringify(name)}.`, fix);
}

/** What the engine of a model from `models add` is called. */
export const localEngineName = (modelName: string): string => `local-${modelName}`;
