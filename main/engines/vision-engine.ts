/** The one interface behind which every vision model stands. */
import type { EncodedPicture } from '../page/pixels.ts';
import { type Failure, SightbridgeError } from '../protocol/errors.ts';

export interface Prompt {
  /** The same bytes from one request to the next, so that a server can reuse its work on them. */
  system: string;
  text: string;
  pictures: EncodedPicture[];
  /** The last reply was useless, so ask in a way that makes another one likely. */
  secondTry?: boolean;
}

export interface Reply {
  text: string;
  ending: 'complete' | 'cut-off' | 'refused';
  /** The model also wrote reasoning, which is not in `text`. */
  reasoned: boolean;
  inputTokens?: number;
  outputTokens?: number;
}

export interface VisionEngine {
  /** What one prompt can safely hold. */
  capacity: { pictures: number; characters: number };
  /** One attempt. Throws an `EngineError`. */
  complete(prompt: Prompt, signal: AbortSignal): Promise<Reply>;
}

/** Far more than any token limit allows, and little enough to check at once. */
export const MAX_REPLY_BYTES = 16 * 1024 * 1024;

export const HOSTED_CAPACITY: VisionEngine['capacity'] = { pictures: 20, characters: 100_000 };
/** A small context is the default on local servers, and Ollama drops what overflows it without a word. */
export const SELF_HOSTED_CAPACITY: VisionEngine['capacity'] = { pictures: 1, characters: 6000 };
/** Warm enough to leave a loop that a temperature of 0 would walk into again. */
export const SECOND_TRY_TEMPERATURE = 0.4;

interface Circumstances {
  /** Present where another attempt may succeed: how long the service wants to be left alone first. */
  retryAfterMs?: number;
  /** Nothing of the prompt was sent. */
  unsent?: boolean;
}

export class EngineError extends SightbridgeError {
  readonly circumstances: Circumstances;

  constructor({ code, message, fix }: Failure, circumstances: Circumstances = {}) {
    super(code, message, fix);
    this.circumstances = circumstances;
  }
}

export function replyTooLarge(): EngineError {
  const message = `The engine's reply was larger than ${MAX_REPLY_BYTES / 2 ** 20} MB, so it was dropped.`;
  return new EngineError({
    code: 'engine_reply_too_large',
    message,
    fix: 'Check that the engine is a chat model, and that it keeps to its token limit.',
  });
}
