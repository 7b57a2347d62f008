/** Ollama, llama-server, LM Studio, vLLM and hosted services that copy OpenAI's chat API. */
import OpenAI from 'openai';
import { engineAddress, isLoopback } from '../../protocol/locality.ts';
import type { EngineSettings } from '../../protocol/settings.ts';
import {
  EngineError,
  HOSTED_CAPACITY,
  type Prompt,
  type Reply,
  SECOND_TRY_TEMPERATURE,
  SELF_HOSTED_CAPACITY,
  type VisionEngine,
} from '../vision-engine.ts';
import { bearerService, callService, sdkOptions } from './transport.ts';

const DEFAULT_MAX_TOKENS = 4096;
/** Some services refuse these by name, and are then asked without them. */
const OPTIONAL_FIELDS = ['reasoning_effort', 'chat_template_kwargs', 'temperature', 'max_tokens'];
/** How GLM, Qwen and DeepSeek name the range that a model takes, as in `max_tokens参数非法：限制数值范围[1,1024]`. */
const ALLOWED_CAP = /max_tokens[^[]{0,80}\[1, ?([1-9]\d+)\]/;

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;
type Message = Omit<OpenAI.ChatCompletionMessage, 'content'> & {
  content: string | { type: string; text?: string }[] | null;
  reasoning?: string;
  reasoning_content?: string;
};

function messagesFor({ system, text, pictures }: Prompt): Body['messages'] {
  const images = pictures.map(({ mediaType, base64 }): OpenAI.ChatCompletionContentPart => ({
    type: 'image_url',
    image_url: { url: `data:${mediaType};base64,${base64}` },
  }));
  // The image goes last, because the oldest parts are the ones that Ollama drops.
  const content = images.length > 0 ? [{ type: 'text' as const, text }, ...images] : text;
  return [
    { role: 'system', content: system },
    { role: 'user', content },
  ];
}

function replyFrom({ choices: [choice], usage }: OpenAI.ChatCompletion, cap: number): Reply {
  const { content, refusal, reasoning, reasoning_content: reasoningContent } = choice.message as Message;
  const refused = Boolean(refusal) || ['content_filter', 'sensitive'].includes(choice.finish_reason);
  // One server says "stop" when it reaches the cap.
  const cutOff = choice.finish_reason === 'length' || (usage?.completion_tokens ?? 0) >= cap;
  return {
    text: Array.isArray(content)
      ? content.map((part) => (part.type === 'text' ? part.text : '')).join('')
      : (content ?? ''),
    ending: refused ? 'refused' : cutOff ? 'cut-off' : 'complete',
    reasoned: Boolean(reasoning || reasoningContent),
    inputTokens: usage?.prompt_tokens,
    outputTokens: usage?.completion_tokens,
  };
}

export function openAiEngine(settings: EngineSettings, key: string | undefined): VisionEngine {
  const service = bearerService(engineAddress(settings), key);
  const address = new URL(service.address);
  const selfHosted = isLoopback(address) || address.protocol === 'http:';
  let cap = settings.maxTokens ?? DEFAULT_MAX_TOKENS;
  const refusedFields = new Set<string>();

  function tuningFor({ pictures, secondTry }: Prompt): Record<string, unknown> {
    const tuning = {
      [refusedFields.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: cap,
      temperature: secondTry ? SECOND_TRY_TEMPERATURE : 0,
      // Thinking can use up the whole cap, and adds little to reading a picture.
      ...((secondTry || (selfHosted && pictures.length > 0)) && { reasoning_effort: 'none' }),
      ...(secondTry && selfHosted && { chat_template_kwargs: { enable_thinking: false } }),
    };
    return Object.fromEntries(Object.entries(tuning).filter(([field]) => !refusedFields.has(field)));
  }

  async function complete(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    const tuning = tuningFor(prompt);
    try {
      return await callService(service, async (send) => {
        const client = new OpenAI({ ...sdkOptions(service), fetch: send });
        const body: Body = { model: settings.model, messages: messagesFor(prompt), ...tuning };
        return replyFrom(await client.chat.completions.create(body, { signal }), cap);
      });
    } catch (error) {
      const complaint = error instanceof EngineError && error.code === 'engine_error' ? error.message : '';
      const allowedCap = Number(ALLOWED_CAP.exec(complaint)?.[1]);
      if (allowedCap < cap) {
        cap = allowedCap;
        return complete(prompt, signal);
      }
      const refused = OPTIONAL_FIELDS.find((field) => field in tuning && complaint.includes(field));
      // Without another name for it, the cap has to stay.
      if (!refused || (refused === 'max_tokens' && !complaint.includes('max_completion_tokens'))) throw error;
      refusedFields.add(refused);
      return complete(prompt, signal);
    }
  }

  return { capacity: selfHosted ? SELF_HOSTED_CAPACITY : HOSTED_CAPACITY, complete };
}
