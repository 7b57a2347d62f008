import Anthropic from '@anthropic-ai/sdk';
import { engineAddress } from '../../protocol/locality.ts';
import type { EngineSettings } from '../../protocol/settings.ts';
import { endingOf, messageContent, tokensOf } from '../messages-format.ts';
import { HOSTED_CAPACITY, type Prompt, type Reply, type VisionEngine } from '../vision-engine.ts';
import { callService, sdkOptions, type Service } from './transport.ts';

const DEFAULT_MAX_TOKENS = 8192;

function replyFrom({ content, stop_reason: stopReason, usage }: Anthropic.Message): Reply {
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    ending: endingOf(stopReason),
    reasoned: content.some((block) => block.type === 'thinking' || block.type === 'redacted_thinking'),
    ...tokensOf(usage),
  };
}

export function anthropicEngine(settings: EngineSettings, key: string | undefined): VisionEngine {
  const service: Service = { address: engineAddress(settings), key, credentials: key ? { 'x-api-key': key } : {} };
  return {
    capacity: HOSTED_CAPACITY,
    complete: (prompt: Prompt, signal: AbortSignal) =>
      callService(service, async (send) => {
        const client = new Anthropic({ ...sdkOptions(service), openTelemetry: false, fetch: send });
        // No temperature: newer models refuse any but their own.
        return replyFrom(
          await client.messages.create(
            {
              model: settings.model,
              max_tokens: settings.maxTokens ?? DEFAULT_MAX_TOKENS,
              system: prompt.system,
              messages: [{ role: 'user', content: messageContent(prompt) }],
            },
            { signal },
          ),
        );
      }),
  };
}
