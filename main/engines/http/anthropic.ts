import Anthropic from '@anthropic-ai/sdk';
import { codeOf, messageOf } from '../../protocol/errors.ts';
import { engineAddress } from '../../protocol/locality.ts';
import type { EngineSettings } from '../../protocol/settings.ts';
import { endingOf, messageContent, tokenCountsOf } from '../messages-format.ts';
import { HOSTED_CAPACITY, type Prompt, type Reply, type VisionEngine } from '../vision-engine.ts';
import { callService, sdkOptions, type Service } from './transport.ts';

type Tuning = Pick<Anthropic.MessageCreateParams, 'thinking' | 'output_config'>;

const DEFAULT_MAX_TOKENS = 8192;
/** Newer models think by default, within the cap. The newest cannot be stopped, only asked to be brief. */
const NO_THINKING: Tuning = { thinking: { type: 'disabled' } };
const LEAST_THINKING: Tuning = { output_config: { effort: 'low' } };

function replyFrom({ content, stop_reason: stopReason, usage }: Anthropic.Message): Reply {
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    ending: endingOf(stopReason),
    reasoned: content.some((block) => block.type === 'thinking' || block.type === 'redacted_thinking'),
    ...tokenCountsOf(usage),
  };
}

export function anthropicEngine(settings: EngineSettings, key: string | undefined): VisionEngine {
  const service: Service = { address: engineAddress(settings), key, credentials: key ? { 'x-api-key': key } : {} };
  const send = (prompt: Prompt, tuning: Tuning, signal: AbortSignal): Promise<Reply> =>
    callService(service, async (fetch) => {
      const client = new Anthropic({ ...sdkOptions(service), openTelemetry: false, fetch });
      // No temperature: newer models refuse any but their own.
      const body: Anthropic.MessageCreateParamsNonStreaming = {
        model: settings.model,
        max_tokens: settings.maxTokens ?? DEFAULT_MAX_TOKENS,
        system: prompt.system,
        messages: [{ role: 'user', content: messageContent(prompt) }],
        ...tuning,
      };
      return replyFrom(await client.messages.create(body, { signal }));
    });

  async function complete(prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    if (!prompt.secondTry) return send(prompt, {}, signal);
    try {
      return await send(prompt, NO_THINKING, signal);
    } catch (error) {
      if (codeOf(error) !== 'engine_error' || !messageOf(error).includes('thinking')) throw error;
      return send(prompt, LEAST_THINKING, signal);
    }
  }

  return { capacity: HOSTED_CAPACITY, complete };
}
