/** One request's dealings with a model: permission, the key, retries within a deadline, and what it all cost. */
import { setTimeout as sleep } from 'node:timers/promises';
import { openEngine } from '../../engines/open-engine.ts';
import { EngineError, type Prompt, type Reply, type VisionEngine } from '../../engines/vision-engine.ts';
import { type Failure, SightbridgeError, toFailure } from '../../protocol/errors.ts';
import { engineNamed, isAllowed, notAllowed, whyRemote } from '../../protocol/locality.ts';
import type { Answer, Usage } from '../../protocol/result.ts';
import { BUILTIN_ENGINE, type EngineSettings } from '../../protocol/settings.ts';
import { answerIn, BadReply } from '../checks/replies.ts';
import type { AnalysisContext } from '../context.ts';

/** A local model may have to be loaded first, and may run on the CPU. */
const DEADLINE_SECONDS = { local: 300, remote: 180 };
const MOST_ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 500;
const PIXELS_PER_TOKEN = 28 * 28;
const BYTES_PER_TOKEN = 4;

const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

function usageOf(prompt: Prompt, { text, inputTokens, outputTokens }: Reply): Usage {
  const pixels = prompt.pictures.reduce((sum, { width, height }) => sum + width * height, 0);
  return {
    inputTokens: inputTokens || tokensIn(prompt.system + prompt.text) + Math.ceil(pixels / PIXELS_PER_TOKEN),
    outputTokens: outputTokens || tokensIn(text),
    estimated: !inputTokens || (!outputTokens && text !== ''),
  };
}

export class Consultation {
  readonly name: string;
  readonly settings: EngineSettings;
  leftMachine = false;
  usage?: Usage;
  readonly #context: AnalysisContext;
  #engine?: VisionEngine;
  #key?: string;
  #isRemote?: boolean;

  constructor(name: string, context: AnalysisContext) {
    if (name === BUILTIN_ENGINE) {
      const fix =
        'Name a model with --engine, or choose one with `sightbridge engine add` and `sightbridge engine use`.';
      throw new SightbridgeError('no_engine', 'This needs a model, and only the built-in OCR engine is chosen.', fix);
    }
    this.name = name;
    this.settings = engineNamed(context.settings, name);
    this.#context = context;
  }

  /** An answer of this engine's that has no pages. */
  answer(outcome: Pick<Answer, 'status' | 'text' | 'error'>): Answer {
    const { name: engine, leftMachine, usage } = this;
    return { engine, model: this.settings.model, leftMachine, usage, pages: [], notices: [], ...outcome };
  }

  /** What the built-in engine's answer says of this one, where it stands in. */
  standIn(error: Failure): Pick<Answer, 'status' | 'error' | 'leftMachine' | 'usage' | 'cached'> {
    return { status: 'partial', error, leftMachine: this.leftMachine, usage: this.usage, cached: false };
  }

  /** Refuses an engine that is not allowed, before anything is looked up or started. */
  async open(): Promise<VisionEngine> {
    if (this.#engine) return this.#engine;
    const reason = whyRemote(this.settings);
    if (reason && !isAllowed(this.settings)) throw notAllowed(this.name, reason);
    this.#key = await this.#findKey();
    const { workFolder, weights, settings } = this.#context;
    const needs = { workFolder, modelsFolder: weights.modelsFolder, modelIdleSeconds: settings.modelIdleSeconds };
    this.#engine = await openEngine(this.settings, { ...needs, key: this.#key });
    return this.#engine;
  }

  /** The model's answer. `source` is the text of what it is shown, which is not sent. */
  async ask(prompt: Prompt, source: string): Promise<string> {
    const seconds = this.settings.timeoutSeconds ?? DEADLINE_SECONDS[whyRemote(this.settings) ? 'remote' : 'local'];
    const deadline = AbortSignal.timeout(seconds * 1000);
    try {
      return await this.#persist(
        prompt,
        source,
        AbortSignal.any([this.#context.signal, deadline]),
        Date.now() + seconds * 1000,
      );
    } catch (error) {
      if (!deadline.aborted) throw error;
      const fix = 'Try again, as a local model is quicker once loaded, or add the engine with a longer --timeout.';
      throw new SightbridgeError('engine_timeout', `The request to ${this.name} timed out after ${seconds} s.`, fix);
    }
  }

  /** Whatever is thrown once the user has cancelled is only an echo of that. */
  failureFrom(error: unknown): Failure {
    if (!this.#context.signal.aborted) return toFailure(error);
    return {
      code: 'cancelled',
      message: `The request was cancelled before ${this.name} had answered.`,
      fix: 'Ask again.',
    };
  }

  async #persist(prompt: Prompt, source: string, signal: AbortSignal, endsAt: number): Promise<string> {
    let secondTry = false;
    for (let attempt = 1; ; attempt++) {
      try {
        return answerIn(await this.#send({ ...prompt, secondTry }, signal), source);
      } catch (error) {
        const asked = error instanceof EngineError ? error.circumstances.retryAfterMs : undefined;
        if (asked === undefined || attempt === MOST_ATTEMPTS || (secondTry && error instanceof BadReply)) throw error;
        secondTry ||= error instanceof BadReply;
        const pause = error instanceof BadReply ? 0 : Math.max(asked, FIRST_BACKOFF_MS * 2 ** (attempt - 1));
        if (Date.now() + pause >= endsAt) throw error;
        await sleep(pause, undefined, { signal });
      }
    }
  }

  async #send(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const engine = await this.open();
    signal.throwIfAborted();
    this.#isRemote ??= whyRemote(this.settings) !== undefined || (await this.#relaysToCloud(signal));
    const leftBefore = this.leftMachine;
    this.leftMachine ||= this.#isRemote;
    try {
      const reply = await engine.complete(prompt, signal);
      this.#count(usageOf(prompt, reply));
      return reply;
    } catch (error) {
      if (error instanceof EngineError && error.circumstances.unsent) this.leftMachine = leftBefore;
      throw error;
    }
  }

  async #relaysToCloud(signal: AbortSignal): Promise<boolean> {
    if (this.settings.kind === 'local') return false;
    const { relaysToCloud } = await import('../../engines/http/cloud-relay.ts');
    const relays = await relaysToCloud(this.settings, this.#key, signal);
    if (relays && !isAllowed(this.settings)) throw notAllowed(this.name, 'cloud-model');
    return relays;
  }

  #count({ inputTokens, outputTokens, estimated }: Usage): void {
    this.usage = {
      inputTokens: inputTokens + (this.usage?.inputTokens ?? 0),
      outputTokens: outputTokens + (this.usage?.outputTokens ?? 0),
      estimated: estimated || Boolean(this.usage?.estimated),
    };
  }

  async #findKey(): Promise<string | undefined> {
    const { kind, url, keyEnv, keyInKeychain } = this.settings;
    if (!keyEnv && !keyInKeychain && (url || kind !== 'anthropic')) return undefined;
    const key = (await this.#context.keyFor(this.name))?.trim();
    if (key && /^[ -~]+$/.test(key)) return key;
    const fault = key ? 'has characters that no key has' : 'is missing';
    throw keyEnv
      ? new SightbridgeError(
          'engine_key_missing',
          `The key of ${this.name} in the bridge's variable ${keyEnv} ${fault}.`,
          `Run \`sightbridge engine test ${this.name}\` where ${keyEnv} is set, or add the engine with --key-stdin.`,
        )
      : new SightbridgeError(
          'engine_key_missing',
          `The key of ${this.name} ${fault}.`,
          'Add the engine again with --key-stdin, or with --key-env where the keychain does not outlast a restart.',
        );
  }
}
